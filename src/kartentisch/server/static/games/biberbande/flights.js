/** What each event of Biberbande does to the cards on the table. */

import { FLIP_MS } from "../../board/cards.js";
import { calm } from "../../board/motion.js";
import { seatIn } from "../../board/narration.js";

// Slow, and in a wide curve, so that a child can follow both cards.
const SWAP = { ms: 1200, bow: 0.22 };

/**
 * @param {import("./felt.js").River} felt
 * @param {import("../../board/contract.js").GameEvent} event
 */
export function follow(felt, { kind, seat, move, place = 0, card, cards = [] }) {
  const { motion, slots, drawPile, discards, held } = felt;
  const row = slots[seat ?? 0];
  if (kind === "deal") {
    felt.sound("shuffle");
    motion.deal(drawPile, [...slots.flat(), discards]);
  } else if (move) {
    followMove(felt, row, move.split(" "));
  } else if (kind === "draw") {
    felt.sound("card");
    motion.carry(drawPile, held, { ms: 320 });
    motion.wait(320);
  } else if (kind === "discard") {
    const from = seat === undefined ? drawPile : place ? row[place - 1] : held;
    felt.sound("flip");
    motion.carry(from, discards, { face: card, card: from.cards[0], fresh: from === drawPile });
    motion.wait(felt.counting ? 180 : 480);
  } else if (kind === "reshuffle") {
    felt.sound("shuffle");
    for (const delay of [0, 80, 160, 240])
      motion.carry(discards, drawPile, { fresh: true, delay, bow: 0.4 });
    motion.wait(660);
  } else if (kind === "reveal") {
    felt.counting = true;
    felt.sound("flip");
    row.forEach(({ cards: [hidden] }, slot) => {
      if (hidden && hidden.face !== cards[slot])
        motion.turn(hidden, cards[slot], motion.clock + slot * 50);
    });
    motion.wait(FLIP_MS);
  } else if (kind === "replace") {
    motion.carry(drawPile, row[place - 1], { face: card, fresh: true });
    motion.wait(200);
  } else if (kind === "round_end") {
    felt.counting = false;
    motion.wait(800);
  }
}

/**
 * @param {import("./felt.js").River} felt
 * @param {import("../../board/cards.js").Spot[]} row The mover's.
 * @param {string[]} words
 */
function followMove(felt, row, [verb, slot, theirs]) {
  const { motion, held } = felt;
  const own = row[Number(slot) - 1];
  const [special] = held.cards;
  if (["peek", "swap", "twice"].includes(verb) && special?.face === null) {
    motion.turn(special, verb, motion.clock);
    motion.wait(FLIP_MS * 2);
  }
  if (verb === "take" || verb === "keep") {
    motion.carry(verb === "take" ? felt.discards : held, own, { ms: 520 });
    motion.ring(own);
  } else if (verb === "peek") {
    const lifted = { transform: "translateY(-18%) rotate(-12deg) scale(1.15)", zIndex: 5 };
    motion.cue(() => calm() || own.cards[0]?.el.animate([{}, lifted, lifted, {}], 1100));
    motion.ring(own);
  } else if (verb === "swap") {
    const other = felt.slots[seatIn(theirs)][Number(theirs[1]) - 1];
    const [taken] = other.cards;
    felt.sound("card");
    motion.carry(own, other, SWAP);
    motion.carry(other, own, { ...SWAP, card: taken });
    motion.ring(own, other);
    motion.wait(SWAP.ms);
  } else if (verb === "knock") {
    felt.sound("knock");
    felt.shout(felt.t("last_round"));
  }
}
