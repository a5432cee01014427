/** Events in words. The server says which phrase each gets. */

import type { Seat } from "../board/contract.ts";
import type { GameEvent, Phrase } from "../net/protocol.ts";
import { say, t } from "../ui/words.ts";

export interface Told {
  event: GameEvent;
  phrase: Phrase;
}

/** The events that are not silent, each with its phrase. */
export const toldOf = (events: GameEvent[], narration: (Phrase | null)[]): Told[] =>
  events.flatMap((event, index) => (narration[index] ? [{ event, phrase: narration[index] }] : []));

export function tell({ event, phrase }: Told, seats: Seat[], game: string) {
  const names = seats.map(({ name }) => name);
  const sums = event.points?.map((count, seat) => t("board.adds", { name: names[seat], count }));
  return [say(phrase, names, game), ...(sums ?? [])].join(" ");
}
