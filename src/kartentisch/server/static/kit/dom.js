/** Building elements. Strings always become text nodes, so a player's name is never markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/**
 * An element. `onclick` and its kin are listeners, `style` is an object set through the CSSOM
 * (the content security policy forbids the attribute), and `false` or `null` leaves one out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") {
      for (const property in value) element.style.setProperty(property, value[property]);
    } else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * A drawing from our own markup. Never pass it what a player typed.
 * @param {string} markup
 */
export function svg(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return /** @type {SVGSVGElement} */ (template.content.firstElementChild);
}

/**
 * Replace an element's children. If the focus was on one with a `data-key`, it moves to the new
 * child with that key, so that news from the table never throws a keyboard player out of place.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Like `fill`, but only if `facts` differ from last time: a button that is replaced between
 * finger down and finger up loses the tap.
 * @param {Element} parent
 * @param {unknown} facts
 * @param {() => Child} draw
 */
export function refill(parent, facts, draw) {
  const mark = document.documentElement.lang + JSON.stringify(facts);
  if (drawn.get(parent) === mark) return;
  drawn.set(parent, mark);
  fill(parent, draw());
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Add a style sheet, once, and wait for it.
 * @param {string} path relative to static/
 */
export function loadStyle(path) {
  const href = new URL(`../${path}`, import.meta.url).href;
  const loading =
    sheets.get(href) ??
    new Promise((onload, onerror) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
    });
  sheets.set(href, loading);
  loading.catch(() => sheets.delete(href));
  return loading;
}

/** @param {Child[]} children */
function nodes(children) {
  return /** @type {Leaf[]} */ (children.flat(3))
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : String(child)));
}
