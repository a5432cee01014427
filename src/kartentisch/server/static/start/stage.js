/** The one screen that is showing, and the parts that screens are made of. */

import { figure } from "../kit/avatar.js";
import { button } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { languageSwitch } from "../kit/settings.js";
import { t } from "../kit/words.js";

/**
 * @typedef {object} Stage
 * @property {HTMLElement} element
 * @property {() => void} draw Also called after a change of language.
 * @property {() => void} [destroy]
 */

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {Stage | undefined} */
let showing;

addEventListener("wordschange", () => showing?.draw());

/** @param {Stage} next */
export function stage(next) {
  const moved = showing !== undefined;
  showing?.destroy?.();
  showing = next;
  page.replaceChildren(next.element);
  next.draw();
  scrollTo(0, 0);
  // What had the focus is gone: a screen reader starts again from the heading.
  if (moved) page.querySelector("h1")?.focus({ preventScroll: true });
}

/** @param {string} [subject] */
export function entitle(subject) {
  document.title = subject ? `${subject} · Kartentisch` : "Kartentisch";
}

/** @param {string} text */
export const heading = (text) => h("h1", { tabindex: -1, "data-key": "heading" }, text);

/** @param {string} game */
export const cover = (game) =>
  h("img", { class: "cover", src: `games/${game}/cover.svg`, alt: "", width: 320, height: 200 });

export const logo = () => h("img", { class: "logo", src: "logo.svg", alt: "" });

export function goHome() {
  location.hash = "";
}

/** The line above a screen that is neither the start page nor a table. */
export const porch = () =>
  h(
    "header",
    { class: "porch" },
    h("a", { class: "button quiet brand", href: "#" }, logo(), "Kartentisch"),
    languageSwitch(),
  );

/**
 * A dead end: what went wrong, and the ways out.
 * @param {() => string} why
 */
export function stranded(why) {
  const element = h("div", { class: "lone baize" });
  const draw = () => {
    entitle(t("page.stranded"));
    const ways = h(
      "div",
      { class: "actions" },
      button("retry", "again", t("page.retry"), () => location.reload()),
      location.hash && button("home", "home", t("page.home"), goHome, "primary"),
    );
    const note = h(
      "div",
      { class: "panel stack" },
      heading(t("page.stranded")),
      h("p", null, why()),
      ways,
    );
    fill(element, porch(), h("main", null, h("div", { class: "crowd" }, figure(4)), note));
  };
  stage({ element, draw });
}
