/**
 * Cards in flight. A board first plans what the new events do to the cards, which reads the page
 * but leaves it alone. Then it draws the present, and `run` flies each card in from where it was.
 * So the page is right at once, whatever is still in the air.
 */

import { Card, FLIP_MS } from "./cards.js";
import { mark } from "./dom.js";

/** @typedef {import("./cards.js").Spot} Spot */
/** @typedef {import("./cards.js").Face} Face */
/** @typedef {{to: Spot, begin: number, end: number, bow: number}} Leg */

const TRIP_MS = 420;
const SLACK_MS = 30;
// A backlog, as after a sleep, is shown rather than played.
const LONGEST_MS = 10_000;

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Motion {
  /** When the next step begins, in milliseconds. */
  clock = 0;
  /** @type {Map<Card, {start: DOMRect, legs: Leg[], height: number}>} */
  trips = new Map();
  /** @type {[Card, Face, number][]} */
  turns = [];
  /** @type {[Card, Spot][]} */
  retired = [];
  /** @type {[() => void, number][]} */
  cues = [];
  /** @type {Set<Spot>} The spots that keep a ring, to show where the last move went. */
  ringed = new Set();
  steps = 0;
  /** When the last card now in the air comes down, by `performance.now()`. */
  restsAt = 0;

  /** @param {import("./cards.js").Art} art */
  constructor(art) {
    this.art = art;
  }

  /**
   * Plans a card's way from one spot to another, starting now. `wait` lets it arrive.
   * @param {Spot} from
   * @param {Spot} to
   * @param {{face?: Face, card?: Card, fresh?: boolean, ms?: number, bow?: number, delay?: number}} how
   *   The `face` it arrives with. It is the top `card`, unless a `fresh` one comes out of a pile.
   */
  carry(from, to, { face, card, fresh = false, ms = TRIP_MS, bow = 0.08, delay = 0 } = {}) {
    const moved = card ?? (fresh ? undefined : from.cards.at(-1)) ?? new Card(this.art, null);
    from.cards = from.cards.filter((other) => other !== moved);
    to.cards.push(moved);
    const trip = this.trips.get(moved) ?? {
      start: (moved.el.isConnected ? moved : from).el.getBoundingClientRect(),
      legs: [],
      height: 0,
    };
    const begin = Math.max(this.clock + delay, trip.legs.at(-1)?.end ?? 0);
    trip.legs.push({ to, begin, end: begin + ms, bow });
    trip.height = ++this.steps;
    this.trips.set(moved, trip);
    if (face !== undefined && face !== moved.face)
      this.turn(moved, face, begin + Math.max(0, ms - FLIP_MS) / 2);
    return moved;
  }

  /**
   * @param {Card} card
   * @param {Face} face
   */
  turn(card, face, at = Math.max(0, this.clock - FLIP_MS)) {
    card.face = face;
    this.turns.push([card, face, at]);
  }

  wait(ms = TRIP_MS) {
    this.clock += ms;
  }

  /** @param {() => void} effect Happens when the flight has got this far. */
  cue(effect) {
    this.cues.push([effect, this.clock]);
  }

  /**
   * Clears spots for a deal, and sends each its cards, one spot after the other.
   * @param {Spot} from
   * @param {Spot[]} spots
   */
  deal(from, spots) {
    const gap = Math.min(70, 700 / spots.length);
    spots.forEach((spot, index) => {
      for (const card of spot.cards.splice(0)) card.el.remove();
      this.carry(from, spot, { fresh: true, ms: 320, delay: index * gap });
    });
    this.ring();
    this.wait(spots.length * gap + 320 + FLIP_MS);
  }

  /** @param {...Spot} spots */
  ring(...spots) {
    for (const spot of this.ringed) mark(spot.el, { "data-moved": false });
    this.ringed = new Set(spots);
  }

  /**
   * A card that is no longer shown stays until what covers it has landed.
   * @param {Card} card
   * @param {Spot} spot
   */
  retire(card, spot) {
    card.el.classList.remove("chosen");
    if (card.el.parentNode !== spot.el) spot.el.prepend(card.el);
    this.retired.push([card, spot]);
  }

  /**
   * Starts what was planned.
   * @param {boolean} visibly
   * @returns {number} Milliseconds until all cards rest.
   */
  run(visibly) {
    const trips = [...this.trips];
    const total = Math.max(
      this.clock,
      ...trips.map(([, { legs }]) => legs[legs.length - 1].end),
      ...this.turns.map(([, , at]) => at + FLIP_MS),
    );
    const shown = visibly && total < LONGEST_MS && !calm() && !document.hidden;
    for (const [card, face, at] of this.turns) card.paint(face, shown ? at : null);
    for (const spot of this.ringed) mark(spot.el, { "data-moved": true });
    for (const [card, { legs }] of trips) {
      for (const earlier of card.el.getAnimations()) earlier.cancel();
      card.el.style.translate = "";
      card.el.classList.remove("dragged", "chosen");
      const last = legs[legs.length - 1].to;
      if (card.el.parentNode !== last.el) last.el.insertBefore(card.el, last.badge);
    }
    if (shown) {
      const flights = trips.map(
        ([card, trip]) => /** @type {const} */ ([card, keyframes(card, trip)]),
      );
      for (const [card, [frames, duration]] of flights) card.el.animate(frames, { duration });
    }
    for (const [card, spot] of this.retired) {
      const needed = shown && trips.some(([, { legs }]) => legs.some((leg) => leg.to === spot));
      if (needed) setTimeout(() => card.el.remove(), total);
      else card.el.remove();
    }
    if (total < LONGEST_MS)
      for (const [effect, at] of this.cues) setTimeout(effect, shown ? at : 0);
    Object.assign(this, { clock: 0, steps: 0, trips: new Map(), turns: [], retired: [], cues: [] });
    const now = performance.now();
    if (shown && total) this.restsAt = Math.max(this.restsAt, now + total + SLACK_MS);
    return Math.max(0, this.restsAt - now);
  }
}

