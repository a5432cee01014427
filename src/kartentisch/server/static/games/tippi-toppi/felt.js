/** Tippi Toppi's table: four tasks over four piles, and a hand for each seat. */

import { el, mark, range } from "../../board/dom.js";
import { Felt, IDLE } from "../../board/felt.js";
import { letterOf } from "../../board/narration.js";
import { art, split } from "./art.js";
import { Goals } from "./goals.js";
import { Bubbles, SIGNS } from "./signals.js";

/**
 * @typedef {import("../../board/contract.js").Screen & {hands: (string | null)[][], piles: string[],
 *   draw_pile: number, tasks: string[], task_pile: number, done: string[],
 *   signals: import("./signals.js").Signal[], talk: string, speed: boolean, ending: string | null}} Screen
 * @typedef {import("../../board/cards.js").Spot} Spot
 */

/** @extends {Felt<Screen>} */
export class Party extends Felt {
  piles = range(4).map((pile) => this.spot(`pile${pile + 1}`, "kt-deck tt-pile"));
  onPiles = range(4).map(() => new Bubbles());
  onSeats = this.seats.map(() => new Bubbles());
  drawPile = this.spot("draw", "kt-deck tt-draw", false);
  answers = [this.action("say1"), this.action("say2")];
  haves = [this.action("have-colour"), this.action("have-value")];
  goals = new Goals(this);
  /** @type {Spot | null} */
  chosen = null;
  /** @type {string | null} The pile's number or the task that the player is about to speak of. */
  topic = null;

  /**
   * @param {import("../../board/contract.js").Shell} shell
   * @param {import("../../board/contract.js").Scene<Screen>} scene
   */
  constructor(shell, scene) {
    super(shell, scene, art);
    this.hands = this.seats.map((seat, number) => {
      const own = number === this.me;
      const hand = range(4).map((at) =>
        this.spot(`${own ? "hand" : letterOf(number)}${at + 1}`, "", own),
      );
      seat.el.append(el("div", "kt-row", ...hand.map((spot) => spot.el)), this.onSeats[number].el);
      return hand;
    });
    this.piles.forEach((pile, index) => {
      pile.el.append(this.onPiles[index].el);
    });
    this.centre.before(this.goals.el);
    this.centre.append(
      this.drawPile.el,
      el("div", "tt-tray", ...this.piles.map((pile) => pile.el)),
    );
    this.bar.append(...this.answers.map((answer) => answer.el));
    if (this.me !== null && scene.screen.talk === "free") {
      this.seats[this.me].el.append(el("div", "tt-haves", ...this.haves.map((have) => have.el)));
    }
  }

  sides() {
    const others = this.seats.length - 1;
    if (this.shape !== "wide") return "nttt";
    // A shared screen gives its whole height to the tasks and the piles.
    return (this.me === null ? ["l", "lr", "llr", "llrr"] : ["n", "nl", "nlr", "nltr"])[others];
  }

  unchoose() {
    this.chosen = this.topic = null;
  }

  /** @param {import("../../board/contract.js").GameEvent} event */
  follow({ kind, seat = 0, move = "", task = "" }) {
    const { motion } = this;
    const [verb, card, pile] = move.split(" ");
    const hand = this.hands[seat];
    if (kind === "deal") {
      this.sound("shuffle");
      motion.deal(this.drawPile, [...this.hands.flat(), ...this.piles]);
    } else if (verb === "play") {
      // A hidden hand always gives up its last card: where the card lay is nobody's business.
      const holding = [...(seat === this.me && this.chosen ? [this.chosen] : []), ...hand];
      const from =
        holding.find((spot) => faceOf(spot) === card) ??
        hand.findLast((spot) => spot.cards.length) ??
        hand[0];
      this.sound("card");
      motion.carry(from, this.piles[Number(pile) - 1], { face: card, ms: 340 });
      motion.ring(this.piles[Number(pile) - 1]);
      motion.wait(140);
    } else if (kind === "draw") {
      motion.carry(this.drawPile, hand.find((spot) => !spot.cards.length) ?? hand[0], { ms: 340 });
      motion.wait(340);
    } else if (kind === "done") {
      this.goals.complete(task);
    }
  }

  /** @param {string} topic What tapping this pile or task does while no card is chosen. */
  talkAbout(topic) {
    const { signals, screen, moves } = this.scene;
    // The refusal explains the silence. A task may be tapped just to hear it.
    if (screen.talk === "silent" && /^\d$/.test(topic))
      return () => this.send(this.sayings(topic)[0]);
    if (
      this.seats.length === 1 ||
      ![...signals, ...moves].some((move) => this.sayings(topic).includes(move))
    )
      return undefined;
    return () => {
      [this.chosen, this.topic] = [null, this.topic === topic ? null : topic];
    };
  }

  /** @param {string} topic */
  sayings(topic) {
    return (/^\d$/.test(topic) ? ["want", "leave"] : ["go", "can"]).map(
      (says) => `say ${says} ${topic}`,
    );
  }

  draw() {
    const { screen, signals } = this.scene;
    if (
      this.topic &&
      !this.sayings(this.topic).some((signal) => signals.includes(signal) || this.can(signal))
    )
      this.topic = null;
    this.seats.forEach((_, seat) => {
      this.drawHand(seat);
    });
    this.goals.show();
    this.piles.forEach((_, index) => {
      this.drawRow(index);
    });
    this.drawPile.show(screen.draw_pile ? [null] : [], {
      label: this.t("draw_pile", { count: screen.draw_pile }),
      badge: screen.draw_pile,
    });
    this.drawTalk();
  }

