/** How the faces at the Tippi Toppi table look. The team feels as one. */

import type { MoodOf } from "#web/board/contract.ts";
import type { TippiToppiScreen } from "#web/net/protocol.ts";

/** Of the hands only the sizes are public. */
type Public = Pick<TippiToppiScreen, "draw_pile" | "tasks" | "task_pile" | "done"> & {
  hands: readonly { length: number }[];
};

/** Every play makes it one less. */
export const cardsLeft = ({ hands, draw_pile }: Public) =>
  hands.reduce((sum, { length }) => sum + length, draw_pile);

export const mood: MoodOf<Public> = (screen) => {
  const toDo = screen.tasks.length + screen.task_pile;
  const cardsForEach = cardsLeft(screen) / toDo;
  if (cardsForEach < 2.5) return "worried";
  return screen.done.length >= toDo && cardsForEach >= 4 ? "happy" : "calm";
};
