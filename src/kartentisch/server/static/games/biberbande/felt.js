/** Biberbande's table: a row of four for each seat, and the piles on the river between them. */

import { el, fill, mark, range } from "../../board/dom.js";
import { Felt, IDLE } from "../../board/felt.js";
import { letterOf, seatIn } from "../../board/narration.js";
import { art } from "./art.js";
import { follow } from "./flights.js";

/**
 * @typedef {import("../../board/contract.js").Screen & {
 *   rows: (string | null)[][], discard: string, discard_count: number, draw_pile: number,
 *   step: "start" | "drawn" | "close", drawn: string | null, second_chance: boolean,
 *   may_knock: boolean, knocker: number | null}} Screen
 * @typedef {import("../../board/contract.js").Scene<Screen>} Scene
 * @typedef {import("../../board/cards.js").Spot} Spot
 */

/** @extends {Felt<Screen>} */
export class River extends Felt {
  drawPile = this.spot("draw", "kt-deck");
  held = this.spot("held", "bb-held");
  discards = this.spot("discard", "kt-deck");
  holder = el("span", "bb-holder");
  knock = this.action("knock");
  gotIt = this.action("looked");
  pass = this.action("pass");
  /** @type {Spot | null} The discard about to be taken, or the first card of a swap. */
  chosen = null;
  /** "Last round" is to be called when this turn's action is done. */
  armed = false;
  /** The action was made here, so nobody needs to be asked whether to knock. */
  acted = false;
  /** A hint was given this turn: the player may want one about knocking too. */
  hinted = false;
  /** The rows are being turned up, and their specials replaced in quick succession. */
  counting = false;
  told = "";

  /**
   * @param {import("../../board/contract.js").Shell} shell
   * @param {Scene} scene
   */
  constructor(shell, scene) {
    super(shell, scene, art);
    this.slots = this.seats.map((seat, number) => {
      const row = range(4).map((slot) => this.spot(`${letterOf(number)}${slot + 1}`, "bb-slot"));
      seat.el.append(el("div", "kt-row", ...row.map((spot) => spot.el)));
      return row;
    });
    this.held.el.append(this.holder);
    this.centre.append(this.drawPile.el, this.held.el, this.discards.el);
    this.bar.append(this.gotIt.el, this.pass.el);
    if (this.me !== null) this.seats[this.me].el.append(this.knock.el);
  }

  /** @param {import("../../board/contract.js").GameEvent} event */
  follow(event) {
    follow(this, event);
  }

  unchoose() {
    this.chosen = null;
  }

  /** @param {Scene} scene */
  present(scene) {
    if (scene.screen.turn !== this.me || scene.events.some(({ kind }) => kind === "deal")) {
      this.armed = this.acted = this.hinted = false;
    }
    this.hinted ||= !!scene.highlight;
    const took = super.present(scene);
    const move = this.closingMove();
    if (move && !this.busy) {
      this.send(move);
      this.redraw();
    }
    return took;
  }

  /** The move that ends this turn without another tap. An open look leaves time to think again. */
  closingMove() {
    if (this.scene.looks?.length || !this.acted) return null;
    if (this.armed && this.can("knock")) return "knock";
    return this.can("pass") && !(this.hinted && this.can("knock")) ? "pass" : null;
  }

  asksToClose() {
    const { screen, looks } = this.scene;
    return screen.step === "close" && !looks?.length && !this.busy && !this.closingMove();
  }

  /** @param {string} move */
  send(move) {
    // Should a closing move be refused, the buttons take over.
    this.acted = move !== "pass" && move !== "knock";
    return super.send(move);
  }

  draw() {
    this.seats.forEach((_, seat) => {
      const knocked = this.scene.screen.knocker === seat;
      /** @type {import("../../board/plate.js").Note[]} */
      const notes = knocked
        ? [["bell", this.t("knocked")]]
        : this.scene.waitingFor?.includes(seat)
          ? [["eye", this.t("looking")]]
          : [];
      this.showPlate(seat, { notes });
      for (const slot of range(4)) this.drawSlot(seat, slot);
    });
    this.drawPiles();
    this.drawButtons();

    this.tellSecrets();
  }

  /**
   * @param {number} seat
   * @param {number} slot From 0.
   */
  drawSlot(seat, slot) {
    const { screen, looks = [] } = this.scene;
    const [spot, place, own] = [this.slots[seat][slot], slot + 1, seat === this.me];
    const face =
      (own && looks.find((look) => look.place === place)?.card) || screen.rows[seat][slot];
    const label = this.t(own ? "slot.own" : "slot.theirs", {
      name: this.nameOf(seat),
      place,
      card: this.cardName(face),
    });
    if (screen.drawn === "swap" && this.can("swap")) {
      const partner =
        this.chosen && this.slots[this.me ?? 0].includes(this.chosen) !== own ? this.chosen : null;
      const [mine, theirs] = (own ? [spot, partner] : [partner, spot]).map(
        (one) => one?.el.dataset.spot,
      );
      const choose = () => this.choose(spot);
      spot.show([face], {
        label,
        chosen: Number(this.chosen === spot),
        glow: partner ? "target" : !this.chosen && own && "can",
        tap: partner
          ? () => this.send(`swap ${mine?.[1]} ${theirs}`)
          : () => this.choose(this.chosen === spot ? null : spot),
        grab: choose,
      });
    } else {
      const move = `${this.chosen ? "take" : screen.drawn === "peek" ? "peek" : "keep"} ${place}`;
      const tap = looks.length ? () => this.shell.dismissLooks() : () => this.send(move);
      spot.show([face], {
        label,
        glow: own && this.can(move) && "target",
        tap: own ? tap : undefined,
      });
    }
    // The others' cards are within reach of the arrow keys, but only a swap needs them.
    if (spot.tappable) mark(spot.el, { tabindex: !spot.offered.tap && -1 });
  }

