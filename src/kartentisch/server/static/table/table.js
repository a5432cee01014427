/** One table as this browser knows it: the latest state, commands, and which screen shows it. */

import { avatar } from "../kit/avatar.js";
import { closeDialogs, Dialog, refreshDialogs } from "../kit/dialog.js";
import { h, loadStyle } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { sound } from "../kit/sound.js";
import { announce, notice } from "../kit/voice.js";
import { speakOf, t } from "../kit/words.js";
import { Connection } from "../net/connection.js";
import { request, worded } from "../net/http.js";
import { forget, keep } from "../net/tickets.js";
import { goHome, stage, stranded } from "../start/stage.js";
import { news } from "./news.js";

/** @import {Seat} from "../board/contract.js" */
/** @import {Child} from "../kit/dom.js" */
/** @import {Command, Info, Invitation, Offer, Person, Refused, State} from "../net/protocol.js" */
/** @import {Ticket} from "../net/tickets.js" */
/** @import {Stage} from "../start/stage.js" */

/** @typedef {Stage & {hear?: (state: State) => void}} TableStage */

export class Table {
  /** Set before any screen is drawn. */
  state = /** @type {State} */ (/** @type {unknown} */ (undefined));
  /** @type {Invitation | undefined} */
  invitation;
  /** Set by a player who leaves, to whom being removed is no news. */
  leaving = false;
  /** @type {TableStage | undefined} */
  #stage;
  #stageName = "";
  /** States wait here, in order, while a screen loads. */
  #queue = Promise.resolve();
  #offline = h("aside", { class: "offline" });
  #left = false;

  /**
   * @param {Ticket} ticket
   * @param {Info} info
   */
  constructor(ticket, info) {
    this.ticket = ticket;
    this.info = info;
    this.connection = new Connection(ticket, {
      state: (state) => {
        this.#queue = this.#queue.then(() => this.#hear(state)).catch((error) => this.#fail(error));
      },
      online: (online) => this.#online(online),
      nudged: ({ person, by }) => {
        sound("nudge");
        notice(
          t("people.nudged", { name: this.person(person).label, other: this.person(by).label }),
        );
      },
      refused: (refused, final) =>
        final ? this.#shutOut(refused) : notice(worded(refused), "bad"),
    });
    document.documentElement.classList.toggle("tv", ticket.tv);
  }

  leave() {
    this.#left = true;
    this.connection.close();
    this.#offline.remove();
    document.documentElement.classList.remove("tv");
  }

  /** Everybody but the shared screens and those who have left. */
  get people() {
    return this.state.table.people.filter(({ role }) => role === "player" || role === "watcher");
  }

  get mine() {
    return this.people.filter(({ id }) => this.state.you.people.includes(id));
  }

  /** Who sits, or will sit, in each seat. */
  get players() {
    const { game, table } = this.state;
    if (game) return game.seats.map((id) => this.person(id));
    const seated = table.people.filter(({ seat }) => seat !== null);
    return seated.sort((a, b) => Number(a.seat) - Number(b.seat));
  }

  /** @returns {Seat[]} */
  get seats() {
    return this.players.map((person) => ({
      name: person.label,
      avatar: () => faceOf(person),
      bot: person.bot !== null || person.minded,
      present: isPresent(person),
    }));
  }

  get offer() {
    const name = this.state.game?.name ?? this.state.table.game;
    return /** @type {Offer} */ (this.info.games.find((offer) => offer.name === name));
  }

  /** @param {number | null} id */
  person(id) {
    return /** @type {Person} */ (this.state.table.people.find((person) => person.id === id));
  }

  /**
   * Send a command, and answer with the sentence of its refusal, if any.
   * @param {Command} command
   */
  async attempt(command) {
    const answer = await this.connection.send(command);
    return answer.type === "refused" ? worded(answer) : undefined;
  }

  /**
   * Send a command, and show its refusal. Answers whether it was done.
   * @param {Command} command
   */
  async send(command) {
    const fault = await this.attempt(command);
    if (fault) {
      notice(fault, "bad");
      // A switch that was flipped in vain must flip back.
      for (const input of document.querySelectorAll("input")) {
        if (!input.closest(".settings")) input.checked = input.defaultChecked;
      }
    }
    return !fault;
  }

  /**
   * A dialog that follows the table.
   * @param {string} kind
   * @param {() => string} title
   * @param {(dialog: Dialog) => Child} draw
   */
  dialog(kind, title, draw) {
    const facts = () => [
      this.state.table,
      this.state.you,
      this.state.game?.overdue,
      this.invitation,
    ];
    return new Dialog(kind, title, draw, facts);
  }

  /** @param {State} state */
  async #hear(state) {
    if (this.#left) return;
    const name = state.game ? `game ${state.game.number}` : "lobby";
    const changing = name !== this.#stageName;
    const build = changing && (await this.#load(state));
    if (this.#left) return;
    const before = this.state;
    this.state = state;
    speakOf(this.offer.name);
    if (!before) keep(this.ticket);
    if (!this.invitation && (changing || state.history)) this.#fetchInvitation();
    if (build) {
      closeDialogs("dialog:not(.lasting)");
      this.#stage = await build(this);
      if (this.#left) return this.#stage.destroy?.();
      this.#stageName = name;
    }
    if (before) for (const sentence of news(before, state)) announce(sentence);
    this.#stage?.hear?.(state);
    if (build && this.#stage) stage(this.#stage);
    else this.#stage?.draw();
    refreshDialogs();
  }

  /**
   * @param {State} state
   * @returns {Promise<(table: Table) => TableStage | Promise<TableStage>>}
   */
  async #load({ game }) {
    if (game) return (await import("../play/play.js")).preparePlay(game.name);
    const [{ Lobby }] = await Promise.all([
      import("../lobby/lobby.js"),
      loadStyle("css/lobby.css"),
    ]);
    return (table) => new Lobby(table);
  }

  async #fetchInvitation() {
    const summary = await request("find", { text: this.ticket.code }).catch(() => null);
    if (this.#left || !summary) return;
    this.invitation = summary.invitation;
    if (!this.state.game) this.#stage?.draw();
    refreshDialogs();
  }

  /** @param {boolean} online */
  #online(online) {
    if (online !== this.#offline.isConnected) return;
    announce(t(online ? "page.online" : "page.offline"));
    this.#offline.replaceChildren(icon("offline"), t("page.offline"));
    if (online) this.#offline.remove();
    else document.body.append(this.#offline);
  }

  /** @param {Refused} refused */
  #shutOut(refused) {
    if (["removed", "bad_token", "no_table"].includes(refused.key)) forget(this.ticket);
    this.#strand(() => worded(refused));
    if (this.leaving) goHome();
  }

  /** @param {unknown} error */
  #fail(error) {
    console.error(error);
    this.#strand(() => t("page.unreachable"));
  }

  /** @param {() => string} why */
  #strand(why) {
    this.leave();
    closeDialogs();
    stranded(why);
  }
}

/** @param {Person} person */
export const faceOf = (person) => avatar(person.avatar, { bot: person.bot !== null });

/** @param {Person} person */
export const isPresent = (person) => person.online || person.device === null;
