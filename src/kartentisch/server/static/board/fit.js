/**
 * Makes the cards as large as the screen allows. The styles derive every size from two lengths,
 * `--near` for the middle and one's own cards and `--far` for the other seats. What fits depends on
 * the game, the players, the language and the text size, so it is tried rather than worked out.
 */

/** @typedef {"tall" | "wide" | "low"} Shape An upright phone, a laptop or television, a phone on its side. */

const SMALLEST = 40;
const LARGEST = 260;

/** @type {(root: HTMLElement) => Shape} */
export function shapeOf({ offsetWidth: width, offsetHeight: height }) {
  if (width < height * 1.1 || width < 620) return "tall";
  return height < 480 ? "low" : "wide";
}

/** @type {(root: HTMLElement, table: HTMLElement) => boolean} */
export const fits = (root, table) =>
  table.offsetHeight <= root.clientHeight + 1 && table.offsetWidth <= root.clientWidth + 1;

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} table
 * @param {boolean} even Whether all seats matter alike, as on a shared screen.
 */
export function fit(root, table, even) {
  /** @type {(near: number, far: number) => boolean} */
  const attempt = (near, far) => {
    root.style.setProperty("--near", `${near}px`);
    root.style.setProperty("--far", `${far}px`);
    return fits(root, table);
  };
  root.classList.add("measuring");
  root.style.setProperty("--width", `${root.clientWidth}px`);
  const both = largest(SMALLEST, LARGEST, (size) => attempt(size, size));
  const near = largest(both, both * (even ? 1.3 : 1.7), (size) => attempt(size, both));
  const far = largest(both, near * 1.2, (size) => attempt(near, size));
  attempt(near, far);
  root.classList.remove("measuring");
}

/** @type {(low: number, high: number, works: (size: number) => boolean) => number} */
function largest(low, high, works) {
  while (high - low > low / 30) {
    const middle = Math.sqrt(low * high);
    if (works(middle)) low = middle;
    else high = middle;
  }
  return low;
}

const RINGS = {
  wide: ["", "t", "tt", "ltr", "lttr", "ltttr"],
  narrow: ["", "t", "lr", "ltr", "llrr", "lltrr"],
};

/**
 * Where the other players sit, clockwise from one's own seat: left, top or right.
 * @param {number} others
 * @param {Shape} shape
 */
export const ring = (others, shape) => RINGS[shape === "wide" ? "wide" : "narrow"][others];
