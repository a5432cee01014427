/** Looking back on a game: step or scrub through it with all cards open. */

import { avatar } from "../kit/avatar.js";
import { tool } from "../kit/controls.js";
import { closeDialogs, Dialog } from "../kit/dialog.js";
import { fill, h, loadStyle } from "../kit/dom.js";
import { sound } from "../kit/sound.js";
import { announce } from "../kit/voice.js";
import { t } from "../kit/words.js";
import { faultOf, request } from "../net/http.js";
import { loadBoard } from "../play/play.js";
import { scoreChart } from "./chart.js";
import { reviewPanel } from "./review.js";

/** @import {Board, Seat} from "../board/contract.js" */
/** @import {Info, Replay} from "../net/protocol.js" */

const STEP_MS = 1300;

/**
 * @param {Blob} record a record file, as it is
 * @param {Info} info
 * @param {Seat[]} [known] the players, if the game was this table's
 */
export async function lookBack(record, info, known) {
  /** @type {Replay | void} */
  const replay = await request("replay", record).catch((error) => {
    const fault = faultOf(error);
    new Dialog(
      "unreadable",
      () => t("record.unreadable"),
      () => h("p", { role: "alert" }, fault),
    );
  });
  if (!replay) return;
  const { game } = replay;
  const [{ mount }] = await Promise.all([loadBoard(game), loadStyle("css/look-back.css")]);
  const felt = h("div", { class: "felt-host" });
  const ignore = () => {};
  const never = async () => false;
  const board = await mount(felt, {
    t: (key, values) => t(key, values, game),
    sound,
    play: never,
    confirm: never,
    dismissLooks: ignore,
    announce: ignore,
    prompted: ignore,
    readAloud: ignore,
  });
  const seats = known ?? seatsOf(replay);
  const player = new Player(replay, board, seats);
  const cooperative = info.games.some((offer) => offer.name === game && offer.cooperative);
  const reel = h("div", { class: "reel" }, felt, player.element);
  const review = reviewPanel(record, seats, board, (frame, better) => {
    player.goTo(frame, better);
    reel.scrollIntoView({ block: "nearest" });
  });
  const notes = h(
    "div",
    { class: "notes stack" },
    scoreChart(replay.frames, seats, cooperative),
    review,
  );
  closeDialogs(".look-back");
  const dialog = new Dialog(
    "look-back",
    () => t("back.title", { game: t("title", {}, game) }),
    () => [reel, notes],
  );
  dialog.element.addEventListener("keydown", (event) => player.key(event));
  player.goTo(0);
  dialog.closed.then(() => {
    player.stop();
    board.destroy();
  });
}

/**
 * @param {Replay} replay
 * @returns {Seat[]}
 */
const seatsOf = ({ players, names }) =>
  Array.from({ length: players }, (_, seat) => ({
    name: names?.[seat] || t("back.seat", { letter: String.fromCharCode(65 + seat) }),
    avatar: () => avatar(seat),
    bot: false,
    present: true,
  }));

/** The buttons and the slider, and which frame the board shows. */
class Player {
  #caption = h("p", { class: "caption" });
  #running = h("span");
  #slider;
  #at = 0;
  #timer = 0;

  /**
   * @param {Replay} replay
   * @param {Board} board
   * @param {Seat[]} seats
   */
  constructor(replay, board, seats) {
    this.replay = replay;
    this.board = board;
    this.seats = seats;
    this.last = replay.frames.length - 1;
    this.#slider = h("input", {
      type: "range",
      max: this.last,
      "aria-label": t("back.slider"),
      "data-key": "scrub",
    });
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    this.element = h(
      "div",
      { class: "player" },
      this.#caption,
      this.#slider,
      h(
        "div",
        null,
        tool("first", "first", t("back.first"), () => this.goTo(0)),
        tool("previous", "back", t("back.previous"), () => this.goTo(this.#at - 1)),
        this.#running,
        tool("next", "next", t("back.next"), () => this.goTo(this.#at + 1)),
        tool("last", "last", t("back.last"), () => this.goTo(this.last)),
      ),
    );
  }

  /**
   * @param {number} frame
   * @param {string | null} [highlight] a move to point at
   */
  goTo(frame, highlight) {
    this.stop();
    this.#show(frame, highlight);
  }

  stop() {
    clearInterval(this.#timer);
    fill(
      this.#running,
      tool("run", "play", t("back.run"), () => this.#run()),
    );
  }

  /** @param {KeyboardEvent} event */
  key({ key, target }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && target !== this.#slider) this.goTo(this.#at + step);
  }

  #run() {
    const advance = () => (this.#at < this.last ? this.#show(this.#at + 1) : this.stop());
    this.#timer = setInterval(advance, STEP_MS);
    fill(
      this.#running,
      tool("run", "pause", t("back.stop"), () => this.stop()),
    );
    this.#show(this.#at < this.last ? this.#at + 1 : 0);
  }

  /**
   * @param {number} wanted
   * @param {string | null} [highlight]
   */
  #show(wanted, highlight) {
    const frame = Math.max(0, Math.min(this.last, wanted));
    const { seats, board, replay } = this;
    const { screen, events } = replay.frames[frame];
    const stepped = frame === this.#at + 1;
    this.#at = frame;
    board.show({
      mode: "replay",
      screen,
      seats,
      options: replay.options,
      moves: [],
      signals: [],
      events: stepped ? events : [],
      highlight,
    });
    const place = frame ? t("back.move", { move: frame, moves: this.last }) : t("back.deal");
    const story = events
      .map((event) => board.narrate(event, seats))
      .filter(Boolean)
      .join(" ");
    fill(this.#caption, h("b", null, place), " ", story);
    this.#slider.valueAsNumber = frame;
    this.#slider.setAttribute("aria-valuetext", place);
    if (story) announce(story);
  }
}
