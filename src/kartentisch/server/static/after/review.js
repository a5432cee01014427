/** Each player's best and costliest decisions, worked out by the server when somebody asks. */

import { button } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { announce } from "../kit/voice.js";
import { t } from "../kit/words.js";
import { faultOf, request } from "../net/http.js";

/** @import {Board, Seat} from "../board/contract.js" */
/** @import {Decision, SeatReview} from "../net/protocol.js" */

/**
 * @param {Blob} record
 * @param {Seat[]} seats
 * @param {Board} board
 * @param {(frame: number, move: string) => void} goTo shows the position before a decision
 */
export function reviewPanel(record, seats, board, goTo) {
  const findings = h("div", { class: "stack" });
  const title = h("h3", { tabindex: -1 }, t("review.title"));
  const offer = button("review", "bulb", t("review.ask"), ask);

  async function ask() {
    title.focus();
    fill(findings, h("p", { class: "caution thinking" }, icon("bot"), t("review.thinking")));
    announce(t("review.thinking"));
    try {
      /** @type {{seats: SeatReview[]}} */
      const review = await request("review", record);
      fill(findings, review.seats.map(player));
      announce(t("review.done"));
    } catch (error) {
      fill(findings, h("p", { class: "fault", role: "alert" }, faultOf(error)), offer);
    }
  }

  /** @param {SeatReview} review */
  function player({ seat, decisions, mistakes, best, costliest }) {
    const { name, avatar } = seats[seat];
    const counts = `${t("review.decisions", { count: decisions })} · ${t("review.mistakes", { count: mistakes })}`;
    return h(
      "div",
      { class: "reviewed" },
      h("h4", null, avatar(), h("span", null, h("bdi", null, name), h("small", null, counts))),
      best.map((decision) => finding(decision, true)),
      costliest.map((decision) => finding(decision, false)),
    );
  }

  /**
   * @param {Decision} decision
   * @param {boolean} good
   */
  function finding({ index, seat, move, better, cost, gain }, good) {
    /** @param {string} which */
    const told = (which) => board.narrate({ kind: "move", seat, move: which }, seats) || which;
    const points = Math.max(1, Math.round(good ? gain : cost));
    const onclick = () => goTo(index, good ? move : (better ?? move));
    return h(
      "button",
      { class: good ? "finding good" : "finding costly", onclick },
      icon(good ? "star" : "warning"),
      h(
        "span",
        null,
        h("b", null, t(good ? "review.best" : "review.costly", { move: index + 1, points })),
        told(move),
        !good && better && h("small", null, t("review.better", { move: told(better) })),
      ),
    );
  }

  findings.append(offer);
  return h(
    "section",
    { class: "review stack" },
    title,
    h("small", null, t("review.note")),
    findings,
  );
}
