/** Taps, drags and arrow keys. All of them end in the `tap` that a control offers. */

/** @typedef {import("./cards.js").Control} Control */

const SLOP = 9;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./felt.js").Felt<any>} felt */
export function listen(felt) {
  const { root } = felt;
  /** @type {(node: EventTarget | null) => Control | undefined} */
  const controlAt = (node) =>
    felt.controls.find((control) => node instanceof Node && control.el.contains(node));
  /** @type {{from: Control, pointer: number, x: number, y: number, cards: HTMLElement[] | null} | null} */
  let drag = null;
  let justDropped = false;

  root.addEventListener("click", (event) => {
    const control = controlAt(event.target);
    if (justDropped && event.detail) return;
    if (control) felt.tap(control);
    else felt.letGo();
  });

  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    justDropped = false;
    const from = controlAt(event.target);
    const grabbed = from?.offered.grab && event.button === 0 && !felt.busy;
    drag = grabbed
      ? { from, pointer: event.pointerId, x: event.clientX, y: event.clientY, cards: null }
      : null;
  });

  root.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId || !event.buttons) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.cards) {
      if (Math.hypot(dx, dy) < SLOP) return;
      root.setPointerCapture(event.pointerId);
      drag.from.offered.grab?.();
      felt.redraw();
      const chosen = [...root.querySelectorAll(".kt-card.chosen")];
      const top = [...drag.from.el.querySelectorAll(".kt-card")].slice(-1);
      drag.cards = /** @type {HTMLElement[]} */ (chosen.length ? chosen : top);
    }
    for (const card of drag.cards) {
      card.classList.add("dragged");
      card.style.translate = `${dx}px ${dy}px`;
    }
  });

  /** @param {PointerEvent} event */
  function release(event) {
    if (drag?.pointer !== event.pointerId) return;
    const { from, cards } = drag;
    drag = null;
    if (!cards) return;
    justDropped = true;
    const target =
      event.type === "pointerup" &&
      controlAt(document.elementFromPoint(event.clientX, event.clientY));
    if (target && takesDrop(target, from)) felt.tap(target);
    if (!felt.busy) putBack(root);
  }
  root.addEventListener("pointerup", release);
  root.addEventListener("pointercancel", release);

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") felt.letGo();
    const direction = ARROWS[event.key];
    if (!direction || !(event.target instanceof Element) || event.altKey || event.metaKey) return;
    const next = neighbour(event.target, direction, felt.buttons());
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

/** @type {(target: Control, from: Control) => boolean} */
function takesDrop(target, from) {
  const { chosen, glow, grab } = target.offered;
  // A small child's tap wobbles. Where the drag chose nothing, it still counts as a tap.
  if (target === from) return chosen === undefined;
  // Dropping on another card that could be picked up instead is no move.
  return glow === "target" || !grab;
}

/** @param {HTMLElement} root Returns the cards that were dragged and not played. */
export function putBack(root) {
  for (const card of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".dragged"))) {
    card.classList.remove("dragged");
    card.style.translate = "";
  }
}

/**
 * The nearest of `candidates` in a direction, preferring those straight ahead.
 * @param {Element} from
 * @param {[number, number]} direction
 * @param {HTMLElement[]} candidates
 */
export function neighbour(from, [right, down], candidates) {
  /** @type {(element: Element) => number[]} */
  const middle = (element) => {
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
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.element;
}
