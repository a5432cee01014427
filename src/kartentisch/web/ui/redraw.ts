/**
 * The page is a function of its state. Whoever changes state outside a component calls `redraw`,
 * and Preact patches what differs. Nothing lists what a screen depends on.
 */

import { type ComponentChild, render } from "preact";

const views = new Map<Element, () => ComponentChild>();
let due = false;

/** One of the elements that `index.html` provides. */
export const region = (id: string) => document.getElementById(id) as HTMLElement;

export function mount(element: Element, view: () => ComponentChild) {
  views.set(element, view);
  redraw();
}

/** Draws everything once, as soon as the running task is done. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const [element, view] of views) render(view(), element);
  });
}

let frame = 0;

/** For news from the table, of which several may come before the screen can show one. */
export function redrawWithNextFrame() {
  cancelAnimationFrame(frame);
  if (document.hidden) redraw();
  else frame = requestAnimationFrame(redraw);
}
