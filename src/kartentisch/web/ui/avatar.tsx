/** The faces at the table: an animal for a person, a robot for a bot, each on its own colour. */

import { oval, shape } from "./drawing.ts";
import { Svg } from "./svg.tsx";

const DARK = "#2e2118";
const CREAM = "#fff6e6";

const line = (d: string) =>
  `<path d="${d}" fill="none" stroke="${DARK}" stroke-width="1.6" stroke-linecap="round"/>`;
/** The left half and its mirror image. */
const both = (half: string) => `${half}<g transform="matrix(-1 0 0 1 64 0)">${half}</g>`;
const eyes = (x: number, y: number) =>
  both(oval(x, y, 2.6, 3, DARK) + oval(x + 0.8, y - 1, 0.9, 0.9, "#fff"));
const head = (fur: string) => oval(32, 37, 21, 18, fur);
const SNOUT = oval(32, 41, 3.2, 2.3, DARK) + line("M27 45q3 3 5-1 2 4 5 1");

const ANIMALS = [
  // fox
  both(shape("M11 32L12 9l17 12z", "#e2702a") + shape("M15 24v-9l8 6z", DARK)) +
    head("#e2702a") +
    both(shape("M11 37q15-3 21 8v10q-19-1-21-18", CREAM)) +
    eyes(23, 34) +
    SNOUT,
  // bear
  both(oval(16, 21, 8, 8, "#8a5a36") + oval(16, 21, 4, 4, "#dbb088")) +
    head("#8a5a36") +
    oval(32, 44, 10, 8, "#ecd0ac") +
    eyes(23, 33) +
    SNOUT,
  // frog
  both(oval(20, 22, 9, 9, "#58a843")) +
    oval(32, 38, 23, 16, "#58a843") +
    both(oval(20, 22, 5.5, 5.5, "#fff") + oval(16, 40, 3.5, 2.5, "#f4a08c")) +
    eyes(21, 22) +
    line("M22 40q10 10 20 0"),
  // hare
  both(oval(23, 17, 5.5, 14, "#d9bf9b") + oval(23, 17, 2.5, 10, "#f4a6ae")) +
    oval(32, 40, 19, 16, "#d9bf9b") +
    oval(32, 45, 9, 7, CREAM) +
    both(oval(19, 43, 3.5, 2.5, "#f9c6c6")) +
    eyes(24, 36) +
    SNOUT,
  // owl
  both(shape("M12 32l-1-20 17 9z", "#7a5c94")) +
    head("#7a5c94") +
    both(oval(23, 35, 9, 9, CREAM) + oval(23, 35, 5, 5, "#f5bd3c")) +
    eyes(23, 35) +
    shape("M28 41h8l-4 8z", "#f08c28"),
  // cat
  both(shape("M12 33l2-21 15 10z", "#7d8791") + shape("M16 25l1-8 6 5z", "#f4a6ae")) +
    head("#7d8791") +
    oval(32, 44, 9, 7, CREAM) +
    eyes(23, 34) +
    both(line("M8 40l11 2M9 47l10-2")) +
    SNOUT,
  // panda
  both(oval(16, 21, 7, 7, DARK)) +
    head("#fff") +
    both(oval(23, 34, 6, 7, DARK) + oval(24, 33, 2, 2, "#fff")) +
    SNOUT,
  // pig
  both(shape("M11 30l1-16 16 7z", "#e77f90")) +
    head("#f7adb6") +
    oval(32, 43, 9, 6.5, "#e77f90") +
    both(oval(29, 43, 1.5, 2.3, DARK)) +
    eyes(23, 33),
];

const GROUNDS = "#ffd98a #a9dcec #f9c9d4 #8fcfb4 #f9cfa0 #d3c6f5 #bfdf8f #b9cdf7".split(" ");
const COLOURS = "#c9861a #3385a8 #c8577a #2f8a68 #c9662a #7860c4 #62902a #4c6fc4".split(" ");

const robotFace = (metal: string) =>
  line("M32 20v-8") +
  oval(32, 11, 3.5, 3.5, "#e5484d") +
  both(oval(12, 36, 4, 6, DARK)) +
  `<rect x="12" y="19" width="40" height="34" rx="11" fill="${metal}"/>` +
  `<rect x="17" y="25" width="30" height="22" rx="7" fill="${CREAM}"/>` +
  eyes(25, 34) +
  line("M27 41q5 4 10 0");

const face = (look: number, bot: boolean) =>
  bot ? robotFace(colourOf(look)) : ANIMALS[look % ANIMALS.length];

export const colourOf = (look: number) => COLOURS[look % COLOURS.length];

export interface Looks {
  look: number;
  robot?: boolean;
}

/** A round face. It is decoration: the name must stand beside it. */
export function Avatar({ look, robot = false }: Looks) {
  const drawing = oval(32, 32, 32, 32, GROUNDS[look % GROUNDS.length]) + face(look, robot);
  return <Svg class="avatar" size="64 64" markup={drawing} />;
}

const FAN = [-24, 0, 24]
  .map(
    (angle, index) =>
      `<g transform="rotate(${angle} 32 88)" stroke="${CREAM}" stroke-width="1.3">` +
      `<rect x="25" y="57" width="14" height="21" rx="2.5" fill="${index % 2 ? "#27498c" : "#b5401c"}"/>` +
      `<path d="M32 63l3 4.5-3 4.5-3-4.5z" fill="#ffc94d" stroke="none"/></g>`,
  )
  .join("");

/** The same player from the waist up, holding cards. */
export function Figure({ look, robot = false }: Looks) {
  const body = shape("M6 84q0-34 26-34t26 34z", colourOf(look));
  const paws = both(oval(23, 79, 6, 4.5, GROUNDS[look % GROUNDS.length]));
  const drawing = `${body}<g class="head">${face(look, robot)}</g>${FAN}${paws}`;
  return <Svg class="sitter" size="64 84" markup={drawing} />;
}