  /** @param {number} seat */
  drawHand(seat) {
    const { t } = this;
    const spots = this.hands[seat];
    this.showPlate(seat, { scored: false });
    const said = this.onSeats[seat].show(this, (says, _, by) => says === "have" && by === seat);
    mark(this.onSeats[seat].el, { role: !!said && "img", "aria-label": said || undefined });
    keepPlaces(spots, this.scene.screen.hands[seat]).forEach((face, index) => {
      const spot = spots[index];
      const card = face === undefined ? t("board.empty") : this.cardName(face);
      if (seat !== this.me || !face) {
        spot.show(face === undefined ? [] : [face], {
          label: t("hand.theirs", { name: this.nameOf(seat), card }),
        });
        return;
      }
      const playable = this.can(`play ${face}`);
      /** @param {Spot | null} chosen */
      const choose = (chosen) => {
        [this.chosen, this.topic] = [chosen, null];
      };
      spot.show([face], {
        label: t("hand.own", { card }) + (playable ? `, ${t("board.playable")}` : ""),
        chosen: Number(this.chosen === spot),
        glow: playable && !this.chosen && "can",
        tap: () => choose(this.chosen === spot ? null : spot),
        grab: () => choose(spot),
      });
    });
  }

  /** @param {number} index One of the four piles. */
  drawRow(index) {
    const [spot, face, place] = [
      this.piles[index],
      this.scene.screen.piles[index],
      String(index + 1),
    ];
    const move = this.chosen && `play ${faceOf(this.chosen)} ${place}`;
    const said = this.onPiles[index].show(
      this,
      (says, about) => says !== "have" && about === place,
    );
    spot.show([face], {
      label: `${this.t("pile", { place, card: this.t(`card.${face}`) })} ${said}`.trim(),
      glow: !!move && this.can(move) && "target",
      tap: move ? () => this.send(move) : this.talkAbout(place),
    });
    if (spot.tappable) mark(spot.el, { "aria-expanded": this.topic === place });
  }

  drawTalk() {
    const { t, topic } = this;
    const held = this.chosen ? split(faceOf(this.chosen) ?? "") : [];
    mark(this.bar, { "data-talk": !!topic });
    range(2).forEach((index) => {
      const signal = topic ? this.sayings(topic)[index] : "";
      const says = signal.split(" ")[1];
      this.answers[index].offer(
        !!topic && { icon: SIGNS[says], label: t(`say.${says}`), tap: () => this.send(signal) },
      );
      mark(this.answers[index].el, { "data-says": says });
      const have = `say have ${held[index]}`;
      this.haves[index].offer(
        this.scene.signals.includes(have) && {
          icon: "talk",
          label: t("say.have", { what: index ? held[1] : t(`colour.${held[0]}`) }),
          tap: () => this.send(have),
        },
      );
    });
  }

  /** @returns {import("../../board/felt.js").Prompt} */
  prompt() {
    const { t } = this;
    const { moves, screen } = this.scene;
    const { ending, speed, winners } = screen;
    if (ending) return [winners.length ? "cup" : "stop", t(`end.${ending}`), IDLE];
    if (this.topic) return ["talk", t("prompt.talk")];
    if (!moves.length) {
      const why = this.me === null ? "prompt.speed.watch" : "prompt.speed.wait";
      return speed ? ["wait", t(why), IDLE] : super.prompt();
    }
    if (this.chosen) {
      const fits = this.can(`play ${faceOf(this.chosen)}`);
      return fits ? ["lay", t("prompt.lay")] : ["stop", t("prompt.no_fit")];
    }
    return ["card", speed ? t("prompt.speed") : `${t("board.your_turn")} ${t("prompt.choose")}`];
  }

  /** @param {string[]} words */
  way(words) {
    const [verb, what, where] = words;
    const hand = this.hands[this.me ?? 0];
    const pile = this.piles[Number(where) - 1];
    if (verb === "play") {
      return this.chosen && faceOf(this.chosen) === what
        ? [pile]
        : [...hand.filter((spot) => faceOf(spot) === what).slice(0, 1), pile];
    }
    if (verb !== "say" || what === "have") return [];
    if (this.topic === where) return [this.answers[this.sayings(where).indexOf(words.join(" "))]];
    return this.chosen
      ? [this.chosen]
      : pile
        ? [pile]
        : this.goals.tiles.filter((tile) => tile.task === where);
  }
}

/** @param {Spot} spot */
const faceOf = (spot) => spot.cards.at(-1)?.face;

/**
 * A hand's cards by spot, undefined for a gap. Those that lie there already stay put, so that a
 * drawn card does not shuffle the hand under a finger.
 * @param {Spot[]} spots
 * @param {(string | null)[]} hand
 */
function keepPlaces(spots, hand) {
  const rest = [...hand];
  const faces = spots.map((spot) => {
    const at = spot.cards.length ? rest.indexOf(faceOf(spot) ?? null) : -1;
    return at < 0 ? undefined : rest.splice(at, 1)[0];
  });
  for (const occupied of [true, false]) {
    spots.forEach((spot, index) => {
      if (faces[index] === undefined && spot.cards.length > 0 === occupied)
        faces[index] = rest.shift();
    });
  }
  return faces;
}
