/** The evening's tally: who has won how many of this table's games. */

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { t } from "../kit/words.js";
import { faceOf } from "./table.js";

/** @import {Table} from "./table.js" */

const MOST_STARS = 5;

/** @param {Table} table */
export function tally(table) {
  const people = table.people.filter(({ games }) => games > 0).sort((a, b) => b.wins - a.wins);
  const rows = people.map((person) => {
    const stars = Array.from({ length: Math.min(person.wins, MOST_STARS) }, () => icon("star"));
    const won = h("small", null, t("tally.won", { wins: person.wins, count: person.games }));
    const name = h("span", null, h("bdi", null, person.label), stars);
    return h("li", null, faceOf(person), h("b", null, name, won));
  });
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "panel stack tally" },
      h("h2", null, t("tally.title")),
      h("ol", { class: "plain" }, rows),
    )
  );
}
