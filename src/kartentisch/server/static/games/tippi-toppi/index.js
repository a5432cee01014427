/** Tippi Toppi's board. */

import { openBoard } from "../../board/board.js";
import { art } from "./art.js";
import { Party } from "./felt.js";
import { sentenceOf } from "./signals.js";

/** @type {import("../../board/narration.js").Narrator} */
const narrator = {
  kinds: ["task", "done"],
  move: ([verb, what, where]) =>
    verb === "say" ? sentenceOf(what, where) : [verb, { card: what, pile: where }],
};

/** @type {import("../../board/contract.js").BoardModule["mount"]} */
export const mount = (host, shell) =>
  openBoard(host, shell, {
    Felt: Party,
    art,
    narrator,
    styles: [new URL("felt.css", import.meta.url), new URL("goals.css", import.meta.url)],
  });
