/** An illustrated page of rules: short chapters, each a picture, a heading and a paragraph. */

import { drawFace } from "./cards.js";
import { el, icon, loadStyles, mark } from "./dom.js";

/**
 * A figure's part: a card's name, null for a card's back, a pictogram, or anything ready-made.
 * @typedef {string | null | {sign: import("./ink.js").Pictogram } | Element} Part
 */

/** @type {Part} */
export const THEN = { sign: "next" };

/**
 * @param {import("./contract.js").Translate} t
 * @param {string} tint The colour behind the pictures.
 * @param {import("./cards.js").Art} art
 * @param {Record<string, Part[]>} chapters Worded as `rules.<name>.title` and `rules.<name>`.
 */
export async function rulebook(t, tint, art, chapters) {
  await loadStyles(new URL("rulebook.css", import.meta.url));
  /** @param {Part} part */
  function draw(part) {
    if (part === null || typeof part === "string") return drawFace(art, part);
    if (part instanceof Element) return part;
    return el("span", "sign", icon(part.sign));
  }
  const page = el(
    "div",
    "kt-rules",
    ...Object.entries(chapters).map(([name, figure]) =>
      el(
        "section",
        "",
        mark(el("div", "figure", ...figure.map(draw)), { "aria-hidden": true }),
        el("h3", "", t(`rules.${name}.title`)),
        el("p", "", t(`rules.${name}`)),
      ),
    ),
    el("p", "credit", t("rules.credit")),
  );
  page.style.setProperty("--tint", tint);
  return page;
}

/** @param {string} text A number or a sum in a figure. */
export const figureText = (text) => el("span", "sign", text);
