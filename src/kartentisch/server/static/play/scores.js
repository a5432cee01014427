/** The score sheet. */

import { Dialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { faceOf } from "../table/table.js";
import { tally } from "../table/tally.js";

/** @import {Game} from "../net/protocol.js" */
/** @import {Table} from "../table/table.js" */

/**
 * Players down, rounds across, the leader first.
 * @param {Table} table
 */
export function scoreSheet(table) {
  const { sheet, screen } = /** @type {Game} */ (table.state.game);
  const { scores } = screen;
  if (table.offer.cooperative) {
    return h(
      "p",
      { class: "team-score" },
      h("b", null, scores[0]),
      t("scores.team", { count: scores[0] }),
    );
  }
  const best = Math.min(...scores);
  const head = h(
    "tr",
    null,
    h("th", { scope: "col" }, t("scores.round")),
    sheet.map((_, index) => h("th", { scope: "col" }, index + 1)),
    h("th", { scope: "col" }, t("scores.total")),
  );
  const rows = [...table.players.entries()]
    .sort(([a], [b]) => scores[a] - scores[b])
    .map(([seat, person]) =>
      h(
        "tr",
        { class: sheet.length && scores[seat] === best ? "leader" : null },
        h("th", { scope: "row" }, h("span", null, faceOf(person), h("bdi", null, person.label))),
        sheet.map((points) => h("td", null, points[seat])),
        h("td", null, scores[seat]),
      ),
    );
  return h(
    "div",
    { class: "sheet", tabindex: 0, role: "group", "aria-label": t("scores.title") },
    h(
      "table",
      null,
      h("caption", null, t("scores.lowest")),
      h("thead", null, head),
      h("tbody", null, rows),
    ),
  );
}

/** @param {Table} table */
export function openScores(table) {
  const facts = () => [table.state.game?.screen.scores, table.state.game?.sheet, table.people];
  new Dialog(
    "scores",
    () => t("scores.title"),
    () => [scoreSheet(table), tally(table)],
    facts,
  );
}
