/** Tap the Stack's table: a place for each seat, and the stack on a plate. */

import { el, mark, picture } from "../../board/dom.js";
import { Felt } from "../../board/felt.js";
import { at } from "../../board/ink.js";
import { art, BELL } from "./art.js";
import { notation, parse, size } from "./choice.js";
import { follow } from "./flights.js";
import { Place } from "./place.js";

/** @import {GameEvent, Scene, Screen as AnyScreen, Shell} from "../../board/contract.js" */
/** @import {Prompt} from "../../board/felt.js" */
/** @import {Choice} from "./choice.js" */

/**
 * @typedef {{hand: string[] | null, hand_size: number, tapped_out: boolean,
 *   piles: {height: number, top: string | null}[]}} Cards
 * @typedef {AnyScreen & {places: Cards[], stack: string[], owes: boolean,
 *   step: "play" | "tapped_out" | "add" | "aim"}} Screen
 */

/** The moves that need no card, with their pictograms. At most one is ever legal. */
const CARDLESS = /** @type {const} */ ({ pickup: "draw", skip: "away", done: "tick" });

/** @extends {Felt<Screen>} */
export class Diner extends Felt {
  stack = this.spot("stack", "ts-stack");
  /** Where cards go that leave the round. */
  kitchen = this.spot("kitchen", "ts-kitchen", false);
  all = this.action("all");
  cardless = this.action("cardless");
  /** @type {Choice | null} */
  chosen = null;
  /** @type {Choice[]} The cards of each legal move. */
  legal = [];

  /**
   * @param {Shell} shell
   * @param {Scene<Screen>} scene
   */
  constructor(shell, scene) {
    super(shell, scene, art);
    this.places = this.seats.map((_, seat) => new Place(this, seat));
    mark(this.kitchen.el, { role: false, "aria-hidden": true });
    this.kitchen.el.append(picture("84 70", at(42, 50, 1, BELL)));
    this.near.prepend(this.bar);
    this.centre.append(
      this.kitchen.el,
      el("div", "ts-dish", this.stack.el),
      el("div", "ts-buttons", this.all.el, this.cardless.el),
    );
  }

  /** @param {GameEvent} event */
  follow(event) {
    follow(this, event);
  }

  sides() {
    // Six open hands are too high for three rows on a phone that lies on its side.
    const crowded = this.scene.mode === "replay" && this.shape === "low" && this.seats.length === 6;
    return crowded ? "nltttr" : super.sides();
  }

  unchoose() {
    this.chosen = null;
  }

  get top() {
    return this.scene.screen.stack.at(-1);
  }

  /** @param {string} to Who gets a Tap Out. */
  chosenMove(to = "self") {
    const { step, turn } = this.scene.screen;
    if (step === "aim" && turn === this.me) return `aim ${to}`;
    return this.chosen && notation(this.chosen, step, this.top, to);
  }

  /** Whether a Tap Out is in the player's fingers. */
  aims() {
    return this.can("aim") || (this.chosen?.card === "out" && this.can("tapout"));
  }

  /** @param {string | null | undefined} number The legal way to lay most of these, if any. */
  most(number) {
    const ways = this.legal.filter(({ card }) => card === number && Number(card));
    return ways.sort((a, b) => size(b) - size(a)).at(0);
  }

  draw() {
    this.legal = this.scene.moves.map((move) => parse(move.split(" "), this.top));
    for (const place of this.places) place.draw();
    this.kitchen.show([], { label: "" });
    this.drawStack();
    this.drawButtons();
  }

  drawStack() {
    const { t, top } = this;
    const { stack, step } = this.scene.screen;
    const flipped = step === "aim" ? ["out"] : [];
    const equal = stack.filter((card) => card === top).length;
    const label = t(top ? "stack" : "stack.empty", { count: stack.length, card: top ?? "", equal });
    const move = this.chosenMove();
    const pickUp = step === "play" ? () => this.pickUp() : undefined;
    this.stack.show([...stack, ...flipped].slice(-4), {
      label: [label, ...flipped.map((card) => this.cardName(card))].join(", "),
      badge: stack.length || undefined,
      glow: move ? this.can(move) && "target" : this.scene.moves.join() === "pickup" && "can",
      tap: move ? () => this.send(move) : pickUp,
    });
  }

  drawButtons() {
    const { t, top, chosen } = this;
    const { step } = this.scene.screen;
    const most = this.most(chosen || step !== "add" ? chosen?.card : top);
    const more = most && size(most) > (chosen ? size(chosen) : 0);
    this.all.offer(
      !!more && {
        icon: "cards",
        label: t(step === "add" ? "add_all" : "play_all", { count: size(most) }),
        glow: "can",
        tap: () => this.send(notation(most, step, top)),
      },
    );
    const [move, icon] = Object.entries(CARDLESS).find(([move]) => this.can(move)) ?? [""];
    this.cardless.offer(
      !!icon && {
        icon,
        label: t(move),
        glow: this.scene.moves.length === 1 && "can",
        tap: () => (move === "pickup" ? this.pickUp() : this.send(move)),
      },
    );
  }

  async pickUp() {
    const { t, scene } = this;
    const byChoice = this.can("pickup") && scene.moves.length > 1;
    const question = t("pickup.ask", { count: scene.screen.stack.length });
    if (byChoice && !(await this.shell.confirm(question, t("pickup")))) return;
    this.send("pickup");
    this.redraw();
  }

  /** @returns {Prompt} */
  prompt() {
    const { t, top } = this;
    const { moves, screen } = this.scene;
    const move = this.chosenMove();
    if (!moves.length) return super.prompt();
    if (this.aims()) return ["away", t(this.places.length > 2 ? "prompt.aim" : "prompt.aim.self")];
    if (move && this.can(move)) {
      return this.chosen?.card ? ["lay", t("prompt.lay")] : ["flip", t("prompt.flip")];
    }
    // These two are worded alike whatever the hand holds, as they may be read out to the room.
    if (screen.step === "tapped_out") return ["away", t("prompt.tapped_out")];
    if (screen.step === "add") return ["cards", t("prompt.add", { number: top ?? "" })];
    if (moves.join() === "pickup") return ["draw", t("prompt.pickup")];
    const what = top
      ? t(top === "1" ? "prompt.lowest" : "prompt.play", { number: top })
      : t("prompt.any");
    return ["lay", `${t(screen.owes ? "prompt.owes" : "board.your_turn")} ${what}`];
  }

  /** @param {string[]} words */
  way(words) {
    const move = parse(words, this.top);
    if (move.verb in CARDLESS) return [this.cardless];
    const own = this.places[this.me ?? 0];
    const chosen = this.chosen?.card === move.card ? this.chosen : null;
    const wrong = (/** @type {number} */ pile) =>
      !!chosen?.piles.includes(pile) !== move.piles.includes(pile);
    return [
      ...((chosen?.hand ?? 0) === move.hand ? [] : [own.inHand(move.card)]),
      ...own.piles.filter((_, index) => wrong(index + 1)),
      typeof move.to === "number" ? this.places[move.to].aim : this.stack,
    ];
  }
}
