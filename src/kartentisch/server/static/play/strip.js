/** The lines above the felt: lessons, hints, and whatever holds up the table with its remedy. */

import { button, tool } from "../kit/controls.js";
import { h, refill } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { t } from "../kit/words.js";
import { nudge, openPeople } from "../table/people.js";

/** @import {IconName} from "../kit/icons.js" */
/** @import {Play} from "./play.js" */

/**
 * @typedef {object} Line
 * @property {string} kind
 * @property {IconName} picture
 * @property {string} text
 * @property {[key: string, label: string, action: () => unknown][]} [remedies]
 * @property {() => unknown} [dismiss]
 */

export class Strip {
  element = h("div", { class: "strip" });
  /** @type {string[]} */
  #said = [];
  #play;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
  }

  draw() {
    const { game, table, narrator } = this.#play;
    const lines = game.result ? [] : [...this.#holdUps(), ...this.#seatless(), ...this.#teaching()];
    for (const { kind, text } of lines) {
      if (this.#said.includes(text)) continue;
      narrator.prompt(text, kind === "lesson" || kind === "hint");
    }
    this.#said = lines.map(({ text }) => text);
    if (table.ticket.tv && !game.result && !lines.length) {
      lines.push({ kind: "caption", picture: "log", text: narrator.lately[0] ?? "" });
    }
    refill(this.element, lines, () => lines.map((line) => this.#line(line)));
  }

  /** @param {Line} line */
  #line({ kind, picture, text, remedies = [], dismiss }) {
    const { lesson } = this.#play.game;
    const done = kind === "lesson" && lesson ? lesson.step / lesson.steps : 0;
    return h(
      "div",
      { class: `line ${kind}`, style: { "--done": done } },
      icon(picture),
      h("p", null, text),
      remedies.map(([key, label, action]) => button(key, null, label, action)),
      dismiss && tool(`dismiss-${kind}`, "close", t("page.close"), dismiss),
    );
  }

  /** @returns {Generator<Line>} */
  *#teaching() {
    const { game, hint, board, table } = this.#play;
    if (game.lesson)
      yield { kind: "lesson", picture: "learn", text: t(`lesson.${game.lesson.step}`) };
    if (!hint) return;
    const text = t(`hint.${hint.reason}`, board.blanks(hint.values, table.seats));
    yield { kind: "hint", picture: "bulb", text, dismiss: () => this.#play.dropHint() };
  }

  /** @returns {Generator<Line>} */
  *#holdUps() {
    const { game, table } = this.#play;
    const { you, table: info } = table.state;
    const [me] = table.mine;
    if (info.paused) {
      const resume = () => table.send({ type: "adjust", paused: false });
      const remedies = you.host ? [remedy("resume", "menu.resume", resume)] : [];
      yield { kind: "paused", picture: "pause", text: t("strip.paused"), remedies };
    }
    if (me && info.paused && info.host_away && !you.host) {
      const remedies = [
        remedy("be-host", "strip.be_host", () => table.send({ type: "make_host", person: me.id })),
      ];
      yield { kind: "hostless", picture: "crown", text: t("strip.host_away"), remedies };
    }
    for (const { label: name, seat } of table.mine.filter(({ minded }) => minded)) {
      const remedies = [
        remedy("take-back", "people.take_back", () => table.send({ type: "take_back", seat })),
      ];
      yield { kind: "minded", picture: "bot", text: t("news.minded", { name }), remedies };
    }
    const awaited = game.waiting_for.length
      ? game.waiting_for
      : game.clock
        ? game.overdue
        : [game.screen.turn];
    const seat = game.overdue.find(
      (it) => awaited.includes(it) && !you.seats.includes(it) && !table.players[it].minded,
    );
    if (seat === undefined || info.paused) return;
    const person = table.players[seat];
    const remedies = [remedy("mind", "people.mind", () => table.send({ type: "mind", seat }))];
    if (person.online)
      remedies.unshift(remedy("nudge", "people.nudge", () => nudge(table, person)));
    const text = t(person.online ? "strip.overdue" : "news.away", { name: person.label });
    yield { kind: "overdue", picture: "clock", text, remedies: me ? remedies : [] };
  }

  /** @returns {Generator<Line>} */
  *#seatless() {
    const { table } = this.#play;
    const { you } = table.state;
    const asking = table.people.find(({ asks_for }) => asks_for !== null);
    if (you.host && asking) {
      /** @param {boolean} granted */
      const answer = (granted) => () =>
        table.send({ type: "answer_seat", person: asking.id, granted });
      const text = t("strip.asks", {
        name: asking.label,
        other: table.players[Number(asking.asks_for)].label,
      });
      const remedies = [
        remedy("grant", "page.yes", answer(true)),
        remedy("decline", "page.no", answer(false)),
      ];
      yield { kind: "asks", picture: "people", text, remedies };
    }
    const [me] = table.mine;
    if (!me || you.seats.length) return;
    /** @param {number | null} seat */
    const askFor = (seat) => table.send({ type: "ask_seat", person: me.id, seat });
    if (me.asks_for !== null) {
      const remedies = [remedy("withdraw", "page.cancel", () => askFor(null))];
      yield { kind: "watching", picture: "clock", text: t("strip.asked"), remedies };
      return;
    }
    const bots = table.players.filter(({ device }) => device === null);
    const take = () => (bots.length > 1 ? openPeople(table) : askFor(bots[0].seat));
    const remedies = bots.length ? [remedy("ask-seat", "strip.ask_seat", take)] : [];
    const text = t(me.role === "player" ? "strip.next_game" : "strip.watching");
    yield { kind: "watching", picture: "eye", text, remedies };
  }
}

/** @type {(key: string, word: string, action: () => unknown) => [string, string, () => unknown]} */
const remedy = (key, word, action) => [key, t(word), action];
