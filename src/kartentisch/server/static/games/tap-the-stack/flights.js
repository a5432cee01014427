/** What each event of Tap the Stack does to the cards on the table. */

import { range } from "../../board/dom.js";
import { parse } from "./choice.js";

/** @typedef {import("./felt.js").Diner} Diner */
/** @typedef {import("../../board/cards.js").Spot} Spot */

const STAGGER = 70;

/**
 * @param {Diner} felt
 * @param {import("../../board/contract.js").GameEvent} event
 */
export function follow(felt, { kind, seat = 0, move, place = 0, card, cards = [] }) {
  const { motion, stack, kitchen } = felt;
  if (kind === "deal") {
    felt.sound("shuffle");
    motion.deal(
      stack,
      felt.places.flatMap(({ piles }) => piles),
    );
  } else if (move) {
    followMove(felt, seat, move.split(" "));
  } else if (kind === "flip") {
    felt.sound("flip");
    motion.carry(felt.places[seat].piles[place - 1], stack, { face: card });
    motion.wait(850);
  } else if (kind === "clear") {
    felt.sound("good");
    felt.shout(felt.t("tap"));
    motion.wait(350);
    sweep(felt, stack, () => kitchen);
  } else if (kind === "pickup") {
    felt.sound("shuffle");
    const taker = felt.places[seat];
    // A few of the covered cards fly too, so that a big stack looks like one.
    const covered = cards.slice(0, Math.max(0, cards.length - stack.cards.length)).slice(0, 6);
    for (const face of covered) motion.carry(stack, taker.inHand(face), { fresh: true });
    sweep(felt, stack, (face) => taker.inHand(face));
  }
}

/**
 * @param {Diner} felt
 * @param {Spot} from
 * @param {(face: string | null) => Spot} destination
 */
function sweep({ motion }, from, destination) {
  const cards = [...from.cards];
  cards.forEach((card, index) => {
    motion.carry(from, destination(card.face), { card, delay: index * STAGGER });
  });
  motion.wait(420 + cards.length * STAGGER);
}

/**
 * @param {Diner} felt
 * @param {number} seat
 * @param {string[]} words
 */
function followMove(felt, seat, words) {
  const { motion, stack, kitchen } = felt;
  const { verb, card, hand: fromHand, piles, to } = parse(words, stack.cards.at(-1)?.face);
  const { backs, waiting, piles: table } = felt.places[seat];
  if (verb === "flip") return;
  const given = typeof to === "number" ? felt.places[to].waiting : null;
  const target = given ?? (to === "self" || verb === "cancel" ? waiting : stack);
  const sources = [
    ...range(fromHand).map(() => felt.places[seat].inHand(card)),
    ...piles.map((pile) => table[pile - 1]),
  ];
  if (verb === "aim") sources.push(stack);
  sources.forEach((source, index) => {
    motion.carry(source, target, { face: card, fresh: source === backs, delay: index * STAGGER });
  });
  if (sources.length) {
    felt.sound("card");
    motion.wait(420 + sources.length * STAGGER);
  }
  if (target === waiting || verb === "skip") {
    motion.wait(250);
    sweep(felt, waiting, () => kitchen);
  }
}
