/** The HTTP routes, and refusals in the player's words. */

import { has, say, t, type Values } from "../ui/words.ts";
import { link } from "./link.ts";
import type * as P from "./protocol.ts";

/** `names` are those of the seats, for a refusal of the rules. */
export function worded({ key, message, values }: P.Refused, names: string[] = []) {
  const game = values.of?.toString();
  const known = [`refused.${key}.${values.why}`, `refused.${key}`].find((it) => has(it, game));
  return known ? say({ key: known, values }, names, game) : message;
}

export class Refusal extends Error {
  constructor(
    readonly key: string,
    readonly sentence: () => string,
    readonly values: Values = {},
  ) {
    super(key);
  }
}

export const isRefusal = (error: unknown, ...keys: string[]): error is Refusal =>
  error instanceof Refusal && keys.includes(error.key);

/** The same question may well be answered a little later. */
export const isPassing = (error: unknown) =>
  isRefusal(error, "unreachable", "busy", "too_fast", "not_stored", "too_many_guesses");

/** The sentence of a `Refusal`. Anything else is a bug, and is thrown on. */
export function faultOf(error: unknown) {
  if (error instanceof Refusal) return error.sentence();
  throw error;
}

/** GET a route, or POST it `body`. Throws a `Refusal`, also if the server cannot be reached. */
export async function request<Answer>(
  route: string,
  body?: object,
  token?: string,
  method = body ? "POST" : "GET",
): Promise<Answer> {
  return answerOf(await send(route, body, token, method));
}

/** GET a route's answer as a file. */
export async function download(route: string, token: string, name: string) {
  const response = await send(route, undefined, token, "GET");
  if (!response?.ok) return answerOf<never>(response);
  // It streams, and so may break off after its status has come.
  return new File([await response.blob().catch(() => answerOf<never>(null))], name);
}

function send(route: string, body: object | undefined, token: string | undefined, method: string) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  return link.fetch({ method, route, token, body: sent }).catch(() => null);
}

async function answerOf<Answer>(response: Response | null): Promise<Answer> {
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (answer?.key) throw new Refusal(answer.key, () => worded(answer), answer.values);
  // No answer, or one from a proxy in front of the server.
  const why = response?.status === 413 ? "page.too_large" : "page.unreachable";
  throw new Refusal("unreachable", () => t(why));
}

type Seated = Pick<P.Ticket, "code" | "token">;

export const api = {
  info: () => request<P.Info>("info"),
  moves: (game: string) => request<P.MoveInfo[]>(`games/${game}/moves`),
  dress: (game: string) => request<P.Dress>(`games/${game}/dress`),
  find: (text: string, token?: string) => request<P.Summary>("find", { text }, token),
  seats: (tokens: Record<string, string>) => request<P.Seats>("seats", { tokens }),
  create: (body: P.Create) => request<P.Ticket>("tables", body),
  /** The `sponsor` is the token of somebody at the table. */
  join: (code: string, body: P.Join, sponsor?: string) =>
    request<P.Ticket>(`tables/${code}/join`, body, sponsor),
  pastGames: ({ code, token }: Seated, before?: number) =>
    request<P.PastGame[]>(`tables/${code}/games?before=${before ?? ""}`, undefined, token),
  /** The private link as a QR code, in an address that an image can have. */
  async seatCode({ code, token }: Seated) {
    const response = await link.fetch({ method: "GET", route: `tables/${code}/seat.svg`, token });
    return response.ok
      ? `data:image/svg+xml,${encodeURIComponent(await response.text())}`
      : undefined;
  },
  record: ({ code, token }: Seated, game: number, name: string) =>
    download(`tables/${code}/games/${game}`, token, name),
  puzzle: (attempt: P.Attempt) => request<P.PuzzleState>("puzzle", attempt),
  replay: (record: Blob) => request<P.Replay>("replay", record),
  /** The review or, after a second, how far it has got. */
  review: (record: Blob) => request<P.Review | P.Reviewing>("review?wait=1", record),
  /** Opens a table at the position before the record's `moves[index]`. */
  retry: (record: Blob, index: number, password: string) =>
    request<P.Ticket>(`retry?index=${index}`, record, encodeURIComponent(password)),
};
