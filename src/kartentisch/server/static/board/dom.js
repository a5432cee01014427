/** The few ways in which a board makes elements. Players' words only ever become text nodes. */

import { pictogram } from "./ink.js";

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function el(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @type {Map<string, Element>} */
const parsed = new Map();

/**
 * Our own art as an element, which screen readers skip.
 * @param {string} size Width and height of the drawing.
 * @param {string} markup
 * @param {string} className
 */
export function picture(size, markup, className = "") {
  let original = parsed.get(markup);
  if (!original) {
    const holder = document.createElement("div");
    holder.innerHTML = `<svg viewBox="0 0 ${size}" aria-hidden="true">${markup}</svg>`;
    original = holder.children[0];
    parsed.set(markup, original);
  }
  const copy = /** @type {SVGElement} */ (original.cloneNode(true));
  copy.setAttribute("class", className);
  return copy;
}

/** @param {import("./ink.js").Pictogram} name */
export const icon = (name) => picture("24 24", pictogram(name), "kt-icon");

/**
 * Sets attributes, leaving alone those that are right already. False and undefined remove one.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean | undefined>} attributes
 */
export function mark(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value))
      element.setAttribute(name, String(value));
  }
  return element;
}

/** @type {WeakMap<Element, string>} */
const filledWith = new WeakMap();

/**
 * Replaces an element's children, unless they were made for the same `key`.
 * @param {Element} element
 * @param {unknown} key
 * @param {() => (Node | string)[]} children
 */
export function fill(element, key, children) {
  const text = JSON.stringify(key);
  if (filledWith.get(element) === text) return;
  filledWith.set(element, text);
  element.replaceChildren(...children());
}

/**
 * Makes `children` the children of `parent`, without touching those that are in place.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {...URL} addresses Style sheets to add to the page, once each. */
export function loadStyles(...addresses) {
  for (const { href } of addresses) {
    if (sheets.has(href)) continue;
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    const loaded = new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => {
        sheets.delete(href);
        link.remove();
        reject(new Error(`could not load ${href}`));
      };
    });
    sheets.set(href, loaded);
    document.head.append(link);
  }
  return Promise.all(addresses.map(({ href }) => sheets.get(href)));
}

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];
