/** What every game's table is made of: seats around a middle, a prompt, and controls to tap. */

import { Action, Spot } from "./cards.js";
import { arrange, el, fill, icon, mark, range } from "./dom.js";
import { Fitter, largeText, shapeOf } from "./fit.js";
import { listen, putBack } from "./input.js";
import { Motion } from "./motion.js";
import { Plate } from "./plate.js";

/** @typedef {import("./cards.js").Control} Control */
/** @typedef {import("./contract.js").GameEvent} GameEvent */
/** @typedef {import("./ink.js").Pictogram} Pictogram */

/** @typedef {[Pictogram, text: string, idle?: typeof IDLE]} Prompt */

/** Marks a prompt that asks nothing of this seat. */
export const IDLE = "idle";

const SHOUT_MS = 1400;
const RINGS = {
  wide: ["n", "nt", "ntt", "nltr", "nlttr", "nltttr"],
  narrow: ["n", "nt", "nlr", "nltr", "nllrr", "nlltrr"],
};

/**
 * A game's subclass lays out its spots in its constructor, and supplies `draw`, `prompt`,
 * `follow`, `way` and `unchoose`. A felt serves one seat of one game; any other gets a new one.
 * @template {import("./contract.js").Screen} S
 */
export class Felt {
  /** @type {Control[]} */
  controls = [];
  /** A move is on its way, or the round's last cards are: taps must wait. */
  busy = false;
  /** The last move of a round is being shown, while the scene already holds the next deal. */
  closing = false;
  /** @type {object | null} */
  unanswered = null;
  zones = { l: el("div", "kt-left"), t: el("div", "kt-top"), r: el("div", "kt-right") };
  centre = el("div", "kt-centre");
  near = el("div", "kt-near");
  promptLine = el("p", "kt-prompt");
  bar = el("div", "kt-bar", this.promptLine);
  table = el(
    "div",
    "kt-table",
    el("div", "kt-far", this.zones.l, this.zones.t, this.zones.r),
    this.centre,
    this.bar,
    this.near,
  );
  root = el("div", "felt", this.table);
  fitter = new Fitter(this.root, this.table);
  /** @type {import("./fit.js").Shape} */
  shape = "tall";
  prompted = "";
  drawn = false;

  /**
   * @param {import("./contract.js").Shell} shell
   * @param {import("./contract.js").Scene<S>} scene
   * @param {import("./cards.js").Art} art
   */
  constructor(shell, scene, art) {
    this.shell = shell;
    this.t = shell.t;
    this.scene = scene;
    this.motion = new Motion(art);
    /** The seat that taps here, if any. */
    this.me = scene.mode === "play" ? scene.screen.seat : null;
    this.seats = scene.seats.map((_, seat) => {
      const plate = new Plate();
      return { plate, el: el("div", `kt-seat ${seat === this.me ? "own" : "other"}`, plate.el) };
    });
    this.near.append(this.seats[this.me ?? 0].el);
    mark(this.root, {
      "data-game": scene.screen.game,
      "data-mode": this.me === null ? "watch" : "play",
      role: "group",
      tabindex: 0,
    });
    mark(this.promptLine, { tabindex: -1 });
    listen(this);
  }

  /** Shows `this.scene` and what the player has chosen. */
  draw() {}

  /** @param {GameEvent} _event Plans what an event does to the cards that are still on show. */
  follow(_event) {}

  /**
   * @param {string[]} _words A move's notation.
   * @returns {Control[]} What is still to be tapped to make that move.
   */
  way(_words) {
    return [];
  }

  /** Puts back whatever the player has chosen. */
  unchoose() {}

  /**
   * @param {string} name
   * @param {string} className
   */
  spot(name, className, tappable = true) {
    const spot = new Spot(name, className, tappable && this.me !== null, this.motion);
    this.controls.push(spot);
    return spot;
  }

  /** @param {string} name */
  action(name) {
    const action = new Action(name);
    this.controls.push(action);
    return action;
  }

  buttons() {
    return this.controls
      .map((control) => control.el)
      .filter((element) => element.matches("button") && element.offsetParent);
  }

  /** @param {number | null | undefined} seat */
  nameOf(seat) {
    return this.scene.seats[seat ?? -1]?.name ?? "";
  }

  /** @param {string | null} face */
  cardName(face) {
    return this.t(face === null ? "board.face_down" : `card.${face}`);
  }

  /** @param {string} start Whether a legal move begins with these words. */
  can(start) {
    return this.scene.moves.some((move) => `${move} `.startsWith(`${start} `));
  }

  /**
   * @param {number} seat
   * @param {{notes?: import("./plate.js").Note[], scored?: boolean}} extras
   */
  showPlate(seat, { notes = [], scored = true } = {}) {
    const { screen, seats, waitingFor = [] } = this.scene;
    const turn = screen.turn === seat && !waitingFor.length;
    if (scored && screen.winners.includes(seat)) notes = [["cup", this.t("board.winner")]];
    this.seats[seat].plate.show(this.t, seats[seat], {
      own: seat === this.me,
      turn,
      notes,
      score: scored ? screen.scores[seat] : undefined,
    });
    mark(this.seats[seat].el, { "data-turn": turn });
  }

