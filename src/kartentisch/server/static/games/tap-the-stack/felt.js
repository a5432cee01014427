/** Tap the Stack's table: four piles and a hand for each seat, and the stack on a plate. */

import { el, mark, picture, range } from "../../board/dom.js";
import { Felt } from "../../board/felt.js";
import { at } from "../../board/ink.js";
import { letterOf } from "../../board/narration.js";
import { art, BELL } from "./art.js";
import { afterTap, notation, parse, size } from "./choice.js";
import { follow } from "./flights.js";
import { Hand } from "./hand.js";

/**
 * @typedef {{hand: string[] | null, hand_size: number, tapped_out: boolean,
 *   piles: {height: number, top: string | null}[]}} Place
 * @typedef {import("../../board/contract.js").Screen & {places: Place[], stack: string[],
 *   step: "play" | "tapped_out" | "add" | "aim", owes: boolean}} Screen
 * @typedef {import("./choice.js").Choice} Choice
 * @typedef {import("../../board/cards.js").Offer} Offer
 */

/** @extends {Felt<Screen>} */
export class Diner extends Felt {
  stack = this.spot("stack", "ts-stack");
  /** Where cards go that leave the round. */
  kitchen = this.spot("kitchen", "ts-kitchen", false);
  all = this.action("all");
  /** Pick up, skip or done: a step has only one move that needs no card. */
  cardless = this.action("cardless");
  /** @type {Choice | null} */
  chosen = null;
  /** @type {ReturnType<typeof parse>[]} The legal moves. */
  legal = [];

  /**
   * @param {import("../../board/contract.js").Shell} shell
   * @param {import("../../board/contract.js").Scene<Screen>} scene
   */
  constructor(shell, scene) {
    super(shell, scene, art);
    this.places = this.seats.map((_, seat) => this.setPlace(seat));
    mark(this.kitchen.el, { role: false, "aria-hidden": true }).append(
      picture("84 70", at(42, 50, 1, BELL)),
    );
    this.near.prepend(this.bar);
    this.centre.append(
      this.kitchen.el,
      el("div", "ts-dish", this.stack.el),
      el("div", "ts-buttons", this.all.el, this.cardless.el),
    );
  }

  /** @param {number} seat */
  setPlace(seat) {
    const [letter, own] = [letterOf(seat), seat === this.me];
    const piles = range(4).map((pile) =>
      this.spot(
        own ? `t${pile + 1}` : `${letter}t${pile + 1}`,
        own ? "ts-pile kt-sorted" : "ts-pile",
        own,
      ),
    );
    const backs = this.spot(`${letter}hand`, "ts-backs", false);
    const waiting = this.spot(`${letter}waiting`, "ts-waiting", false);
    const aim = this.action(`aim-${own ? "self" : letter}`);
    const open = own || this.scene.mode === "replay";
    const hand = open
      ? new Hand(
          (card) =>
            this.spot(
              `${own ? "h" : `${letter}h`}${card}`,
              own ? "ts-equal kt-sorted" : "ts-equal",
              own,
            ),
          own ? 5 : 7,
        )
      : null;
    const row = el("div", "kt-row", ...(hand ? [] : [backs.el]), ...piles.map((pile) => pile.el));
    aim.el.classList.add("ts-aim");
    this.seats[seat].el.append(row, waiting.el, aim.el);
    if (hand) (own ? this.table : this.seats[seat].el).append(hand.el);
    return { piles, backs, waiting, aim, hand };
  }

  /** @param {import("../../board/contract.js").GameEvent} event */
  follow(event) {
    follow(this, event);
  }

  unchoose() {
    this.chosen = null;
  }

  get top() {
    return this.scene.screen.stack.at(-1);
  }

  /** @param {string} to Who gets a Tap Out. */
  chosenMove(to = "self") {
    const { step } = this.scene.screen;
    if (this.chosen) return notation(this.chosen, step, this.top, to);
    return step === "aim" ? `aim ${to}` : null;
  }

  /** @param {string | null | undefined} card The legal move that lays most of these, if any. */
  most(card) {
    return this.legal
      .filter((move) => move.card === card && /play|add/.test(move.verb))
      .sort((a, b) => size(b) - size(a))[0];
  }

  draw() {
    this.legal = this.scene.moves.map((move) => parse(move.split(" "), this.top));
    this.places.forEach((_, seat) => {
      this.drawPlace(seat);
    });
    this.drawMiddle();
    this.drawPrompt();
  }

  /** @param {number} seat */
  drawPlace(seat) {
    const { t } = this;
    const place = this.scene.screen.places[seat];
    const { piles, backs, waiting, aim, hand } = this.places[seat];
    const [name, own] = [this.nameOf(seat), seat === this.me];
    this.showPlate(seat);
    place.piles.forEach(({ height, top }, index) => {
      const values = {
        name,
        place: index + 1,
        count: height,
        card: t(top === null ? "board.face_down" : `card.${top}`),
      };
      const label = `${t(own ? "pile.own" : "pile.theirs", values)} ${t(height ? "pile" : "board.empty", values)}`;
      const faces = range(height).map((layer) => (layer === height - 1 ? top : null));
      piles[index].show(
        faces,
        own && height ? this.offerCard(label, top, { pile: index + 1 }) : { label },
      );
    });
    backs.show(
      range(Math.min(place.hand_size, 3)).map(() => null),
      { label: t("hand.hidden", { name, count: place.hand_size }), badge: place.hand_size },
    );
    hand?.show(
      place.hand ?? [],
      this.shape === "tall" || (!own && this.shape === "low"),
      (card, count) => {
        const label = t(own ? "hand.own" : "hand.theirs", { name, count, card: t(`card.${card}`) });
        return {
          ...(own ? this.offerCard(label, card, { held: count }) : { label }),
          badge:
            count > 1
              ? `${own && this.chosen?.card === card && this.chosen.hand ? `${this.chosen.hand}/` : "×"}${count}`
              : undefined,
        };
      },
    );
    waiting.show(place.tapped_out ? ["out"] : [], { label: t("waiting", { name }) });
    mark(waiting.el, { "aria-hidden": !place.tapped_out });
    const move = this.chosenMove(own ? "self" : letterOf(seat));
    const aimed = move !== null && /^(tapout|aim)/.test(move) && this.can(move);
    aim.offer(
      aimed && {
        icon: "lay",
        label: t(own ? "aim.self" : "aim", { name }),
        glow: "target",
        tap: () => this.send(move),
      },
    );
  }

