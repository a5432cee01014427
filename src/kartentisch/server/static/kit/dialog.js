/** Modal dialogs. */

import { button, tool } from "./controls.js";
import { h, refill } from "./dom.js";
import { speakFrom } from "./voice.js";
import { t } from "./words.js";

/** @import {Child} from "./dom.js" */

/** @type {Dialog[]} */
const open = [];
let count = 0;

export class Dialog {
  /**
   * Open a dialog.
   * @param {string} kind its class
   * @param {() => string} title
   * @param {(dialog: Dialog) => Child} draw
   * @param {() => unknown} [facts] what it shows: `refreshDialogs` redraws it when they change
   */
  constructor(kind, title, draw, facts = () => null) {
    const id = `dialog-${++count}`;
    const head = h("div", { class: "dialog-head" });
    // Focusable, so that a keyboard can scroll it.
    const body = h("div", { class: "dialog-body", tabindex: 0 });
    this.element = h("dialog", { class: kind, "aria-labelledby": id }, head, body);
    this.refresh = () => {
      refill(head, title(), () => [
        h("h2", { id }, title()),
        tool("close", "close", t("page.close"), () => this.close()),
      ]);
      refill(body, facts(), () => draw(this));
    };
    /** @type {(value?: unknown) => void} */
    this.settle = () => {};
    /** Resolves with what `close` was given. */
    this.closed = new Promise((resolve) => {
      this.settle = resolve;
    });
    this.element.addEventListener("close", () => this.close());
    this.element.addEventListener("click", ({ target }) => {
      if (target === this.element && !kind.includes("lasting")) this.close();
    });
    this.refresh();
    speakFrom(this.element);
    open.push(this);
    document.body.append(this.element);
    this.element.showModal();
    const first = body.querySelector("[autofocus], .primary");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  /** @param {unknown} [answer] */
  close(answer) {
    if (!open.includes(this)) return;
    open.splice(open.indexOf(this), 1);
    this.element.close();
    speakFrom(open.at(-1)?.element ?? document.body);
    this.element.remove();
    this.settle(answer);
  }
}

export function refreshDialogs() {
  for (const dialog of [...open]) dialog.refresh();
}

/** @param {string} [which] a selector */
export function closeDialogs(which = "dialog") {
  for (const dialog of open.toReversed()) if (dialog.element.matches(which)) dialog.close();
}

/**
 * Ask before doing something that cannot be undone.
 * @param {string} question
 * @param {string} yes
 * @param {string} [detail]
 */
export async function confirm(question, yes, detail) {
  const dialog = new Dialog(
    "confirm",
    () => question,
    (self) => [
      detail && h("p", null, detail),
      h(
        "div",
        { class: "actions" },
        button("no", null, t("page.cancel"), () => self.close()),
        button("yes", null, yes, () => self.close(true), "primary"),
      ),
    ],
  );
  dialog.element.querySelector(".primary")?.setAttribute("data-answer", "yes");
  return (await dialog.closed) === true;
}
