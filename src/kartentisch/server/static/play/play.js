/** The playing screen: a game's board, with the bar and the strip above it. */

import { tool } from "../kit/controls.js";
import { confirm } from "../kit/dialog.js";
import { h, loadStyle, refill } from "../kit/dom.js";
import { sound } from "../kit/sound.js";
import { notice } from "../kit/voice.js";
import { loadWords, t } from "../kit/words.js";
import { worded } from "../net/http.js";
import { entitle, heading } from "../start/stage.js";
import { qrCode } from "../table/invite.js";
import { openMenu } from "../table/menu.js";
import { openPeople } from "../table/people.js";
import { openRules } from "../table/rules.js";
import { Clock } from "./clock.js";
import { Interludes } from "./interludes.js";
import { Narrator } from "./narrator.js";
import { openScores } from "./scores.js";
import { Strip } from "./strip.js";

/** @import {Board, BoardModule, GameEvent, Shell} from "../board/contract.js" */
/** @import {Game, Hint, State} from "../net/protocol.js" */
/** @import {Table} from "../table/table.js" */

/**
 * A game's board, with its words and the style of its frame.
 * @param {string} game
 * @returns {Promise<BoardModule>}
 */
export async function loadBoard(game) {
  const words = [loadWords("", "board"), loadWords(game, "game")];
  const board = import(`../games/${game}/index.js`);
  return (await Promise.all([board, loadStyle("css/play.css"), ...words]))[0];
}

/**
 * Load all that the screen needs, and answer with what builds it.
 * @param {string} game
 */
export async function preparePlay(game) {
  const { mount } = await loadBoard(game);
  return async (/** @type {Table} */ table) => {
    const play = new Play(table);
    play.board = await mount(play.felt, play.shell);
    return play;
  };
}

export class Play {
  #bar = h("header", { class: "bar" });
  #clock = new Clock();
  felt = h("div", { class: "felt-host" });
  /** Set before anything is drawn. */
  board = /** @type {Board} */ (/** @type {unknown} */ (undefined));
  /** @type {(Hint & {version: number, seat: number | null}) | undefined} */
  #hint;
  /** @type {GameEvent[]} */
  #unshown = [];
  /** @type {Map<string, Promise<boolean>>} */
  #underway = new Map();
  #wasMyTurn = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.narrator = new Narrator(this);
    this.strip = new Strip(this);
    this.interludes = new Interludes(this);
    const area = h("div", { class: "area" }, this.felt, this.interludes.element);
    this.element = h(
      "div",
      { class: "play" },
      this.#bar,
      h("main", null, this.strip.element, area),
    );
    /** @type {Shell} */
    this.shell = {
      t,
      confirm,
      sound,
      play: (move) => this.#play(move),
      dismissLooks: () => table.send({ type: "looked", ...this.#position }),
      announce: (text) => this.narrator.confide(text),
      prompted: (text, mine) => this.narrator.prompt(text, mine),
      readAloud: (text) => this.narrator.aloud(text),
    };
  }

  get game() {
    return /** @type {Game} */ (this.table.state.game);
  }

  /** The person whose cards are showing. */
  get me() {
    return this.table.players.at(this.table.state.you.seat ?? Infinity);
  }

  /** The hint, for as long as it is about the position on the table. */
  get hint() {
    const { seat, version } = this.#position;
    return this.#hint?.version === version && this.#hint.seat === seat ? this.#hint : undefined;
  }

  get #position() {
    return { seat: this.table.state.you.seat, version: this.game.version };
  }

  /** @param {State} state */
  hear({ events, history }) {
    this.#unshown.push(...events);
    this.narrator.hear(events, history);
    this.interludes.hear(events);
    this.#clock.set(this.game.clock);
  }

  draw() {
    const { game, table } = this;
    const { you } = table.state;
    const lessonMove = game.lesson?.seat === you.seat ? game.lesson.move : null;
    this.#drawBar();
    this.strip.draw();
    const rest = this.board.show({
      mode: you.seat === null ? "watch" : "play",
      screen: game.screen,
      seats: table.seats,
      options: game.options,
      moves: game.legal_moves,
      signals: game.legal_signals,
      events: this.#unshown.splice(0),
      looks: game.looks,
      waitingFor: game.waiting_for,
      highlight: lessonMove ?? this.hint?.move,
    });
    this.interludes.draw(rest);
    // Whose turn it is, is public; whether one can move on the clock is not worth a chime.
    const { turn } = game.screen;
    const myTurn =
      !game.result &&
      turn !== null &&
      you.seats.includes(turn) &&
      !game.waiting_for.length &&
      !table.players[turn].minded;
    if (myTurn && !this.#wasMyTurn) sound("turn");
    this.#wasMyTurn = myTurn;
    entitle(myTurn ? `${t("play.your_turn")} · ${t("title")}` : t("title"));
  }

  destroy() {
    this.#clock.set(null);
    this.interludes.destroy();
    this.narrator.forget();
    this.board.destroy();
  }

  dropHint() {
    this.#hint = undefined;
    this.draw();
  }

  #drawBar() {
    const { game, table } = this;
    const { tv, code } = table.ticket;
    const hints = Boolean(this.me?.hints) && !game.result;
    const { round } = game.screen;
    const stage = game.lesson
      ? t("play.lesson")
      : !table.offer.cooperative && t("play.round", { round });
    const log = () => this.narrator.openLog();
    refill(this.#bar, [hints, round, game.result !== null], () => [
      tool("menu", "menu", t("menu.title"), () =>
        openMenu(table, () => [["log", "log", t("log.title"), log]]),
      ),
      h("div", { class: "name" }, heading(t("title")), stage && h("p", null, stage)),
      this.#clock.element,
      hints && tool("hint", "bulb", t("play.hint"), () => this.#askHint()),
      tv
        ? h("p", { class: "join" }, t("play.join"), h("b", { class: "code" }, code), qrCode(table))
        : [
            tool("log", "log", t("log.title"), log),
            tool("people", "people", t("people.title"), () => openPeople(table)),
            tool("scores", "trophy", t("scores.title"), () => openScores(table)),
            tool("rules", "book", t("rules.title"), () => openRules(game.name)),
          ],
    ]);
  }

  /** @param {string} move */
  #play(move) {
    // A second tap while the first is on its way is the same wish, not another move.
    const position = this.#position;
    const wish = JSON.stringify([position, move]);
    const sending =
      this.#underway.get(wish) ??
      this.table.connection.send({ type: "play", move, ...position }).then((answer) => {
        this.#underway.delete(wish);
        if (answer.type === "done") return true;
        this.#refuse(worded(answer, this.board.blanks(answer.values, this.table.seats)));
        return false;
      });
    this.#underway.set(wish, sending);
    return sending;
  }

  async #askHint() {
    if (!this.game.legal_moves.length) return notice(t("play.hint.not_now"));
    const position = this.#position;
    const bulb = this.#bar.querySelector('[data-key="hint"]');
    if (bulb?.hasAttribute("aria-busy")) return;
    bulb?.setAttribute("aria-busy", "true");
    const [answer] = await Promise.all([
      this.table.connection.send({ type: "hint", ...position }),
      loadWords(this.game.name, "advice"),
    ]).finally(() => bulb?.removeAttribute("aria-busy"));
    if (answer.type === "refused") return this.#refuse(worded(answer));
    this.#hint = answer.hint ? { ...answer.hint, ...position } : undefined;
    if (this.element.isConnected) this.draw();
  }

  /** @param {string} why */
  #refuse(why) {
    notice(why, "bad");
    this.narrator.aloud(why);
  }
}
