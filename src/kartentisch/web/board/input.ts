/** Taps, drags and arrow keys. All of them end in the `tap` that a control offers. */

import type { Board } from "./board.ts";
import type { Card } from "./cards.tsx";

const SLOP = 9;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The name of the control that an element belongs to. */
export const controlAt = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-spot]")?.dataset.spot : undefined;

export function listen(root: HTMLElement, board: Board) {
  let drag: { from: string; pointer: number; x: number; y: number; cards?: Card[] } | null = null;
  let justDropped = false;

  root.addEventListener("click", (event) => {
    const control = controlAt(event.target);
    if (justDropped && event.detail) return;
    if (control) board.tap(control);
    else board.letGo();
  });

  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    justDropped = false;
    const from = controlAt(event.target);
    const grabbed = from && board.offers.get(from)?.grab && event.button === 0 && !board.busy;
    drag = grabbed ? { from, pointer: event.pointerId, x: event.clientX, y: event.clientY } : null;
  });

  root.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId || !event.buttons) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.cards) {
      if (Math.hypot(dx, dy) < SLOP) return;
      root.setPointerCapture(event.pointerId);
      drag.cards = grab(board, drag.from);
    }
    for (const card of drag.cards) card.drag([dx, dy]);
  });

  function release(event: PointerEvent) {
    if (drag?.pointer !== event.pointerId) return;
    const { from, cards } = drag;
    drag = null;
    if (!cards) return;
    justDropped = true;
    const target =
      event.type === "pointerup" &&
      controlAt(document.elementFromPoint(event.clientX, event.clientY));
    if (target && takesDrop(board, target, from)) board.tap(target);
    if (!board.busy) board.putBack();
  }
  root.addEventListener("pointerup", release);
  root.addEventListener("pointercancel", release);

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") board.letGo();
    const direction = ARROWS[event.key];
    if (!direction || !(event.target instanceof Element) || event.altKey || event.metaKey) return;
    const buttons = [...root.querySelectorAll("button")].filter((button) => button.offsetParent);
    const next = neighbour(event.target, direction, buttons);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

/** The cards that a drag carries: the chosen ones, or else the one under the finger. */
function grab(board: Board, from: string) {
  board.offers.get(from)?.grab?.();
  board.redraw();
  const chosen = [...board.spots.values()].flatMap(({ cards }) => cards.filter((c) => c.isChosen));
  return chosen.length ? chosen : board.spot(from).cards.slice(-1);
}

function takesDrop(board: Board, target: string, from: string) {
  const { chosen, glow, grab } = board.offers.get(target) ?? {};
  // A small child's tap wobbles. Where the drag chose nothing, it still counts as a tap.
  if (target === from) return chosen === undefined;
  // Dropping on another card that could be picked up instead is no move.
  return glow === "target" || !grab;
}

/** The nearest of `candidates` in a direction, preferring those straight ahead. */
function neighbour(from: Element, [right, down]: [number, number], candidates: HTMLElement[]) {
  const middle = (element: Element) => {
    const rect = element.getBoundingClientRect();
    return [rect.x + rect.width / 2, rect.y + rect.height / 2];
  };
  const [x, y] = middle(from);
  const ahead = candidates.flatMap((element) => {
    const [toX, toY] = middle(element);
    const along = (toX - x) * right + (toY - y) * down;
    const across = Math.abs((toX - x) * down + (toY - y) * right);
    return along > 12 ? [{ element, cost: along + across * (right ? 6 : 1.5) }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost).at(0)?.element;
}
