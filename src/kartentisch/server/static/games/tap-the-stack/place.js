/** What lies in front of one player: four table piles, a hand, and perhaps a waiting Tap Out. */

import { el, mark, range } from "../../board/dom.js";
import { letterOf } from "../../board/narration.js";
import { afterTap, share } from "./choice.js";
import { Hand } from "./hand.js";

/** @import {Offer} from "../../board/cards.js" */
/** @import {Source} from "./choice.js" */

export class Place {
  /**
   * @param {import("./felt.js").Diner} felt
   * @param {number} seat
   */
  constructor(felt, seat) {
    const [letter, own] = [letterOf(seat), seat === felt.me];
    /** @type {(name: string, kind: string) => import("../../board/cards.js").Spot} */
    const spot = (name, kind) =>
      felt.spot(own ? name : letter + name, own ? `${kind} kt-sorted` : kind, own);
    this.felt = felt;
    this.seat = seat;
    this.own = own;
    /** How a move names this player. */
    this.target = own ? "self" : letter;
    this.piles = range(4).map((pile) => spot(`t${pile + 1}`, "ts-pile"));
    this.backs = felt.spot(`${letter}hand`, "ts-backs", false);
    this.waiting = felt.spot(`${letter}waiting`, "ts-waiting", false);
    this.aim = felt.action(`aim-${this.target}`);
    this.aim.el.classList.add("ts-aim");
    const open = own || felt.scene.mode === "replay";
    this.hand = open ? new Hand((card) => spot(`h${card}`, "ts-equal"), own) : null;
    const row = [...(open ? [] : [this.backs]), ...this.piles].map((one) => one.el);
    felt.seats[seat].el.append(el("div", "kt-row", ...row), this.waiting.el, this.aim.el);
    if (this.hand) (own ? felt.table : felt.seats[seat].el).append(this.hand.el);
  }

  /** @param {string | null} card Where such a card of the hand is. */
  inHand(card) {
    return this.hand?.spots[card ?? ""] ?? this.backs;
  }

  draw() {
    const { felt, own } = this;
    const { t } = felt;
    const { piles, hand, hand_size, tapped_out } = felt.scene.screen.places[this.seat];
    const [name, whose] = [felt.nameOf(this.seat), own ? "own" : "theirs"];
    felt.showPlate(this.seat);

    for (const [index, { height, top }] of piles.entries()) {
      const values = { name, place: index + 1, count: height, card: felt.cardName(top) };
      const label = `${t(`pile.${whose}`, values)} ${t(height ? "pile" : "board.empty", values)}`;
      const faces = range(height).map((layer) => (layer === height - 1 ? top : null));
      const playable = own && height > 0;
      this.piles[index].show(
        faces,
        playable ? this.offer(label, top, { pile: index + 1 }) : { label },
      );
    }

    const label = t("hand.hidden", { name, count: hand_size });
    this.backs.show(Array(Math.min(hand_size, 3)).fill(null), { label, badge: hand_size });
    const narrow = own ? felt.shape === "tall" : felt.shape !== "wide";
    this.hand?.show(hand ?? [], narrow, (card, count) => {
      const label = t(`hand.${whose}`, { name, count, card: felt.cardName(card) });
      const offer = own ? this.offer(label, card, { held: count }) : { label };
      if (count > 1) offer.badge = offer.chosen ? `${offer.chosen}/${count}` : `×${count}`;
      return offer;
    });

    this.waiting.show(tapped_out ? ["out"] : [], { label: t("waiting", { name }) });
    mark(this.waiting.el, { "aria-hidden": !tapped_out });
    const move = felt.aims() && felt.chosenMove(this.target);
    this.aim.offer(
      !!move &&
        felt.can(move) && {
          icon: "lay",
          label: t(own ? "aim.self" : "aim", { name }),
          glow: "target",
          tap: () => felt.send(move),
        },
    );
  }

  /**
   * @param {string} label
   * @param {string | null} card
   * @param {Source} from
   * @returns {Offer}
   */
  offer(label, card, from) {
    const { felt } = this;
    const chosen = share(felt.chosen, card, from);
    const playable = felt.legal.some((move) => share(move, card, from));
    const most = playable ? felt.most(card) : undefined;
    if (chosen > 1) label += `, ${felt.t("chosen", { count: chosen })}`;
    if (playable) label += `, ${felt.t("board.playable")}`;
    return {
      label,
      chosen,
      glow: (felt.chosen ? felt.chosen.card === card && !!most : playable) && "can",
      tap() {
        felt.chosen = afterTap(felt.chosen, card, from);
      },
      // One sweep of the finger takes all equal cards along, unless some were chosen by hand.
      grab() {
        if (!chosen) felt.chosen = most ?? afterTap(null, card, from);
      },
    };
  }
}
