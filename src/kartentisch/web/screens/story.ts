/** Events in words. The server says which phrase each gets. */

import type { Seat } from "../board/contract.ts";
import type { GameEvent, Phrase } from "../net/protocol.ts";
import { type OfGame, say, t } from "../ui/words.ts";

export interface Told {
  event: GameEvent;
  phrase: Phrase;
}

/** The events that are not silent, each with its phrase. */
export const toldOf = (events: GameEvent[], narration: (Phrase | null)[]): Told[] =>
  events.flatMap((event, index) => (narration[index] ? [{ event, phrase: narration[index] }] : []));

/** These only end a turn, or are signals, so the move before them is still the news. */
const ASIDE = /^move\.(pass|done|say)\b/;

/** The signals that no play has overtaken. */
export function latestSignals(told: Told[]) {
  const moves = told.filter(({ event }) => event.kind === "move");
  const areSignals = moves.map(({ phrase }) => phrase.key.startsWith("move.say."));
  return moves.slice(areSignals.lastIndexOf(false) + 1);
}

/** The last move or deal, and the first thing that came of it. */
export function latestMove(told: Told[]) {
  const news = told.filter(({ phrase }) => !ASIDE.test(phrase.key));
  const kinds = news.map(({ event }) => event.kind);
  const at = Math.max(0, kinds.lastIndexOf("move"), kinds.lastIndexOf("deal"));
  return news.slice(at, at + 2);
}

export function tell({ event, phrase }: Told, seats: Seat[], game: OfGame) {
  const names = seats.map(({ name }) => name);
  const sums = event.points?.map((count, seat) => t("board.adds", { name: names[seat], count }));
  return [say(phrase, names, game), ...(sums ?? [])].join(" ");
}