/**
 * @param {Card} card
 * @param {{start: DOMRect, legs: Leg[], height: number}} trip
 * @returns {[Keyframe[], number]}
 */
function keyframes(card, { start, legs, height }) {
  const home = card.el.getBoundingClientRect();
  const duration = legs[legs.length - 1].end;
  /** @type {(rect: DOMRect) => number[]} */
  const pose = (rect) => [
    rect.x + rect.width / 2 - home.x - home.width / 2,
    rect.y + rect.height / 2 - home.y - home.height / 2,
    Math.min(rect.width / home.width, rect.height / home.height) || 1,
  ];
  /** @type {(pose: number[], at: number, easing?: string) => Keyframe} */
  const frame = ([x, y, scale], at, easing = "linear") => ({
    transform: `translate(${x}px, ${y}px) scale(${scale})`,
    zIndex: 10 + height,
    offset: at / duration,
    easing,
  });
  let here = pose(start);
  const frames = [frame(here, 0)];
  for (const leg of legs) {
    const there = leg === legs.at(-1) ? [0, 0, 1] : pose(leg.to.el.getBoundingClientRect());
    const [dx, dy] = [there[0] - here[0], there[1] - here[1]];
    // Bowing to one side keeps two cards that change places apart.
    const summit = [
      here[0] + dx / 2 - dy * leg.bow,
      here[1] + dy / 2 + dx * leg.bow,
      (here[2] + there[2]) * (0.52 + leg.bow / 2),
    ];
    frames.push(
      frame(here, leg.begin, "ease-in"),
      frame(summit, (leg.begin + leg.end) / 2, "ease-out"),
      frame(there, leg.end),
    );
    here = there;
  }
  return [frames, duration];
}
