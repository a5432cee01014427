/** How a face at the Biberbande table looks. */

import type { MoodOf } from "#web/board/contract.ts";
import type { BiberbandeScreen } from "#web/net/protocol.ts";

/** More than one good round is likely to make up. */
const FAR_BEHIND = 15;

/** No card is among these, since the memory aid shows each seat others. */
type Public = Pick<BiberbandeScreen, "knocker" | "scores">;

export const mood: MoodOf<Public> = ({ knocker, scores }, seat) => {
  if (knocker !== null) return knocker === seat ? "happy" : "worried";
  const behind = scores[seat] - Math.min(...scores.filter((_, other) => other !== seat));
  return behind < 0 ? "happy" : behind >= FAR_BEHIND ? "worried" : "calm";
};
