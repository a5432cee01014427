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

interface Drag {
  from: string;
  pointer: number;
  x: number;
  y: number;
  /** The farthest that the finger has been from where it began. */
  reach: number;
  cards?: Card[];
}

export function listen(root: HTMLElement, board: Board) {
  let drag: Drag | null = null;
  let justDropped = false;

  root.addEventListener("click", (event) => {
    const control = controlAt(event.target);
    if (justDropped && event.detail) return;
    if (control) board.tap(control);
    else board.letGo();
  });

  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return interrupt();
    justDropped = false;
    const from = controlAt(event.target);
    const grabbed = from && board.offers.get(from)?.grab && event.button === 0 && !board.busy;
    const { pointerId: pointer, clientX: x, clientY: y } = event;
    drag = grabbed ? { from, pointer, x, y, reach: 0 } : null;
  });

  root.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId || !event.buttons) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    drag.reach = Math.max(drag.reach, Math.hypot(dx, dy));
    if (drag.reach < SLOP) return;
    if (!drag.cards) root.setPointerCapture(event.pointerId);
    drag.cards ??= grab(board, drag.from);
    for (const card of drag.cards) card.drag([dx, dy]);
  });

  root.addEventListener("pointerup", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const { from, cards, reach } = drag;
    drag = null;
    if (!cards) return;
    justDropped = true;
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
    const wasCarrying = !!drag?.cards;
    drag = null;
    if (!wasCarrying) return;
    justDropped = true;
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
