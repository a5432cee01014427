/** A finished round: everyone's cards, what they add up to, and the new totals. */

import { drawFace } from "./cards.js";
import { el, icon, mark } from "./dom.js";

/**
 * @param {import("./contract.js").Translate} t
 * @param {import("./cards.js").Art} art
 * @param {import("./contract.js").GameEvent} event
 * @param {import("./contract.js").Seat[]} seats
 */
export function reveal(t, art, { hands = [], points = [], scores = [] }, seats) {
  const fewest = Math.min(...points);
  let order = 0;
  const rows = hands.map((hand, seat) => {
    const faces = hand.map((card) => {
      const face = drawFace(art, card);
      face.style.setProperty("--order", String(Math.min(order++, 30)));
      return face;
    });
    const label = hand.map((card) => t(`card.${card}`)).join(", ");
    const cards = hand.length
      ? mark(el("div", "cards", ...faces), { role: "img", "aria-label": label })
      : el("div", "cards", t("board.no_cards"));
    const best = points[seat] === fewest;
    const cup = best
      ? [mark(el("span", "", icon("cup")), { role: "img", "aria-label": t("board.best") })]
      : [];
    return el(
      "li",
      best ? "best" : "",
      el("div", "who", seats[seat].avatar(), el("bdi", "", seats[seat].name), ...cup),
      cards,
      el(
        "div",
        "sum",
        el("b", "", `+${points[seat]}`),
        " ",
        t("board.total", { count: scores[seat] }),
      ),
    );
  });
  return el("ul", hands.some((hand) => hand.length > 6) ? "kt-reveal many" : "kt-reveal", ...rows);
}
