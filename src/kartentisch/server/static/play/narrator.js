/** Says what happens: to a screen reader, in the log, and aloud for who cannot read yet. */

import { Dialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { announce, readAloud } from "../kit/voice.js";
import { t } from "../kit/words.js";

/** @import {GameEvent} from "../board/contract.js" */
/** @import {Play} from "./play.js" */

/** In a memory game a long log would do the remembering. */
const LOGGED = { usually: 60, fromMemory: 12 };

export class Narrator {
  /** @type {GameEvent[]} */
  #events = [];
  /** Lines in the live region that may name a card which is about to be hidden again. */
  #secrets = /** @type {HTMLElement[]} */ ([]);
  #position = "";
  #play;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
  }

  /**
   * @param {GameEvent[]} events
   * @param {GameEvent[] | null} history
   */
  hear(events, history) {
    const { game, table, board } = this.#play;
    const position = JSON.stringify([game.version, game.screen.seat, game.looks]);
    if (position !== this.#position) this.forget();
    this.#position = position;
    this.#events = [...(history ?? this.#events), ...events].slice(-4 * LOGGED.usually);
    for (const event of events) {
      const sentence = board.narrate(event, table.seats);
      if (sentence) announce(sentence);
      if (sentence && event.task) this.aloud(sentence);
    }
  }

  /** What has happened lately, the latest first. */
  get lately() {
    const { board, table } = this.#play;
    const { seats } = table;
    const sentences = this.#events.map((event) => board.narrate(event, seats)).filter(Boolean);
    return sentences
      .reverse()
      .slice(0, table.offer.memory_game ? LOGGED.fromMemory : LOGGED.usually);
  }

  /** @param {string} text */
  confide(text) {
    this.#secrets.push(announce(text));
  }

  forget() {
    for (const line of this.#secrets.splice(0)) line.remove();
  }

  /**
   * @param {string} text
   * @param {boolean} mine
   */
  prompt(text, mine) {
    if (text) this.confide(text);
    if (mine) this.aloud(text);
  }

  /** @param {string} text */
  aloud(text) {
    if (this.#play.me?.aloud) readAloud(text);
  }

  openLog() {
    const draw = () =>
      h(
        "ol",
        { class: "plain log" },
        this.lately.map((line) => h("li", null, line)),
      );
    new Dialog(
      "logbook",
      () => t("log.title"),
      draw,
      () => this.lately,
    );
  }
}