  /**
   * @param {string} label
   * @param {string | null} card
   * @param {{pile: number} | {held: number}} from
   * @returns {Offer}
   */
  offerCard(label, card, from) {
    /** @type {(choice: Choice | null) => number} How many of this spot's cards a choice has. */
    const share = (choice) =>
      choice?.card !== card
        ? 0
        : "pile" in from
          ? Number(choice.piles.includes(from.pile))
          : choice.hand;
    const chosen = share(this.chosen);
    const playable = this.legal.some(share);
    return {
      label: [
        label,
        ...(chosen > 1 ? [this.t("chosen", { count: chosen })] : []),
        ...(playable ? [this.t("board.playable")] : []),
      ].join(", "),
      chosen,
      glow: playable && (!this.chosen || (this.chosen.card === card && !!this.most(card))) && "can",
      tap: () => {
        this.chosen = afterTap(this.chosen, card, from);
      },
      // One sweep of the finger takes all equal cards along, unless some were chosen by hand.
      grab: () => {
        if (!chosen) this.chosen = (playable && this.most(card)) || afterTap(null, card, from);
      },
    };
  }

  drawMiddle() {
    const { t, top } = this;
    const { stack, step } = this.scene.screen;
    const move = this.chosenMove();
    const cardless = { play: "pickup", tapped_out: "skip", add: "done", aim: "pickup" }[step];
    const forced = this.scene.moves.length === 1;
    const makeCardless = async () => {
      const risky = cardless === "pickup" && this.can(cardless) && !forced;
      if (
        !risky ||
        (await this.shell.confirm(t("pickup.ask", { count: stack.length }), t("pickup")))
      )
        this.send(cardless);
    };
    const equal = stack.filter((card) => card === top).length;
    const label = top
      ? t("stack", { count: stack.length, card: t(`card.${top}`), equal })
      : t("stack.empty");
    this.kitchen.show([], { label: "" });
    this.stack.show([...stack, ...(step === "aim" ? ["out"] : [])].slice(-4), {
      label: step === "aim" ? `${label}, ${t("card.out")}` : label,
      badge: stack.length || undefined,
      glow: move ? this.can(move) && "target" : forced && this.can("pickup") && "can",
      tap: move ? () => this.send(move) : step === "tapped_out" ? undefined : makeCardless,
    });
    const most = this.most(this.chosen ? this.chosen.card : step === "add" ? top : undefined);
    this.all.offer(
      !!most &&
        size(most) > (this.chosen ? size(this.chosen) : 0) && {
          icon: "cards",
          label: t(step === "add" ? "add_all" : "play_all", { count: size(most) }),
          glow: "can",
          tap: () => this.send(notation(most, step, top)),
        },
    );
    this.cardless.offer(
      this.can(cardless) && {
        icon: step === "play" ? "draw" : step === "add" ? "tick" : "away",
        label: t(cardless),
        glow: forced && "can",
        tap: makeCardless,
      },
    );
  }

  drawPrompt() {
    const { t, chosen } = this;
    const { moves, screen } = this.scene;
    const move = this.chosenMove();
    if (!moves.length) this.promptIdle();
    else if (
      move &&
      /^(tapout|aim)/.test(move) &&
      screen.step !== "tapped_out" &&
      screen.step !== "add"
    ) {
      this.prompt("away", t(screen.places.length > 2 ? "prompt.aim" : "prompt.aim.self"));
    } else if (move && this.can(move))
      this.prompt(chosen?.card ? "lay" : "flip", t(chosen?.card ? "prompt.lay" : "prompt.flip"));
    // These two are worded alike whatever the hand holds, as they may be read out to the room.
    else if (screen.step === "tapped_out") this.prompt("away", t("prompt.tapped_out"));
    else if (screen.step === "add")
      this.prompt("cards", t("prompt.add", { number: this.top ?? "" }));
    else if (moves.join() === "pickup") this.prompt("draw", t("prompt.pickup"));
    else {
      const what = this.top
        ? t(this.top === "1" ? "prompt.lowest" : "prompt.play", { number: this.top })
        : t("prompt.any");
      this.prompt("lay", `${t(screen.owes ? "prompt.owes" : "board.your_turn")} ${what}`);
    }
  }

  /** @param {string[]} words */
  way(words) {
    const move = parse(words, this.top);
    const { piles, hand } = this.places[this.me ?? 0];
    if (!size(move) && move.verb !== "aim") return [this.cardless];
    const chosen =
      this.chosen?.card === move.card
        ? this.chosen
        : { hand: 0, piles: /** @type {number[]} */ ([]) };
    const inHand = hand && chosen.hand !== move.hand ? [hand.spots[move.card ?? ""]] : [];
    const onTable = piles.filter(
      (_, index) => chosen.piles.includes(index + 1) !== move.piles.includes(index + 1),
    );
    return [
      ...inHand,
      ...onTable,
      typeof move.to === "number" ? this.places[move.to].aim : this.stack,
    ];
  }
}
