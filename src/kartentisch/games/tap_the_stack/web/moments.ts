/** The two ends of a stack: the bell rings it off the table, or somebody gets it all served. */

import { centreOf } from "#web/board/stage.ts";
import { at, box, CREAM, oval, star } from "#web/ui/drawing.ts";
import { range } from "#web/ui/range.ts";
import type { TapTheStackBoard } from "./board.ts";

const STARS = range(12).map((n) => at(0, 0, 5, star(["#ffd23f", CREAM, "#ff8177"][n % 3])));
const MOST_PANCAKES = 6;
const SERVING_MS = 1600;

const PANCAKE =
  oval(0, 5, 49, 16, "#a85f1e") + oval(0, 2, 48, 15, "#fbdc9a") + oval(0, -2, 44, 12, "#e39a3b");
const TOPPING = oval(0, -2, 28, 7.5, "#9c4a12") + box(-11, -14, 22, 13, 3, "#ffe867");

export function ringTheBell(board: TapTheStackBoard, seat: number) {
  board.moment("clear", (stage) => {
    const stack = board.stack.rect;
    const swings = [-22, 20, -15, 10, -5].map((turn) => ({ turn, scale: 1 + Math.abs(turn) / 50 }));
    stage.shake(stage.find(".ts-kitchen > svg"), () => swings, 800);
    stage.shake([stage.faceOf(seat)], () => [{ y: -stack.height * 0.15, scale: 1.25 }], 450);
    stage.burst(STARS, centreOf(stack), stack.height * 0.32, stack.height * 1.5);
  });
}

/** Pancakes pile up on the player's face: the more cards, the more of them. */
export function serveTheStack(board: TapTheStackBoard, seat: number, cards: number) {
  board.moment("pickup", (stage) => {
    const face = stage.faceOf(seat);
    const [head, dish] = [face.getBoundingClientRect(), centreOf(board.stack.rect)];
    const count = Math.min(MOST_PANCAKES, 1 + Math.floor(cards / 2));
    const size = Math.max(44, head.width);
    const layer = size * 0.13;
    // At the table's upper edge the pile slips over the eyes, to stay in sight.
    const base = Math.max(head.y + head.height * 0.08, stage.rect.y + layer * (count + 1));
    for (const n of range(count)) {
      const place = { x: centreOf(head).x, y: base - n * layer };
      const [x, y] = [dish.x - place.x, dish.y - place.y];
      const poses = [
        { x, y, scale: 0.6, easing: "ease-out" },
        { x: x / 2, y: y / 2 - size, turn: -180, scale: 1.3, offset: 0.16, easing: "ease-in" },
        { turn: -360, offset: 0.32 },
        { x: n * layer * 0.4, turn: -354, offset: 0.55 },
        { x: -n * layer * 0.4, turn: -366, offset: 0.8 },
        { turn: -360, opacity: 0 },
      ];
      stage.show(
        PANCAKE + (n === count - 1 ? TOPPING : ""),
        place,
        size,
        poses,
        SERVING_MS,
        n * 70,
      );
    }
    const reels = [-12, 12, -8, 5].map((turn) => ({ turn, y: layer / 2, scale: 0.92 }));
    stage.shake([face], () => reels, 900, SERVING_MS * 0.32);
  });
}
