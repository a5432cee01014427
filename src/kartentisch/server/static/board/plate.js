/** A seat's name plate. */

import { el, fill, icon, mark } from "./dom.js";

/** @typedef {[import("./ink.js").Pictogram, string]} Note A small mark, and what it means. */

export class Plate {
  el = el("div", "kt-plate");

  /**
   * @param {import("./contract.js").Translate} t
   * @param {import("./contract.js").Seat} seat
   * @param {{own: boolean, turn: boolean, score?: number, notes?: Note[]}} state
   */
  show(t, seat, { own, turn, score, notes = [] }) {
    /** @type {Note[]} */
    const marks = [...notes];
    if (seat.bot) marks.unshift(["bot", t("board.bot")]);
    else if (!seat.present) marks.unshift(["away", t("board.away")]);
    const label = [
      own ? t("board.you", { name: seat.name }) : seat.name,
      ...marks.map(([, meaning]) => meaning),
      ...(score === undefined ? [] : [t("board.points", { count: score })]),
      ...(turn ? [t("board.to_move")] : []),
    ].join(", ");
    mark(this.el, {
      role: "img",
      "aria-label": label,
      title: label,
      "data-away": !seat.bot && !seat.present,
    });
    fill(this.el, label, () => [
      el("span", "kt-avatar", seat.avatar()),
      el("bdi", "kt-name", seat.name),
      ...marks.map(([name]) => mark(el("span", "kt-note", icon(name)), { "data-note": name })),
      ...(score === undefined ? [] : [el("span", "kt-score", String(score))]),
    ]);
  }
}
