/** The pictures that players send each other. Each has a sound and a word of the same name. */

import { at, box, oval, shape, times } from "./drawing.ts";
import { both, DARK, line } from "./features.ts";
import { Svg } from "./svg.tsx";

export const REACTIONS = ["laugh", "wow", "clap", "oops", "love", "think"] as const;

export type Reaction = (typeof REACTIONS)[number];

const SKIN = "#ffd23f";
const EDGE = "#c77a0a";
const WATER = "#3aa9f0";

const FACE = oval(32, 32, 29, 29, EDGE) + oval(32, 32, 27.3, 27.3, SKIN);

const FINGERS = "M-8 2V-15M-2.7 0V-20M2.7 0V-19M8 2V-14M-7 9-15 0";
/** Open, with the fingers up and the palm on the origin. */
const hand = (skin: string) =>
  line(FINGERS, EDGE, 7.4) +
  box(-11.7, -4, 23.4, 22, 9.5, EDGE) +
  box(-10.3, -5, 20.6, 21.6, 8.3, skin) +
  line(FINGERS, skin, 4.6) +
  line("M-5.4-4v-11M0-5v-14M5.4-4v-10", EDGE, 1);

const HEART = "M0 26C-44-2-24-38 0-16 24-38 44-2 0 26Z";

const PICTURES: Record<Reaction, string> = {
  laugh: at(
    -5.5,
    7.5,
    1,
    FACE +
      both(line("M17 20l9 4.5-9 3.5", DARK, 3) + shape("M13 28C1 31 0 40 5 41s8-5 8-13", WATER)) +
      shape("M16 34h32c0 26-32 26-32 0", DARK) +
      shape("M19 35.5h26l-1 4.5H20z", "#fff") +
      oval(32, 48.6, 8, 3.8, "#f2707f"),
    -12,
  ),
  wow:
    FACE +
    both(
      oval(22, 26, 7, 8, "#fff") +
        oval(22.5, 26.5, 3.4, 4, DARK) +
        line("M16 15q5-5 11-3", DARK, 2.4),
    ) +
    oval(32, 46, 7, 9, DARK) +
    oval(32, 51, 4, 2.8, "#f2707f"),
  clap:
    line("M10 17l-5-4M19 10l-2-6M30 8l2-5M54 19l5-4M57 28h5", "#f0602e", 3) +
    at(26, 39, 1.2, hand("#f5b324"), -28) +
    at(38, 41, 1.2, hand(SKIN), 8),
  oops:
    FACE +
    both(oval(13.5, 37, 6, 4.5, "#f7795f")) +
    oval(42, 27, 6, 7, "#fff") +
    oval(41, 28, 3, 3.5, DARK) +
    line("M38 15q6 0 10 4M24 47q3-4 6 0t6 0 6 0", DARK, 2.6) +
    at(17, 29, 0.92, hand("#ffe38a"), 28) +
    shape("M56 4c-9 11-4 16 0 16s9-5 0-16", WATER),
  love:
    at(32, 34, 1.06, shape(HEART, "#b3172f")) +
    at(32, 33.8, 0.98, shape(HEART, "#f0364f")) +
    line("M12 25q1-8 9-8", "#ffc2cb", 3.2),
  think:
    at(
      -1,
      8,
      0.86,
      FACE +
        both(oval(22, 27, 6, 6.5, "#fff")) +
        times(2, (eye) => oval(24 + eye * 20, 24.5, 3, 3.3, DARK)) +
        line("M15 18h11M36 15q5-5 11-1M27 43l13-2", DARK, 2.8) +
        line("M18 53l17-3", EDGE, 8) +
        oval(20, 57, 10, 8, EDGE) +
        oval(20, 57, 8.4, 6.4, "#ffe38a") +
        line("M18 53l17-3", "#ffe38a", 5),
    ) +
    line("M49 9c0-8 12-7 11 1-1 4-5 3-5 8M55 25v.1", "#fff", 7) +
    line("M49 9c0-8 12-7 11 1-1 4-5 3-5 8M55 25v.1", "#2a62d4", 4),
};

/** It is decoration: a control or a message must give the word. */
export const ReactionPicture = ({ name }: { name: Reaction }) => (
  <Svg class="reaction-picture" size="64 64" markup={PICTURES[name]} />
);
