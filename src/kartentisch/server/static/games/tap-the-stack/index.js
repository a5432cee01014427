/** Tap the Stack's board. */

import { openBoard } from "../../board/board.js";
import { art } from "./art.js";
import { parse, size } from "./choice.js";
import { Diner } from "./felt.js";

/** @type {import("../../board/narration.js").Narrator} */
const narrator = {
  kinds: ["flip", "clear", "pickup"],
  move(words) {
    const move = parse(words);
    const key = move.to === "self" ? `${move.verb}.self` : move.verb;
    return [key, { number: move.card, count: size(move), other: move.to }];
  },
};

/** @type {import("../../board/contract.js").BoardModule["mount"]} */
export const mount = (host, shell) =>
  openBoard(host, shell, {
    Felt: Diner,
    art,
    narrator,
    styles: [new URL("felt.css", import.meta.url), new URL("hand.css", import.meta.url)],
  });
