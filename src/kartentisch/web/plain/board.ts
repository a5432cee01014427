/** What a player has chosen on the plain board, and what it asks. It knows no game's rules. */

import { Board } from "../board/board.ts";
import type { Spot } from "../board/cards.tsx";
import type { Prompt } from "../board/prompt.ts";
import type { Move } from "../net/moves.ts";
import type { Heap, PlainScreen } from "../net/protocol.ts";
import { bySuitAndRank } from "./deck.ts";

export interface PlainMove {
  verb: string;
  card: string | null;
  choice: string | null;
}

/** One card that lies in sight. */
export interface Lying {
  spot: Spot;
  card: string;
}

export const buttonOf = ({ notation }: Move<PlainMove>) => `move:${notation}`;

export class PlainBoard extends Board<PlainScreen, PlainMove, Lying> {
  /** Of a pile, or of hidden cards. */
  spotOf({ place, seat }: Heap) {
    return this.spot(`${place}${seat ?? ""}`);
  }

  isFanned(heap: Heap) {
    return heap.spread && heap.cards.length === heap.count;
  }

  /** A card keeps its spot while its neighbours come and go. */
  inSight(heap: Heap): Lying[] {
    const whole = this.spotOf(heap);
    if (!this.isFanned(heap)) return heap.cards.map((card) => ({ spot: whole, card }));
    // A seat's cards are sorted, but in the middle their order may matter.
    const cards = heap.seat === null ? heap.cards : [...heap.cards].sort(bySuitAndRank);
    return cards.map((card, at) => {
      const copy = cards.slice(0, at).filter((other) => other === card).length;
      return { spot: this.spot(`${whole.name}:${card}:${copy}`), card };
    });
  }

  /** One's own come first, so that a hint points there. */
  get #reachable() {
    const heaps = [...this.screen.heaps];
    heaps.sort((a, b) => Number(b.seat === this.me) - Number(a.seat === this.me));
    return heaps.flatMap((heap) => this.inSight(heap));
  }

  movesWith(card: string) {
    return this.legal.filter((move) => move.card === card);
  }

  /** The chosen card's moves if it has any, or else those that no card in sight leads to. */
  get buttons() {
    const own = this.choice ? this.movesWith(this.choice.card) : [];
    if (own.length) return own;
    const cards = this.#reachable.map(({ card }) => card);
    return this.legal.filter(({ card }) => !card || !cards.includes(card));
  }

  override willShow() {
    const spot = this.choice?.spot;
    const isThere = ({ spot: other, card }: Lying) => other === spot && card === this.choice?.card;
    if (spot && !this.#reachable.some(isThere)) this.choose(null);
  }

  override describe(): Prompt {
    if (!this.legal.length) return super.describe();
    const { t, choice } = this;
    const buttons = this.buttons.map(buttonOf);
    const playable = this.#reachable.filter(({ card }) => this.movesWith(card).length);
    const choices = [...playable.map(({ spot }) => spot.name), ...buttons];
    // Whether a card can be played is the hand's secret.
    const toAll = t("board.your_turn");
    if (choice && this.movesWith(choice.card).length)
      return { icon: "lay", text: t("plain.button"), toAll, choices: buttons };
    if (choice) return { icon: "stop", text: t("plain.no_fit"), toAll, choices };
    if (playable.length)
      return { icon: "card", text: `${toAll} ${t("plain.choose")}`, toAll, choices };
    return { icon: "next", text: toAll, toAll, choices };
  }

  override route(move: Move<PlainMove>) {
    const lying = this.#reachable.find(({ card }) => card === move.card);
    if (this.buttons.includes(move) || !(lying || this.choice)) return [buttonOf(move)];
    return [(lying ?? (this.choice as Lying)).spot.name, buttonOf(move)];
  }
}
