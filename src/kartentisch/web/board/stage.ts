/**
 * The layer on which a game's big moments play, over the table and deaf to taps. All that it
 * animates is transform and opacity, which the compositor does alone.
 */

import { createRef } from "preact";
import { calm } from "./motion.ts";

/** A pose of something on the stage. `x` and `y` are pixels from where it was put. */
export interface Pose {
  x?: number;
  y?: number;
  scale?: number;
  /** In degrees. */
  turn?: number;
  opacity?: number;
  /** When, from 0 to 1. */
  offset?: number;
  easing?: string;
}

export interface Point {
  x: number;
  y: number;
}

export const centreOf = ({ x, y, width, height }: DOMRect): Point => ({
  x: x + width / 2,
  y: y + height / 2,
});

const keyframe = (
  { x = 0, y = 0, scale = 1, turn = 0, opacity = 1, ...when }: Pose,
  rest = "",
) => ({
  transform: `${rest} translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`,
  opacity,
  ...when,
});

export class Stage {
  readonly layer = createRef<HTMLDivElement>();

  get isWatched() {
    return !!this.layer.current && !calm() && !document.hidden;
  }

  get rect() {
    return this.layer.current?.getBoundingClientRect() ?? new DOMRect();
  }

  /** Parts of the board. */
  find(selector: string) {
    return [...(this.layer.current?.parentElement?.querySelectorAll(selector) ?? [])];
  }

  faceOf(seat: number) {
    return this.find(`[data-seat="${seat}"] .kt-avatar`)[0];
  }

  /** Moves parts of the board, from where they lie and back there. No part may be a control, or hold cards. */
  shake(parts: Element[], poses: (index: number) => Pose[], duration: number, delay = 0) {
    const resting = parts.map((part) => getComputedStyle(part).transform.replace("none", ""));
    parts.forEach((part, index) => {
      const frames = [{}, ...poses(index), {}].map((pose) => {
        const { opacity: _, ...frame } = keyframe(pose, resting[index]);
        return frame;
      });
      part.animate(frames, { duration, delay });
    });
  }

  /** Shows `art`, drawn from -50 to 50, `size` pixels wide, for as long as it moves. */
  show(art: string, place: Point, size: number, poses: Pose[], duration: number, delay = 0) {
    const prop = document.createElement("div");
    prop.innerHTML = `<svg viewBox="-50 -50 100 100">${art}</svg>`;
    this.#origin ??= this.#measure();
    const [left, top] = [place.x - this.#origin.x - size / 2, place.y - this.#origin.y - size / 2];
    Object.assign(prop.style, { left: `${left}px`, top: `${top}px`, width: `${size}px` });
    this.layer.current?.append(prop);
    const frames = poses.map((pose) => keyframe(pose));
    prop.animate(frames, { duration, delay }).onfinish = () => prop.remove();
  }

  /** Throws each of the `arts` outwards, `reach` pixels far. */
  burst(arts: string[], place: Point, size: number, reach: number) {
    arts.forEach((art, index) => {
      const angle = (index / arts.length) * 2 * Math.PI;
      const far = reach * (index % 2 ? 1 : 0.72);
      const [x, y] = [Math.sin(angle) * far, -Math.cos(angle) * far];
      const poses = [
        { scale: 0.2, easing: "ease-out" },
        { x, y, turn: 100, offset: 0.6, easing: "ease-in" },
        { x: x * 1.1, y: y + size, turn: 160, scale: 0.5, opacity: 0 },
      ];
      this.show(art, place, size, poses, 950);
    });
  }

  #origin?: Point;

  /** Once for all that a moment shows, or each prop would have the page laid out again. */
  #measure() {
    queueMicrotask(() => {
      this.#origin = undefined;
    });
    return this.rect;
  }
}
