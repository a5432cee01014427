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

/** How much larger than usual the reader has made the text. */
export const textScale = () =>
  Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

export const largeText = () => textScale() > 1.3;

export function shapeOf({ offsetWidth: width, offsetHeight: height }: HTMLElement): Shape {
  if (width < height * 1.1 || width < 620 * textScale()) return "tall";
  return height < 480 ? "low" : "wide";
}

export class Fitter {
  /** What the last full search found, and for which screen. */
  best = { screen: "", height: 0, near: 0, far: 0 };

  constructor(
    readonly root: HTMLElement,
    readonly table: HTMLElement,
  ) {}

  fits(mayScroll = false) {
    const { root, table } = this;
    // A row that spans several columns can outgrow the table without widening it.
    const rows = [table, ...table.querySelectorAll<HTMLElement>(".kt-top, .kt-near")];
    return (
      (mayScroll || table.offsetHeight <= root.clientHeight) &&
      rows.every((row) => row.offsetLeft + row.offsetWidth <= root.clientWidth + 1)
    );
  }

  /** It is `even` where all seats matter alike, as on a shared screen. */
  fit(even: boolean) {
    const { root } = this;
    const [screen, height] = [
      `${root.offsetWidth} ${shapeOf(root)} ${textScale()}`,
      root.offsetHeight,
    ];
    root.style.setProperty("--width", `${root.clientWidth}px`);
    // A hint above the board, or a longer prompt, needs only a small step. That is ten times quicker.
    const grown = height / this.best.height;
    if (screen !== this.best.screen || grown > 1.12 || grown < 0.7 || largeText()) {
      this.best = { screen, height, ...this.search(even) };
    }
    let { near, far } = this.best;
    while (!this.attempt(near, far, largeText()) && Math.max(near, far) > SMALLEST) {
      [near, far] = [near * AIR, far * AIR];
    }
  }

  search(even: boolean) {
    this.root.classList.add("measuring");
    // Someone who needs large text is better served by scrolling than by tiny cards.
    const scrolls = largeText() && !this.attempt(SMALLEST, SMALLEST, false);
    const largest = (low: number, high: number, sizes: (size: number) => [number, number]) => {
      high = Math.min(high, scrolls ? SMALLEST * 1.5 : LARGEST);
      while (high - low > low / 30) {
        const middle = Math.sqrt(low * high);
        if (this.attempt(...sizes(middle), scrolls)) low = middle;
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

  attempt(near: number, far: number, mayScroll: boolean) {
    this.root.style.setProperty("--near", `${Math.max(SMALLEST, near)}px`);
    this.root.style.setProperty("--far", `${Math.max(SMALLEST, far)}px`);
    return this.fits(mayScroll);
  }
}
