/**
 * Makes the cards as large as the screen allows. The styles derive every size from two lengths,
 * `--near` for the middle and one's own cards and `--far` for the other seats. What fits depends on
 * the game, the players, the language and the text size, so it is tried rather than worked out.
 */

/** @typedef {"tall" | "wide" | "low"} Shape An upright phone, a laptop or television, a phone on its side. */

const SMALLEST = 40;
const LARGEST = 260;
// A little less than what fits leaves room to breathe, and for a longer prompt.
const AIR = 0.96;

/** How much larger than usual the reader has made the text. */
export const textScale = () =>
  Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

/** @type {(root: HTMLElement) => Shape} */
export function shapeOf({ offsetWidth: width, offsetHeight: height }) {
  if (width < height * 1.1 || width < 620 * textScale()) return "tall";
  return height < 480 ? "low" : "wide";
}

/** @type {(root: HTMLElement, table: HTMLElement, scrolls?: boolean) => boolean} */
export function fits(root, table, scrolls = false) {
  // A row that spans several columns can outgrow the table without widening it.
  const rows = [
    table,
    .../** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll(".kt-top, .kt-near")),
  ];
  return (
    (scrolls || table.offsetHeight <= root.clientHeight) &&
    rows.every((row) => row.offsetLeft + row.offsetWidth <= root.clientWidth + 1)
  );
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} table
 * @param {boolean} even Whether all seats matter alike, as on a shared screen.
 */
export function fit(root, table, even) {
  let scrolls = false;
  /** @type {(near: number, far: number) => boolean} */
  const attempt = (near, far) => {
    root.style.setProperty("--near", `${near}px`);
    root.style.setProperty("--far", `${far}px`);
    return fits(root, table, scrolls);
  };
  root.classList.add("measuring");
  root.style.setProperty("--width", `${root.clientWidth}px`);
  // Someone who needs large text is better served by scrolling than by tiny cards.
  scrolls = textScale() > 1.3 && !attempt(SMALLEST, SMALLEST);
  const most = scrolls ? SMALLEST * 1.5 : LARGEST;
  const both = largest(SMALLEST, most, (size) => attempt(size, size));
  const near = largest(both, Math.min(most, both * (even ? 1.3 : 1.7)), (size) =>
    attempt(size, both),
  );
  const far = largest(both, Math.min(most, near * 1.3), (size) => attempt(near, size));
  attempt(Math.max(SMALLEST, near * AIR), Math.max(SMALLEST, far * AIR));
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
