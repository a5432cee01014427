/** How a face at the Tap the Stack table looks. */

import type { MoodOf } from "#web/board/contract.ts";
import type { TapTheStackScreen } from "#web/net/protocol.ts";

const NEARLY_OUT = 5;
/** A hand begins with eleven. */
const HANDFUL = 16;

type Place = Omit<TapTheStackScreen["places"][number], "hand">;

const cardsAt = ({ hand_size, piles }: Place) =>
  piles.reduce((sum, { height }) => sum + height, hand_size);

export const mood: MoodOf<{ places: readonly Place[] }> = ({ places }, seat) => {
  const own = places[seat];
  if (own.tapped_out || own.hand_size >= HANDFUL) return "worried";
  const lead = Math.min(...places.filter((other) => other !== own).map(cardsAt)) - cardsAt(own);
  if (cardsAt(own) <= NEARLY_OUT || lead >= NEARLY_OUT) return "happy";
  return places.some((other) => cardsAt(other) <= 2) ? "worried" : "calm";
};
