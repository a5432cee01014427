/** Between the cards that a player has chosen and a move's notation. */

import { seatIn } from "../../board/narration.js";

/**
 * Equal cards: so many from the `hand`, and the tops of these table `piles`, counted from 1.
 * @typedef {{card: string | null, hand: number, piles: number[]}} Choice `card` is null if face down.
 */

/** @typedef {{pile: number} | {held: number}} Source A table pile, or so many equal hand cards. */

/** @type {Record<string, string>} */
const SPECIALS = { tapin: "in", cancel: "in", tapout: "out", aim: "out" };

/** @param {Choice} choice */
export const size = ({ hand, piles }) => hand + piles.length;

/**
 * How many cards of one source are part of a choice.
 * @param {Choice | null} choice
 * @param {string | null} card
 * @param {Source} from
 */
export function share(choice, card, from) {
  if (choice?.card !== card) return 0;
  return "pile" in from ? Number(choice.piles.includes(from.pile)) : choice.hand;
}

/**
 * @param {string[]} words
 * @param {string | null} top The stack's top card, which an `add` does not name.
 * @returns {Choice & {verb: string, to?: number | "self"}}
 */
export function parse([verb, ...words], top = null) {
  const hand = words.find((word) => word[0] === "h");
  const to = words.find((word) => /^([A-F]|self)$/.test(word));
  return {
    verb,
    card: verb === "play" ? words[0] : verb === "add" ? top : (SPECIALS[verb] ?? null),
    hand: hand ? Number(hand.slice(1) || 1) : 0,
    piles: words.filter((word) => word[0] === "t").map((word) => Number(word[1])),
    to: to === undefined || to === "self" ? to : seatIn(to),
  };
}

/**
 * The move that laying `choice` would be, legal or not.
 * @param {Choice} choice
 * @param {string} step
 * @param {string | undefined} top
 * @param {string} to Who gets a Tap Out.
 */
export function notation({ card, hand, piles }, step, top, to = "self") {
  const table = piles.toSorted().map((pile) => `t${pile}`);
  const source = table[0] ?? "h";
  if (card === null) return `flip ${source}`;
  if (card === "in") return `${step === "tapped_out" ? "cancel" : "tapin"} ${source}`;
  if (card === "out") return `tapout ${source} ${to}`;
  const verb = step === "add" && card === top ? "add" : `play ${card}`;
  return [verb, ...(hand ? [`h${hand}`] : []), ...table].join(" ");
}

/**
 * What is chosen after a tap. Each tap on equal cards in the hand adds one, until it starts over.
 * @param {Choice | null} before
 * @param {string | null} card
 * @param {Source} from
 * @returns {Choice | null}
 */
export function afterTap(before, card, from) {
  const same = before?.card === card ? before : null;
  const several = /\d/.test(card ?? "");
  const { hand = 0, piles = [] } = (several && same) || {};
  const after = { card, hand, piles };
  if ("held" in from) after.hand = ((same?.hand ?? 0) + 1) % (several ? from.held + 1 : 2);
  else
    after.piles = same?.piles.includes(from.pile)
      ? piles.filter((pile) => pile !== from.pile)
      : [...piles, from.pile];
  return size(after) ? after : null;
}
