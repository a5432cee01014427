/** What comes between the turns, once the cards lie still: a reveal, a hand-over, the ending. */

import { figure } from "../kit/avatar.js";
import { button } from "../kit/controls.js";
import { Dialog } from "../kit/dialog.js";
import { h, loadStyle, refill } from "../kit/dom.js";
import { sound } from "../kit/sound.js";
import { announce, notice, readAloud } from "../kit/voice.js";
import { t } from "../kit/words.js";
import { scoreSheet } from "./scores.js";

/** @import {GameEvent} from "../board/contract.js" */
/** @import {Child} from "../kit/dom.js" */
/** @import {Round} from "../net/protocol.js" */
/** @import {Play} from "./play.js" */

const UNATTENDED_MS = 10_000;

export class Interludes {
  element = h("div", { class: "interlude", hidden: true });
  /** @type {Dialog | undefined} */
  #reveal;
  /** The latest round whose reveal has been put away here. */
  #read = 0;
  /** Whether this page saw the game end, as opposed to finding it over. */
  #witnessed = false;
  #peeking = false;
  #showing = "";
  #drawings = 0;
  #play;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
  }

  /** @param {GameEvent[]} events */
  hear(events) {
    this.#witnessed ||= events.some(({ kind }) => kind === "game_end");
  }

  /** @param {Promise<void>} rest resolves when the board's cards have come to rest */
  async draw(rest) {
    const drawing = ++this.#drawings;
    const { game, table } = this.#play;
    if (!game.reveal || (table.ticket.tv && game.result)) this.#reveal?.close("elsewhere");
    if (table.state.you.seat !== null && !game.result) this.#cover("", null);
    await rest;
    if (drawing === this.#drawings) this.#next();
  }

  destroy() {
    this.#drawings = Number.NaN;
    // The last round's reveal outlasts a quick rematch; nobody waits for it.
    if (!this.#witnessed) this.#reveal?.close("elsewhere");
  }

  #next() {
    const { game, table } = this.#play;
    const { seat, hand_to: next } = table.state.you;
    if (this.#reveal) return;
    const unread = game.reveal && game.reveal.round > this.#read;
    const due = !game.result || (this.#witnessed && !table.ticket.tv);
    if (game.reveal && unread && due && this.#openReveal(game.reveal)) return;
    if (game.result) this.#ending();
    else if (next === null || game.looks.length) this.#cover("", null);
    else if (seat === null) this.#handOver(next);
    else table.send({ type: "show", seat: null });
  }

  /** @param {Round} round */
  #openReveal(round) {
    const { game, table, board } = this.#play;
    const cards = board.reveal({ kind: "round_end", ...round }, table.seats);
    const last = game.result !== null;
    const read = () =>
      last || !table.state.you.seats.length || table.send({ type: "read", round: round.round });
    if (!cards) return false;
    const sheet = !last && !table.ticket.tv && game.sheet.length > 1 && scoreSheet(table);
    this.#reveal = new Dialog(
      "reveal lasting",
      () => t("reveal.title", { round: round.round }),
      (dialog) => [
        cards,
        sheet,
        !table.ticket.tv &&
          h(
            "div",
            { class: "onward" },
            button(
              "read",
              "next",
              t(last ? "reveal.last" : "reveal.next"),
              () => dialog.close(),
              "primary big",
            ),
          ),
      ],
    );
    // Where only bots are left to read it, nobody would put a television's reveal away.
    const shown = this.#reveal;
    if (table.ticket.tv && !game.waiting_for.length) setTimeout(() => shown.close(), UNATTENDED_MS);
    shown.closed.then(async (how) => {
      this.#reveal = undefined;
      if (!this.element.isConnected) return;
      const before = this.#read;
      this.#read = round.round;
      if (how !== "elsewhere" && !(await read())) this.#read = before;
      if (this.element.isConnected) this.#next();
    });
    return true;
  }

  /** @param {number} seat */
  #handOver(seat) {
    const { table } = this.#play;
    const { label: name, avatar, aloud } = table.players[seat];
    const show = () => table.send({ type: "show", seat });
    const title = t("handover.title", { name });
    const fresh = this.#cover(`handover ${seat}`, () =>
      h(
        "section",
        { class: "handover" },
        figure(avatar),
        h(
          "div",
          { class: "panel stack" },
          h("h2", null, title),
          h("p", null, t("handover.note")),
          button("hand-over", "cards", t("handover.yes", { name }), show, "primary big"),
        ),
      ),
    );
    if (!fresh) return;
    announce(title);
    if (aloud) readAloud(title);
  }

  async #ending() {
    const loading = Promise.all([import("./ending.js"), loadStyle("css/ending.css")]);
    const [module] = (await loading.catch(() => notice(t("page.unreachable"), "bad"))) ?? [];
    const { game } = this.#play;
    if (!module || !this.element.isConnected || !game?.result) return;
    const peek = () => {
      this.#peeking = !this.#peeking;
      this.#ending();
    };
    if (this.#peeking) {
      return this.#cover("peeking", () =>
        button("result", "trophy", t("ending.back"), peek, "primary"),
      );
    }
    const first = this.#showing === "";
    this.#cover("ending", () => module.ending(this.#play, peek));
    if (!first) return;
    announce(module.verdict(this.#play));
    this.#play.narrator.aloud(module.verdict(this.#play));
    if (!game.result.winners.length) return;
    sound("win");
    module.confetti(this.element);
  }

  /**
   * Lay something over the felt, or nothing. Answers whether it is a new thing.
   * @param {string} what
   * @param {(() => Child) | null} draw
   */
  #cover(what, draw) {
    const { table, felt } = this.#play;
    const fresh = what !== this.#showing;
    const hadFocus = this.element.contains(document.activeElement);
    this.#showing = what;
    this.element.hidden = !draw;
    this.element.dataset.showing = what.split(" ")[0];
    felt.inert = draw !== null && what !== "peeking";
    const { host, host_away } = table.state.table;
    const people = table.people.map(({ label, games }) => [label, games]);
    refill(this.element, [what, host, host_away, people], draw ?? (() => null));
    if (fresh && (draw || hadFocus)) {
      const start = draw
        ? this.element.querySelector("h2[tabindex], .primary")
        : felt.querySelector("button:enabled");
      if (start instanceof HTMLElement) start.focus({ preventScroll: true });
    }
    return fresh;
  }
}