  /** @returns {Prompt} What is happening. This one is for someone with nothing to do. */
  prompt() {
    const { is_over, turn } = this.scene.screen;
    if (is_over) return ["cup", this.t("board.over"), IDLE];
    if (turn === null || turn === this.me) return ["wait", this.t("board.waiting"), IDLE];
    return ["wait", this.t("board.turn_of", { name: this.nameOf(turn) }), IDLE];
  }

  /** @param {Prompt} prompt */
  showPrompt([pictogram, text, idle]) {
    fill(this.promptLine, [pictogram, text], () => [icon(pictogram), el("span", "", text)]);
    mark(this.root, { "data-mine": !idle });
    if (text !== this.prompted) this.shell.prompted(text, !idle);
    this.prompted = text;
  }

  /** @param {Parameters<import("./contract.js").Shell["sound"]>[0]} sound */
  sound(sound) {
    this.motion.cue(() => this.root.isConnected && this.shell.sound(sound));
  }

  /** @param {string} text Flashes over the middle of the table; the narration says it too. */
  shout(text) {
    this.motion.cue(() => {
      const banner = mark(el("div", "kt-shout", text), { "aria-hidden": true });
      this.centre.append(banner);
      setTimeout(() => banner.remove(), SHOUT_MS);
    });
  }

  /** @param {Control} control */
  tap(control) {
    if (this.busy || !control.offered.tap) return;
    control.offered.tap();
    mark(control.el, { "data-sent": this.busy });
    this.redraw();
  }

  letGo() {
    if (this.busy) return;
    this.unchoose();
    this.redraw();
  }

  /** @param {string} move Sent even if it is not among the legal ones: the refusal says why. */
  async send(move) {
    const sent = { on: this.scene };
    this.unanswered = sent;
    this.busy = true;
    const made = await this.shell.play(move);
    if (!made) this.shell.sound("bad");
    if (this.unanswered !== sent) return;
    this.unanswered = null;
    // The scene that a move led to may yet be on its way. A repeated signal leads to none.
    if (made && this.scene === sent.on && !sent.on.signals.includes(move)) return;
    this.carryOn();
    putBack(this.root);
    this.letGo();
  }

  carryOn() {
    this.busy = this.closing;
    for (const control of this.controls) mark(control.el, { "data-sent": false });
  }

  /** @returns {number} Milliseconds until the cards rest. */
  redraw() {
    if (this.closing) return 0;
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && this.root.contains(focused);
    this.draw();
    this.showPrompt(this.prompt());
    const way = this.scene.highlight ? this.way(this.scene.highlight.split(" ")) : [];
    for (const control of this.controls) {
      const step = way.indexOf(control);
      mark(control.el, {
        "data-hint": step === 0 ? "now" : step > 0 && "later",
        "aria-description": step === 0 && this.t("board.tap_here"),
      });
    }
    mark(this.root, {
      "aria-label": this.t("board.table"),
      "aria-busy": this.busy,
      "data-moves": this.scene.moves.join(","),
    });
    if (hadFocus && (document.activeElement !== focused || focused.hidden)) {
      (focused.isConnected && !focused.hidden ? focused : this.promptLine).focus({
        preventScroll: true,
      });
    }
    const took = this.motion.run(this.drawn);
    this.drawn = true;
    return took;
  }

  /**
   * @param {import("./contract.js").Scene<S>} scene
   * @returns {number} Milliseconds until the cards rest.
   */
  present(scene) {
    const moved = scene.events.some(({ kind, seat }) => kind === "move" && seat === this.me);
    if (moved) this.unanswered = null;
    const answered = this.busy && !this.unanswered;
    if (answered) this.carryOn();
    this.scene = scene;
    if (scene.mode === "replay") this.motion.ring();
    // What happened before a deal has left no card on the table.
    const dealt = scene.events.findLastIndex(({ kind }) => kind === "deal");
    for (const event of scene.events.slice(Math.max(dealt, 0))) this.follow(event);
    if (moved || answered || scene.events.some(({ kind }) => kind === "deal")) this.unchoose();
    const took = this.redraw();
    if (answered) putBack(this.root);
    return took;
  }

  /** Seats the players around the screen's present shape, and sizes the cards. */
  layOut() {
    const { seats, root } = this;
    this.shape = shapeOf(root);
    mark(root, {
      "data-shape": this.shape,
      "data-players": seats.length,
      "data-large-text": largeText(),
    });
    const sides = this.sides();
    const clockwise = range(seats.length).map(
      (step) => seats[((this.me ?? 0) + step) % seats.length].el,
    );
    if (sides[0] === "n" && clockwise[0].parentNode !== this.near) this.near.append(clockwise[0]);
    for (const [side, zone] of Object.entries(this.zones)) {
      arrange(
        zone,
        clockwise.filter((_, index) => sides[index] === side),
      );
    }
    this.fitter.fit(this.me === null);
  }

  /** A letter for each seat, clockwise from one's own: near, left, top or right. */
  sides() {
    return RINGS[this.shape === "wide" ? "wide" : "narrow"][this.seats.length - 1];
  }
}
