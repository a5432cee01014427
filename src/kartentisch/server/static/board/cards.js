/** Cards, and the spots on the table where they lie. */

import { el, fill, icon, mark } from "./dom.js";

/** @typedef {string | null} Face A card's name, or null for its back. */
/** @typedef {(face: Face) => string} Art A face as SVG markup, 100 by 140. */

export const FLIP_MS = 280;

/** @type {Map<string, string>} */
const addresses = new Map();

/**
 * A face is an image, because a table full of inline drawings makes every tap slow to draw.
 * @type {(art: Art, face: Face) => HTMLElement}
 */
export function drawFace(art, face) {
  const markup = art(face);
  if (!addresses.has(markup)) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">${markup}</svg>`;
    addresses.set(markup, `data:image/svg+xml,${encodeURIComponent(svg)}`);
  }
  return mark(el("img", "kt-face"), {
    src: addresses.get(markup),
    alt: "",
    decoding: "sync",
    draggable: "false",
    "data-card": face ?? undefined,
  });
}

/** A card that lies face down knows nothing but that. */
export class Card {
  /**
   * @param {Art} art
   * @param {Face} face
   */
  constructor(art, face) {
    this.art = art;
    this.face = face;
    this.el = el("span", "kt-card", drawFace(art, face));
  }

  /**
   * @param {Face} face
   * @param {number | null} delay When to turn it over, or null to change it unseen.
   */
  paint(face, delay) {
    const [before, after] = [this.el.lastElementChild, drawFace(this.art, face)];
    if (delay === null || !before) return this.el.replaceChildren(after);
    const half = FLIP_MS / 2;
    const edgeOn = { transform: "scale(0, 1.12)" };
    this.el.append(after);
    after.animate([edgeOn, {}], {
      delay: delay + half,
      duration: half,
      fill: "backwards",
      easing: "ease-out",
    });
    before.animate([{}, edgeOn], { delay, duration: half, fill: "forwards", easing: "ease-in" });
    setTimeout(() => before.remove(), delay + FLIP_MS);
  }
}

/**
 * How a spot or a button presents itself just now.
 * @typedef {object} Offer
 * @property {string} label All that it shows, for a screen reader.
 * @property {() => void} [tap] Also what dropping a card on it does.
 * @property {() => void} [grab] Chooses what a drag from here carries.
 * @property {"can" | "target" | false} [glow] A card that can be played, or a place for the chosen one.
 * @property {number} [chosen] How many of its cards are chosen, from the top.
 * @property {number | string} [badge]
 */

/** Something to tap. */
export class Control {
  /** @type {Offer} */
  offered = { label: "" };

  /**
   * @param {string} name Tells it from the table's other controls. It never depends on a hidden card.
   * @param {HTMLElement} element
   */
  constructor(name, element) {
    this.el = element;
    element.dataset.spot = name;
  }
}

/** A button with a pictogram and a word, hidden while there is nothing to offer. */
export class Action extends Control {
  /** @param {string} name */
  constructor(name) {
    super(name, el("button", "kt-action"));
    this.el.hidden = true;
  }

  /** @param {false | Offer & {icon: import("./ink.js").Pictogram, pressed?: boolean}} offer */
  offer(offer) {
    this.el.hidden = !offer;
    this.offered = offer || { label: "" };
    if (!offer) return;
    fill(this.el, [offer.icon, offer.label], () => [icon(offer.icon), el("span", "", offer.label)]);
    mark(this.el, { "data-glow": offer.glow, "aria-pressed": offer.pressed?.toString() });
  }
}

/** A place for cards: a slot, a pile, or equal cards in a hand. */
export class Spot extends Control {
  /** @type {Card[]} From the bottom up. */
  cards = [];
  badge = el("span", "kt-badge");

  /**
   * @param {string} name
   * @param {string} className
   * @param {boolean} tappable
   * @param {import("./motion.js").Motion} motion
   */
  constructor(name, className, tappable, motion) {
    super(name, el(tappable ? "button" : "div", `kt-spot ${className}`));
    this.tappable = tappable;
    this.motion = motion;
    mark(this.el, { role: !tappable && "img" });
    this.el.append(mark(this.badge, { "aria-hidden": true }));
  }

  /**
   * Shows `faces`, reusing the cards that lie here or are on their way.
   * @param {Face[]} faces From the bottom up.
   * @param {Offer} offer
   */
  show(faces, offer) {
    const { motion } = this;
    for (const card of this.cards.splice(0, Math.max(0, this.cards.length - faces.length)))
      motion.retire(card, this);
    while (this.cards.length < faces.length)
      this.cards.unshift(new Card(motion.art, faces[faces.length - this.cards.length - 1]));
    this.cards.forEach((card, index) => {
      if (card.face !== faces[index]) motion.turn(card, faces[index]);
      if (card.el.parentNode !== this.el) this.el.insertBefore(card.el, this.above(index));
      card.el.style.setProperty("--index", String(index));
      card.el.classList.toggle("chosen", index >= faces.length - (offer.chosen ?? 0));
    });
    this.el.style.setProperty("--count", String(faces.length));
    this.offered = offer;
    fill(this.badge, offer.badge ?? "", () =>
      offer.badge === undefined ? [] : [String(offer.badge)],
    );
    mark(this.el, {
      "aria-label": offer.label,
      "data-glow": offer.glow,
      "data-grab": !!offer.grab,
    });
    if (!this.tappable) return;
    mark(this.el, {
      "aria-pressed": offer.chosen === undefined ? undefined : String(offer.chosen > 0),
      "aria-disabled": !offer.tap,
    });
  }

  /** @param {number} index */
  above(index) {
    return (
      this.cards.slice(index + 1).find((card) => card.el.parentNode === this.el)?.el ?? this.badge
    );
  }
}