  /** @param {Spot | null} spot */
  choose(spot) {
    this.chosen = spot;
  }

  drawPiles() {
    const { t, discards } = this;
    const { draw_pile, discard, step, drawn, turn } = this.scene.screen;
    const holding = step === "drawn";
    const draw = () => this.send(drawn === "twice" ? "twice" : "draw");
    const takeable = this.can("take");
    this.drawPile.show(draw_pile ? [null] : [], {
      label: t("draw_pile", { count: draw_pile }),
      badge: draw_pile,
      glow: this.can("twice") ? "target" : !this.chosen && this.can("draw") && "can",
      tap: draw,
      grab: this.can("draw") ? () => this.unchoose() : undefined,
    });
    this.held.show(holding ? [drawn] : [], {
      label: holding
        ? t("held", { name: this.nameOf(turn), card: this.cardName(drawn) })
        : t("held.none"),
      tap: this.can("draw") || this.can("twice") ? draw : undefined,
      grab: holding && turn === this.me ? () => this.unchoose() : undefined,
    });
    if (this.held.tappable) mark(this.held.el, { tabindex: !holding && -1 });
    fill(this.holder, holding && turn, () =>
      holding && turn !== null ? [this.scene.seats[turn].avatar()] : [],
    );
    discards.show([discard], {
      label: t("discard_pile", { card: this.cardName(discard) }),
      chosen: takeable ? Number(this.chosen === discards) : undefined,
      glow: this.can("discard") ? "target" : takeable && !this.chosen && "can",
      tap: takeable
        ? () => this.choose(this.chosen ? null : discards)
        : () => this.send(holding ? "discard" : "take 1"),
      grab: takeable ? () => this.choose(discards) : undefined,
    });
  }

  drawButtons() {
    const { screen, looks = [] } = this.scene;
    const asked = this.asksToClose();
    const mayArm = screen.turn === this.me && screen.may_knock;
    this.gotIt.offer(
      looks.length > 0 && {
        icon: "tick",
        label: this.t("got_it"),
        glow: "can",
        tap: () => this.shell.dismissLooks(),
      },
    );
    this.pass.offer(
      asked &&
        this.can("pass") && {
          icon: "tick",
          label: this.t("pass"),
          glow: "can",
          tap: () => this.send("pass"),
        },
    );
    this.knock.offer({
      icon: "bell",
      label: this.t("knock"),
      pressed: this.armed,
      tap: () => {
        if (mayArm && !asked) this.armed = !this.armed;
        else this.send("knock");
      },
    });
    mark(this.knock.el, { "data-idle": !mayArm });
  }

  /** @returns {import("../../board/felt.js").Prompt} */
  prompt() {
    const { t } = this;
    const { screen, looks = [], waitingFor = [], moves } = this.scene;
    const { step, drawn, turn } = screen;
    const lastRound = screen.knocker !== null;
    if (looks.length) return ["eye", t("prompt.look", { count: looks.length })];
    if (waitingFor.length) return ["eye", t("prompt.others_look"), IDLE];
    if (lastRound && turn !== null && turn !== this.me) {
      return ["bell", t("prompt.last_turn_of", { name: this.nameOf(turn) }), IDLE];
    }
    if (!moves.length) return super.prompt();
    if (step === "close") return this.asksToClose() ? ["bell", t("prompt.close")] : super.prompt();
    if (step === "start") {
      const call = t(lastRound ? "last_round" : "board.your_turn");
      if (this.chosen) return ["lay", t("prompt.take")];
      return ["draw", `${call} ${t(this.can("take") ? "prompt.start" : "prompt.draw")}`];
    }
    const again = screen.second_chance ? ".again" : "";
    if (drawn === "swap") return ["swap", t(`prompt.swap${this.chosen ? ".second" : again}`)];
    if (drawn === "peek") return ["eye", t(`prompt.peek${again}`)];
    if (drawn === "twice") return ["cards", t("prompt.twice")];
    return ["lay", t(`prompt.keep${again}`)];
  }

  /** Prompts may be read out to the whole room, so private cards go to the live region alone. */
  tellSecrets() {
    const { screen, looks = [] } = this.scene;
    if (this.me === null) return;
    const secrets = looks.map(({ place, card }) =>
      this.t("secret.look", { place, card: this.cardName(card) }),
    );
    if (screen.drawn) secrets.push(this.t("secret.drawn", { card: this.cardName(screen.drawn) }));
    const news = JSON.stringify([secrets, screen.drawn && screen.draw_pile]);
    if (news === this.told) return;
    if (secrets.length) this.shell.announce(secrets.join(" "));
    this.told = news;
  }

  /** @param {string[]} words */
  way([verb, slot, theirs]) {
    if (this.scene.looks?.length) return [this.gotIt];
    const own = this.slots[this.me ?? 0][Number(slot) - 1];
    /** @type {Record<string, import("../../board/cards.js").Control[]>} */
    const ways = {
      draw: [this.drawPile],
      twice: [this.drawPile],
      discard: [this.discards],
      take: [this.discards, own],
      swap: theirs ? [own, this.slots[seatIn(theirs)][Number(theirs[1]) - 1]] : [],
      knock: [this.knock],
      pass: [this.pass],
    };
    return (ways[verb] ?? [own]).filter((control) => control !== this.chosen);
  }
}
