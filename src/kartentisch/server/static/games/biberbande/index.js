/** Biberbande's board. */

import { openBoard } from "../../board/board.js";
import { seatIn } from "../../board/narration.js";
import { art } from "./art.js";
import { River } from "./felt.js";

/** @type {import("../../board/narration.js").Narrator} */
const narrator = {
  kinds: ["discard", "reshuffle", "replace"],
  move: ([verb, slot, theirs]) => [
    verb,
    { slot, other: theirs && seatIn(theirs), other_slot: theirs?.[1] },
  ],
};

/** @type {import("../../board/contract.js").BoardModule["mount"]} */
export const mount = (host, shell) =>
  openBoard(host, shell, {
    Felt: River,
    art,
    narrator,
    styles: [new URL("felt.css", import.meta.url)],
  });
