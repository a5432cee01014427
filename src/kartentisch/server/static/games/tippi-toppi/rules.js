/** Tippi Toppi's illustrated rules, with a picture of every kind of task. */

import { el, picture } from "../../board/dom.js";
import { rulebook, THEN } from "../../board/rulebook.js";
import { art } from "./art.js";
import { taskPicture } from "./tasks.js";

const EXAMPLES =
  `sum_green_6 total_15 equal_orange_pink double_purple_pink three_orange adjacent_green apart_pink
  alternate_purple only_green_pink all_above_4 all_below_4 all_even all_odd alternate_parity distinct_colours
  distinct_values distinct_both run_3_ordered run_4_any_order`.split(/\s+/);

/** @param {string} task */
const example = (task) => picture("160 52", taskPicture(task), "kt-example");

/** @type {import("../../board/contract.js").RulesModule["rules"]} */
export async function rules(t) {
  const page = await rulebook(t, "#2c4186", art, {
    goal: [example("three_green"), THEN, { sign: "cup" }],
    play: ["green2", THEN, "green7", THEN, "pink7"],
    tasks: ["green1", "green4", "pink2", "green6", { sign: "tick" }],
    talk: [{ sign: "lay" }, { sign: "stop" }, "purple5", { sign: "flag" }, { sign: "tick" }],
    end: ["orange3", { sign: "stop" }, "purple6"],
    variants: [{ sign: "wait" }, { sign: "talk" }, { sign: "eye" }, "orange1", "pink4"],
  });
  const kinds = EXAMPLES.map((task) => el("li", "", example(task), t(`task.${task}`)));
  page.lastElementChild?.before(
    el("details", "", el("summary", "", t("rules.all_tasks")), el("ul", "", ...kinds)),
  );
  return page;
}
