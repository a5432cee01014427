/** A hand of any size. Equal cards are tucked together, so fourteen spots always hold it. */

import { arrange, el, range } from "../../board/dom.js";

const KINDS = [...range(12).map((index) => String(index + 1)), "in", "out"];

export class Hand {
  rows = [el("div", "ts-fan"), el("div", "ts-fan")];
  el = el("div", "ts-hand", ...this.rows);

  /**
   * @param {(card: string) => import("../../board/cards.js").Spot} newSpot
   * @param {boolean} own Another player's open hand, in a replay, makes do with less room.
   */
  constructor(newSpot, own) {
    /** Cards are never wider than if so many lay in a row. */
    this.fewest = own ? 5 : 7;
    this.inOneRow = own ? 5 : 9;
    this.spots = Object.fromEntries(KINDS.map((card) => [card, newSpot(card)]));
  }

  /**
   * @param {string[]} cards
   * @param {boolean} narrow Whether a large hand needs two rows.
   * @param {(card: string, count: number) => import("../../board/cards.js").Offer} offer
   */
  show(cards, narrow, offer) {
    const shown = KINDS.flatMap((card) => {
      const equal = cards.filter((other) => other === card);
      this.spots[card].show(equal, equal.length ? offer(card, equal.length) : { label: "" });
      return equal.length ? [this.spots[card].el] : [];
    });
    const across =
      narrow && shown.length > this.inOneRow ? Math.ceil(shown.length / 2) : shown.length;
    this.el.style.setProperty("--across", String(Math.max(across, this.fewest)));
    arrange(this.rows[0], shown.slice(0, across));
    arrange(this.rows[1], shown.slice(across));
  }
}
