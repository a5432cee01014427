/**
 * Cards in flight. A board first plans what the new events do to the cards, which reads the page
 * but leaves it alone. Then it draws the present, and `run` flies each card in from where it was.
 * So the page is right at once, whatever is still in the air.
 */

import { Card, FLIP_MS, type Spot } from "./cards.tsx";
import type { Art, Face } from "./contract.ts";

interface Trip {
  start: DOMRect;
  legs: { to: Spot; begin: number; end: number; bow: number }[];
  height: number;
}

interface Flight {
  /** The face that it arrives with. */
  face?: Face;
  /** By default the top one. */
  card?: Card;
  /** It comes out of a pile, whose top card stays. */
  fresh?: boolean;
  ms?: number;
  bow?: number;
  delay?: number;
}

const TRIP_MS = 420;
const SLACK_MS = 30;
// A backlog, as after a sleep, is shown rather than played.
const LONGEST_MS = 10_000;

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Motion {
  /** When the next step begins, in milliseconds. */
  clock = 0;
  /** The spots that keep a ring, to show where the last move went. */
  ringed: Spot[] = [];
  #trips = new Map<Card, Trip>();
  #turns: [Card, Face, number][] = [];
  #retired: [Card, Spot][] = [];
  #cues: [() => void, number][] = [];
  #steps = 0;
  /** When the last card now in the air comes down, by `performance.now()`. */
  #restsAt = 0;

  constructor(readonly art: Art) {}

  /** Plans a card's way from one spot to another, starting now. `wait` lets it arrive. */
  carry(from: Spot, to: Spot, flight: Flight = {}) {
    const { face, fresh = false, ms = TRIP_MS, bow = 0.08, delay = 0 } = flight;
    const card = flight.card ?? (fresh ? undefined : from.top) ?? new Card(this.art, null);
    from.cards = from.cards.filter((other) => other !== card);
    to.cards.push(card);
    const trip = this.#trips.get(card) ?? {
      start: card.element.isConnected ? card.element.getBoundingClientRect() : from.rect,
      legs: [],
      height: 0,
    };
    const begin = Math.max(this.clock + delay, trip.legs.at(-1)?.end ?? 0);
    trip.legs.push({ to, begin, end: begin + ms, bow });
    trip.height = ++this.#steps;
    this.#trips.set(card, trip);
    if (face !== undefined && face !== card.face) {
      this.turn(card, face, begin + Math.max(0, ms - FLIP_MS) / 2);
    }
  }

  turn(card: Card, face: Face, at = Math.max(0, this.clock - FLIP_MS)) {
    card.face = face;
    this.#turns.push([card, face, at]);
  }

  /** Lifts a spot's card for a moment, as for a peek. */
  lift(spot: Spot) {
    const lifted = { transform: "translateY(-18%) rotate(-12deg) scale(1.15)" };
    this.cue(() => calm() || spot.top?.fly([{}, lifted, lifted, {}], 1100, 5));
  }

  wait(ms = TRIP_MS) {
    this.clock += ms;
  }

  /** The `effect` happens when the flight has got this far. */
  cue(effect: () => void) {
    this.#cues.push([effect, this.clock]);
  }

  /** Clears spots for a deal, and sends each its cards, one spot after the other. */
  deal(from: Spot, spots: Spot[]) {
    const gap = Math.min(70, 700 / spots.length);
    spots.forEach((spot, index) => {
      for (const card of spot.cards.splice(0)) card.element.remove();
      this.carry(from, spot, { fresh: true, ms: 320, delay: index * gap });
    });
    this.ring();
    this.wait(spots.length * gap + 320 + FLIP_MS);
  }

  ring(...spots: Spot[]) {
    this.ringed = spots;
  }

  /** Makes a spot show `faces`, bottom first, reusing the cards that lie there or are on their way. */
  settle(spot: Spot, faces: Face[], chosen: number) {
    const { cards } = spot;
    // A card that is no longer shown stays until what covers it has landed.
    for (const card of cards.splice(0, Math.max(0, cards.length - faces.length))) {
      card.isChosen = false;
      spot.takeBeneath(card);
      this.#retired.push([card, spot]);
    }
    while (cards.length < faces.length) {
      cards.unshift(new Card(this.art, faces[faces.length - cards.length - 1]));
    }
    cards.forEach((card, index) => {
      if (card.face !== faces[index]) this.turn(card, faces[index]);
      spot.take(
        card,
        cards.slice(index + 1).find((above) => spot.holds(above)),
      );
      card.element.style.setProperty("--index", String(index));
      card.isChosen = index >= faces.length - chosen;
    });
  }

  /** Starts what was planned. Returns the milliseconds until all cards rest. */
  run(visibly: boolean) {
    const trips = [...this.#trips];
    const total = Math.max(
      this.clock,
      ...trips.map(([, { legs }]) => legs[legs.length - 1].end),
      ...this.#turns.map(([, , at]) => at + FLIP_MS),
    );
    const shown = visibly && total < LONGEST_MS && !calm() && !document.hidden;
    for (const [card, face, at] of this.#turns) card.paint(face, shown ? at : null);
    for (const [card, { legs }] of trips) {
      card.land();
      card.drag();
      card.isChosen = false;
      legs[legs.length - 1].to.take(card);
    }
    if (shown) {
      // All are measured before the first one moves, so that the page is laid out once.
      const flights = trips.map(
        ([card, trip]) => [card, ...keyframes(card, trip), 10 + trip.height] as const,
      );
      for (const [card, frames, duration, height] of flights) card.fly(frames, duration, height);
    }
    for (const [card, spot] of this.#retired) {
      const needed = shown && trips.some(([, { legs }]) => legs.some((leg) => leg.to === spot));
      if (needed) setTimeout(() => card.element.remove(), total);
      else card.element.remove();
    }
    if (total < LONGEST_MS) {
      for (const [effect, at] of this.#cues) setTimeout(effect, shown ? at : 0);
    }
    this.#trips.clear();
    this.clock = this.#steps = this.#turns.length = this.#retired.length = this.#cues.length = 0;
    const now = performance.now();
    if (shown && total) this.#restsAt = Math.max(this.#restsAt, now + total + SLACK_MS);
    return Math.max(0, this.#restsAt - now);
  }
}

function keyframes(card: Card, { start, legs }: Trip): [Keyframe[], number] {
  const home = card.element.getBoundingClientRect();
  const duration = legs[legs.length - 1].end;
  const pose = (rect: DOMRect) => [
    rect.x + rect.width / 2 - home.x - home.width / 2,
    rect.y + rect.height / 2 - home.y - home.height / 2,
    Math.min(rect.width / home.width, rect.height / home.height) || 1,
  ];
  const frame = ([x, y, scale]: number[], at: number, easing = "linear") => ({
    transform: `translate(${x}px, ${y}px) scale(${scale})`,
    offset: at / duration,
    easing,
  });
  let here = pose(start);
  const frames = [frame(here, 0)];
  for (const leg of legs) {
    const there = leg === legs.at(-1) ? [0, 0, 1] : pose(leg.to.rect);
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
