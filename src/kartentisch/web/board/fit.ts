/**
 * Makes the cards as large as the screen allows. The styles derive every size from two lengths,
 * `--near` for the middle and one's own cards and `--far` for the other seats. What fits depends on
 * the game, the players, the language and the text size, so it is tried rather than worked out.
 */

/** An upright phone, a laptop or television, and a phone on its side. */
export type Shape = "tall" | "wide" | "low";

const SMALLEST = 40;
const LARGEST = 260;
// A little less than what fits leaves room to breathe, and for a longer prompt.
const AIR = 0.96;
const NEAR_ROWS = ".kt-near, .kt-near .kt-row > *, .kt-near .kt-plate, .kt-centre";
/** No word may be wider than its place. */
const WORDS = ".kt-prompt > span, .kt-action:not([data-glow=target]) > span";

/** How much larger than usual the reader has made the text. */
export const textScale = () =>
  Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

export function shapeOf({ offsetWidth: width, offsetHeight: height }: HTMLElement): Shape {
  if (width < height * 1.1 || (width < 620 && height >= 400)) return "tall";
  return height < 480 ? "low" : "wide";
}

export class Fitter {
  /** What the last full search found, and for which screen. */
  #best = { screen: "", height: 0, near: 0, far: 0 };

  constructor(
    readonly root: HTMLElement,
    readonly table: HTMLElement,
  ) {}

  fits() {
    const { root, table } = this;
    if (table.offsetHeight > root.clientHeight) return false;
    const all = (selector: string) => [...table.querySelectorAll<HTMLElement>(selector)];
    // A row that spans several columns can outgrow the table without widening it.
    const { left, right } = root.getBoundingClientRect();
    const rows = [
      table,
      ...all(root.matches("[data-cramped]") ? NEAR_ROWS : `${NEAR_ROWS}, .kt-top`),
    ];
    return (
      rows.every((row) => {
        const box = row.getBoundingClientRect();
        return !box.width || (box.left > left - 1 && box.right < right + 1);
      }) && all(WORDS).every((words) => words.scrollWidth <= words.clientWidth + 1)
    );
  }

  /** It is `even` where all seats matter alike, as on a shared screen. */
  fit(even: boolean) {
    const { root } = this;
    const screen = `${root.offsetWidth} ${shapeOf(root)} ${textScale()}`;
    const height = root.offsetHeight;
    root.style.setProperty("--width", `${root.clientWidth}px`);
    // A hint above the board, or a longer prompt, needs only a small step. That is ten times quicker.
    const grown = height / this.#best.height;
    if (screen === this.#best.screen && grown < 1.12 && grown > 0.7 && this.#shrinkToFit()) return;
    this.#best = { screen, height, ...this.#search(even) };
    this.#shrinkToFit();
  }

  #shrinkToFit() {
    let { near, far } = this.#best;
    while (!this.#attempt(near, far)) {
      if (Math.max(near, far) <= SMALLEST) return false;
      [near, far] = [near * AIR, far * AIR];
    }
    return true;
  }

  #search(even: boolean) {
    this.root.classList.add("measuring");
    const isCramped = this.#makeRoom(even);
    const largest = (low: number, high: number, sizes: (size: number) => [number, number]) => {
      high = Math.min(high, isCramped ? SMALLEST : LARGEST);
      while (high - low > low / 30) {
        const middle = Math.sqrt(low * high);
        if (this.#attempt(...sizes(middle))) low = middle;
        else high = middle;
      }
      return low;
    };
    const both = largest(SMALLEST, LARGEST, (size) => [size, size]);
    const near = largest(both, both * (even ? 1.3 : 1.7), (size) => [size, both]);
    const far = largest(both, near * 1.3, (size) => [near, size]);
    this.root.classList.remove("measuring");
    return { near: near * AIR, far: far * AIR };
  }

  /**
   * Where even the smallest cards do not fit, large text gives way; then the other seats scroll,
   * which is `cramped`; and then ordinary text gives way a little.
   */
  #makeRoom(even: boolean) {
    const fitsWith = (scale: number, isCramped: boolean) => {
      this.root.style.setProperty("--rem", `${16 * scale}px`);
      this.root.toggleAttribute("data-large-text", scale > 1.3);
      this.root.toggleAttribute("data-cramped", isCramped);
      return this.#attempt(SMALLEST, SMALLEST);
    };
    for (let scale = textScale(); scale > 1; scale *= 0.9) if (fitsWith(scale, false)) return false;
    const usual = Math.min(1, textScale());
    if (fitsWith(usual, false)) return false;
    if (even) return true; // no seat is nearer than another, so the whole board scrolls
    if (!fitsWith(usual, true)) fitsWith(0.86, true);
    return true;
  }

  #attempt(near: number, far: number) {
    this.root.style.setProperty("--near", `${Math.max(SMALLEST, near)}px`);
    this.root.style.setProperty("--far", `${Math.max(SMALLEST, far)}px`);
    return this.fits();
  }
}
