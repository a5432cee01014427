/** Biberbande's illustrated rules. */

import { figureText, rulebook, THEN } from "../../board/rulebook.js";
import { art } from "./art.js";

/** @type {import("../../board/contract.js").RulesModule["rules"]} */
export const rules = (t) =>
  rulebook(t, "#2f7d4c", art, {
    goal: ["0", "1", { sign: "cup" }, "8", "9"],
    look: ["2", null, null, "7"],
    turn: [null, { sign: "draw" }, "3", THEN, "9"],
    peek: ["peek", THEN, null, { sign: "eye" }],
    swap: ["swap", THEN, null, { sign: "swap" }, null],
    twice: ["twice", THEN, "8", "1"],
    knock: [{ sign: "bell" }, null, null, null, null],
    score: ["1", "0", "4", "2", figureText("= 7")],
  });
