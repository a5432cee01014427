/** Tap the Stack's illustrated rules. */

import { figureText, rulebook, THEN } from "../../board/rulebook.js";
import { art } from "./art.js";

/** @type {import("../../board/contract.js").RulesModule["rules"]} */
export const rules = (t) =>
  rulebook(t, "#17727a", art, {
    goal: [null, "4", "11", THEN, { sign: "cup" }],
    play: ["9", THEN, "7", "7", THEN, "3"],
    tap: ["5", "5", "5", "5", { sign: "bell" }],
    pickup: ["2", { sign: "stop" }, "8", { sign: "draw" }],
    flip: [null, { sign: "flip" }, "6"],
    in: ["1", { sign: "plus" }, "in", THEN, "12"],
    out: ["out", THEN, { sign: "away" }],
    score: ["3", "in", "out", figureText("= 53")],
  });
