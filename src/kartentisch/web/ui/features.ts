/** What faces are made of, in each mood. A head is 64 by 64. */

import { oval, shape, line as stroke } from "./drawing.ts";

export type Mood = "calm" | "happy" | "worried";

export const DARK = "#2e2118";
export const CREAM = "#fff6e6";

export const line = (d: string, colour = DARK, width = 1.6) => stroke(d, colour, width);

/** The left half and its mirror image. */
export const both = (half: string) => `${half}<g transform="matrix(-1 0 0 1 64 0)">${half}</g>`;

export const head = (fur: string) => oval(32, 37, 21, 18, fur);

export const cheeks = (x: number, y: number, colour = "#f7a39a") =>
  both(oval(x, y, 3.5, 2.5, colour));

export const brows = (x: number, y: number, colour = DARK) =>
  both(line(`M${x - 4} ${y}q4 0 6.5-3`, colour));

export const laughingEyes = (x: number, y: number, colour = DARK) =>
  both(line(`M${x - 3} ${y + 1.2}q3-5.5 6 0`, colour, 2.1));

export function eyes(mood: Mood, x: number, y: number) {
  if (mood === "happy") return laughingEyes(x, y);
  const open = both(oval(x, y, 2.6, 3, DARK) + oval(x + 0.8, y - 1, 0.9, 0.9, "#fff"));
  return mood === "worried" ? open + brows(x, y - 4.8) : open;
}

/** Its upper edge is at `y`, and it reaches `half` to each side. `calm` is the animal's own. */
export function mouth(mood: Mood, y: number, half = 5, calm = smile(y, half)) {
  if (mood === "calm") return calm;
  const left = 32 - half;
  if (mood === "worried") return line(`M${left + 1} ${y + 3.5}q${half - 1}-4 ${half * 2 - 2} 0`);
  const depth = half * 0.9 + 4;
  return (
    shape(
      `M${left} ${y}q${half} 1.5 ${half * 2} 0c0 ${depth} ${-half * 2} ${depth} ${-half * 2} 0`,
      DARK,
    ) + oval(32, y + depth * 0.56, half * 0.52, depth * 0.18, "#f2707f")
  );
}

const smile = (y: number, half: number) => line(`M${32 - half} ${y + 1}q${half} 4 ${half * 2} 0`);

export const snout = (mood: Mood) =>
  oval(32, 41, 3.2, 2.3, DARK) + mouth(mood, 44.5, 5, line("M27 45q3 3 5-1 2 4 5 1"));

export function beak(mood: Mood, y: number) {
  const upper = shape(`M26 ${y + 2}q6-6 12 0-6 6-12 0`, "#f5921e");
  if (mood !== "happy") return shape(`M27.5 ${y + 3}h9q-4.5 8-9 0`, "#d9660f") + upper;
  return (
    shape(`M26.5 ${y + 2}h11c0 12-11 12-11 0`, "#d9660f") +
    oval(32, y + 5.5, 3.4, 3.6, "#7a1f1a") +
    upper
  );
}

const outlined = (d: string, colour: string) => line(d, "#fff", 2.6) + shape(d, colour);

/** Brows and mouths are lost on a small face. A sparkle and a drop of sweat are not. */
export const MOOD_MARKS: Record<Mood, string> = {
  calm: "",
  happy: outlined("M54 5q1.5 6.5 8 8-6.5 1.5-8 8-1.5-6.5-8-8 6.5-1.5 8-8", "#ffb400"),
  worried: outlined("M52 15c-8 10-4 14 0 14s8-4 0-14", "#4db8f5"),
};
