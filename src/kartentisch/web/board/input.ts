/** Taps, drags and arrow keys. All of them end in the `tap` that a control offers. */

import { followArrow } from "../ui/arrows.ts";
import { acceptsTap, noteTap } from "../ui/double-tap.ts";
import type { Board } from "./board.ts";
import type { Card } from "./cards.tsx";

const SLOP = 9;
const WOBBLE = 36;

/** The name of the control that an element belongs to. */
export const controlAt = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-spot]")?.dataset.spot : undefined;

/** A finger or a mouse button that went down on a control. */
interface Press {
  from: string;
  pointer: number;
  x: number;
  y: number;
  /** The farthest that the finger has been from where it began. */
  reach: number;
  mayDrag: boolean;
  cards?: Card[];
}

export function listen(root: HTMLElement, board: Board) {
  let press: Press | null = null;
  /** The gesture has had its effect, so the click that follows it has none. */
  let isSpent = false;

  root.addEventListener(
    "touchend",
    (event) => isSpent && event.cancelable && event.preventDefault(),
  );
  root.addEventListener("click", (event) => {
    const control = controlAt(event.target);
    if (isSpent && event.detail) return;
    if (control) board.tap(control);
    else board.letGo();
  });

  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return interrupt();
    isSpent = false;
    const from = controlAt(event.target);
    const { pointerId: pointer, clientX: x, clientY: y } = event;
    const mayDrag = !!from && !!board.offers.get(from)?.grab && !board.busy;
    press = from && event.button === 0 ? { from, pointer, x, y, reach: 0, mayDrag } : null;
  });

  root.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId || !event.buttons) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    press.reach = Math.max(press.reach, Math.hypot(dx, dy));
    if (press.reach < SLOP || !press.mayDrag) return;
    if (!press.cards) root.setPointerCapture(event.pointerId);
    press.cards ??= grab(board, press.from);
    for (const card of press.cards) card.drag([dx, dy]);
  });

  root.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { from, cards, reach } = press;
    press = null;
    if (!cards) {
      // A finger's click comes a frame or two after it has lifted.
      isSpent = event.pointerType === "touch" && reach < WOBBLE;
      if (isSpent && acceptsTap(event)) board.tap(from);
      return;
    }
    isSpent = true;
    const element = document.elementFromPoint(event.clientX, event.clientY);
    const target = controlAt(element) ?? "";
    const { chosen, glow, takes = glow === "target" } = board.offers.get(target) ?? {};
    if (target === from && reach < WOBBLE) {
      // A small child's tap wobbles. Where the drag has not chosen a card, it counts as a tap.
      if (chosen === undefined && acceptsTap(event, element)) board.tap(target);
    } else {
      noteTap(event, element);
      if (takes && target !== from) board.tap(target);
      else board.letGo();
    }
    if (!board.busy) board.putBack();
  });

  function interrupt() {
    const wasCarrying = !!press?.cards;
    press = null;
    if (!wasCarrying) return;
    isSpent = true;
    board.putBack();
    board.letGo();
  }
  root.addEventListener("pointercancel", interrupt);
  root.addEventListener("lostpointercapture", ({ target }) => target === root && interrupt());

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      interrupt();
      board.letGo();
    } else if (board.me !== null) followArrow(event, root);
  });
}

/** The cards that a drag carries: the chosen ones, or else the one under the finger. */
function grab(board: Board, from: string) {
  board.offers.get(from)?.grab?.();
  board.redraw();
  const chosen = [...board.spots.values()].flatMap(({ cards }) => cards.filter((c) => c.isChosen));
  return chosen.length ? chosen : board.spot(from).cards.slice(-1);
}
