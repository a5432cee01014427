/** The standard deck, and a plain card for any other. */

import {
  at,
  box,
  CREAM,
  cardBlank,
  corner,
  DARK,
  line,
  mirrored,
  oval,
  SMILE,
  shape,
  star,
  times,
} from "../ui/drawing.ts";

const [RED, BLACK, GOLD, SKIN] = ["#c62828", "#23233a", "#f0b429", "#ffd9b3"];

/** Outlines are about 48 across, around the origin. */
const SUITS: Record<string, { ink: string; outline: string }> = {
  c: {
    ink: BLACK,
    outline: "M-9-3A12 12 0 1 1 9-3 12 12 0 1 1 2 13L8 25H-8L-2 13A12 12 0 1 1-9-3Z",
  },
  d: { ink: RED, outline: "M0-26Q8-11 20 0 8 11 0 26-8 11-20 0-8-11 0-26Z" },
  h: { ink: RED, outline: "M0 24C-40-2-21-33 0-14 21-33 40-2 0 24Z" },
  s: { ink: BLACK, outline: "M0-25C40 3 17 24 3 11L8 25H-8L-3 11C-17 24-40 3 0-25Z" },
};

export const pip = (suit: string, colour = SUITS[suit].ink) => shape(SUITS[suit].outline, colour);

const HEAD = oval(0, 0, 15, 16, SKIN) + at(0, 1, 1, SMILE);

/** Each is told by its hat, and is about 50 wide. */
const COURT: Record<string, (ink: string) => string> = {
  j: (ink) =>
    HEAD + shape("M-18-7Q-14-27 6-22 19-19 17-7Z", ink) + line("M8-20Q17-33 24-30", GOLD, 4),
  q: () =>
    oval(0, 3, 20, 21, "#8a4b22") +
    HEAD +
    shape("M-13-12-15-25-7-19 0-29 7-19 15-25 13-12Z", GOLD) +
    mirrored(oval(15, -26, 2.4, 2.4, GOLD)),
  k: () =>
    oval(0, 10, 16, 15, "#d8d3cb") +
    oval(0, -1, 14, 13, SKIN) +
    at(0, 0, 1, SMILE) +
    shape("M-16-9-19-29-9-21 0-32 9-21 19-29 16-9Z", GOLD),
};

function standard(rank: string, suit: string) {
  const { ink } = SUITS[suit];
  const figure = COURT[rank]?.(ink);
  const robe = shape("M-27 39Q-25 15 0 15 25 15 27 39Z", ink) + at(0, 30, 0.26, pip(suit, CREAM));
  const ring = rank === "a" ? oval(0, 0, 31, 31, "#f0b42955") : "";
  return cardBlank(
    CREAM,
    (figure ? at(62, 92, 1.05, robe + figure) : at(62, 102, 1, ring + pip(suit))) +
      corner(rank.toUpperCase(), 34, 40, ink) +
      at(23, 69, 0.52, pip(suit)),
  );
}

const BACK = cardBlank(
  "#8f2436",
  line(
    times(9, (n) => `M12 ${22 + n * 12}${times(4, () => "l9.5-6 9.5 6")}`),
    "#b8485a",
    2.5,
  ) +
    oval(50, 70, 21, 21, CREAM) +
    at(50, 71, 1.6, star(GOLD)),
);

const escaped = (text: string) => text.replace(/[&<>]/g, (it) => `&#${it.charCodeAt(0)};`);

/** Its name runs down the edge that a fan leaves in sight, unless it is short. */
function other(name: string) {
  const size = name.length < 3 ? 42 : Math.min(30, 190 / name.length);
  const place = name.length < 3 ? 'x="11" y="50"' : 'transform="translate(18 12) rotate(90)"';
  const text = `<text ${place} font-family="sans-serif" font-weight="700" font-size="${size}" fill="${DARK}">${escaped(name)}</text>`;
  const hue =
    [...name.replace(/\d/g, "")].reduce((sum, it) => sum * 31 + it.charCodeAt(0), 7) % 360;
  return cardBlank(`hsl(${hue},70%,86%)`, box(54, 94, 32, 32, 16, `hsl(${hue},60%,45%)`) + text);
}

const partsOf = (card: string) => card.match(/^([2-9jqka]|10)([cdhs])$/)?.slice(1) ?? [];

/** Red and black take turns. Other cards go by their names. */
export function bySuitAndRank(one: string, other: string) {
  const [a, b] = [one, other].map((card) => {
    const [rank, suit] = partsOf(card);
    return suit ? `${"cdsh".indexOf(suit)} ${Number(rank) || 11 + "jqka".indexOf(rank)}` : card;
  });
  return a.localeCompare(b, "en", { numeric: true });
}

export function usualArt(card: string | null) {
  if (card === null) return BACK;
  const [rank, suit] = partsOf(card);
  return suit ? standard(rank, suit) : other(card);
}
