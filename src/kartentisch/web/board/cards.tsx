/**
 * Live cards. A card stays the same element as it moves from spot to spot, which Preact cannot
 * express. So Preact draws the spots, and this file and `motion.ts` put the cards into them.
 */

import { render } from "preact";
import type { Art, Face } from "./contract.ts";
import { CardFace } from "./face.tsx";

export const FLIP_MS = 280;

/** A card that lies face down knows nothing but that. */
export class Card {
  readonly element = document.createElement("span");
  /** The faces on show: two while it turns over. */
  #faces: { key: number; face: Face }[] = [];
  #paintings = 0;
  #flight?: Animation;

  constructor(
    readonly art: Art,
    public face: Face,
  ) {
    this.element.className = "kt-card";
    this.paint(face, null);
  }

  /** `delay` is when to turn it over, or null to change it unseen. */
  paint(face: Face, delay: number | null) {
    const [old, fresh] = [this.#faces.at(-1), { key: ++this.#paintings, face }];
    const before = this.element.lastElementChild;
    if (delay === null || !before) return this.#show([fresh]);
    this.#show([...this.#faces, fresh]);
    const half = FLIP_MS / 2;
    const edgeOn = { transform: "scale(0, 1.12)" };
    before.animate([{}, edgeOn], { delay, duration: half, fill: "forwards", easing: "ease-in" });
    this.element.lastElementChild?.animate([edgeOn, {}], {
      delay: delay + half,
      duration: half,
      fill: "backwards",
      easing: "ease-out",
    });
    setTimeout(() => this.#show(this.#faces.filter((other) => other !== old)), delay + FLIP_MS);
  }

  /** The `height` is no part of the frames, or the main thread would have to draw each of them. */
  fly(frames: Keyframe[], duration: number, height: number) {
    this.land();
    this.element.style.zIndex = String(height);
    this.#flight = this.element.animate(frames, duration);
    this.#flight.onfinish = () => this.land();
  }

  land() {
    this.#flight?.cancel();
    this.#flight = undefined;
    this.element.style.zIndex = "";
  }

  /** Lets it follow a finger, by so many pixels; without them it goes back. */
  drag(by?: [x: number, y: number]) {
    this.element.classList.toggle("dragged", !!by);
    this.element.style.transform = by ? `translate(${by[0]}px, ${by[1]}px)` : "";
  }

  get isChosen() {
    return this.element.classList.contains("chosen");
  }

  set isChosen(chosen: boolean) {
    this.element.classList.toggle("chosen", chosen);
  }

  #show(faces: { key: number; face: Face }[]) {
    this.#faces = faces;
    const pictures = faces.map(({ key, face }) => (
      <CardFace key={key} art={this.art} face={face} />
    ));
    render(pictures, this.element);
  }
}

/** A place for cards: a slot, a pile, or equal cards in a hand. */
export class Spot {
  /** From the bottom up. */
  cards: Card[] = [];
  /** The cards go before it. It is null while the spot is not drawn. */
  badge: HTMLElement | null = null;

  /** The `name` tells it from the board's other controls. It never depends on a hidden card. */
  constructor(readonly name: string) {}

  get top() {
    return this.cards.at(-1);
  }

  get rect() {
    return this.badge?.parentElement?.getBoundingClientRect() ?? new DOMRect();
  }

  holds(card: Card) {
    return !!this.badge && card.element.parentNode === this.badge.parentNode;
  }

  /** Puts a card's element here, unless it is here: below the card `under`, or else on top. */
  take(card: Card, under?: Card) {
    if (!this.holds(card)) (under?.element ?? this.badge)?.before(card.element);
  }

  /** Puts a card's element here, at the very bottom. */
  takeBeneath(card: Card) {
    if (!this.holds(card)) this.badge?.parentElement?.prepend(card.element);
  }
}
