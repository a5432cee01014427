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
/** In widths of a seat's cards. */
const PORTRAIT_SIZES = [1.5, 1.2, 0.95];
/** The share of their size that cards keep at least, for the sake of portraits. */
const KEPT_ON_A_LARGE_SCREEN = 0.94;
/** Beside smaller cards a portrait is hardly larger than the face on a name plate. */
const SMALLEST_WITH_PORTRAIT = 48;
const NEAR_ROWS = ".kt-near, .kt-near .kt-row > *, .kt-near .kt-plate, .kt-centre";
/** No word may be wider than its place. */
const WORDS = ".kt-prompt > span, .kt-action:not([data-glow=target]) > span";

/** The space that a board has. */
export interface Frame {
  width: number;
  height: number;
  shape: Shape;
  /** How much larger than usual the reader has made the text. */
  textScale: number;
}

export function frameOf({ offsetWidth: width, offsetHeight: height }: HTMLElement): Frame {
  const isTall = width < height * 1.1 || (width < 620 && height >= 400);
  const shape = isTall ? "tall" : height < 480 ? "low" : "wide";
  const textScale = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  return { width, height, shape, textScale };
}

/** What has given way to the cards. */
interface Room {
  /** Of the text. */
  scale: number;
  isCramped: boolean;
  /** There is no space for more than the smallest cards. */
  isFull: boolean;
}

/** Large faces. */
interface Portraits {
  size: number;
  /** Where they are at the seats to the left and right, which may lack width or height. */
  flanks: "above" | "beside";
}

/** What a full search has found. */
interface Fit extends Room {
  screen: string;
  height: number;
  near: number;
  far: number;
  /** Without them, the faces stay on the name plates. */
  portraits?: Portraits;
}

/** The first fit of each kind of board, which a rematch or a hand-over starts from. */
const firstFits = new Map<string, Fit>();

export class Fitter {
  #best?: Fit;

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

  /** It is `even` where all seats matter alike, as on a shared screen. Boards of a `kind` fit alike. */
  fit({ width, height, shape, textScale }: Frame, even: boolean, kind: string) {
    const screen = `${width} ${shape} ${textScale}`;
    const key = `${kind} ${screen} ${height}`;
    this.root.style.setProperty("--width", `${width}px`);
    const known = this.#best ?? firstFits.get(key);
    // A hint above the board, or a longer prompt, needs only a small step. That is ten times quicker.
    const grown = height / (known?.height ?? 0);
    const isNear = known?.screen === screen && grown < 1.12 && grown > 0.7;
    if (isNear && this.#shrinkToFit(known)) return;
    const found = { screen, height, ...this.#search(even, textScale, shape) };
    if (!this.#best) firstFits.set(key, found);
    this.#shrinkToFit(found);
  }

  #shrinkToFit(fit: Fit) {
    this.#best = fit;
    this.#setPortraits(fit.portraits);
    this.#setRoom(fit);
    let { near, far } = fit;
    while (!this.#attempt(near, far)) {
      if (Math.max(near, far) <= SMALLEST) return false;
      [near, far] = [near * AIR, far * AIR];
    }
    return true;
  }

  #search(even: boolean, textScale: number, shape: Shape) {
    this.root.classList.add("measuring");
    this.#setPortraits();
    const room = this.#makeRoom(even, textScale);
    const largest = (low: number, high: number, sizes: (size: number) => [number, number]) => {
      high = Math.min(high, room.isFull ? SMALLEST : LARGEST);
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
    const sizes = this.#addPortraits(near * AIR, far * AIR, shape);
    this.root.classList.remove("measuring");
    return { ...room, ...sizes };
  }

  /** Takes the largest portraits that leave the cards as they are, or on a large screen nearly so. */
  #addPortraits(near: number, far: number, shape: Shape) {
    const isRoomy = shape !== "low" && Math.min(near, far) >= SMALLEST_WITH_PORTRAIT;
    const shares = shape === "wide" ? [1, KEPT_ON_A_LARGE_SCREEN] : [1];
    const places = shape === "wide" ? (["above", "beside"] as const) : (["beside"] as const);
    for (const kept of isRoomy ? shares : []) {
      for (const size of PORTRAIT_SIZES) {
        for (const flanks of places) {
          const fit = { near: near * kept, far: far * kept, portraits: { size, flanks } };
          this.#setPortraits(fit.portraits);
          if (this.#attempt(fit.near, fit.far)) return fit;
        }
      }
    }
    return { near, far };
  }

  #setPortraits(portraits?: Portraits) {
    this.root.style.setProperty("--portrait", String(portraits?.size ?? 0));
    if (portraits) this.root.dataset.portraits = portraits.flanks;
    else delete this.root.dataset.portraits;
  }

  /**
   * Where even the smallest cards do not fit, large text gives way; then the other seats scroll,
   * which is `cramped`; and then ordinary text gives way a little.
   */
  #makeRoom(even: boolean, textScale: number): Room {
    const rooms: Room[] = [];
    const add = (scale: number, isCramped: boolean, isFull: boolean) =>
      rooms.push({ scale, isCramped, isFull });
    const usual = Math.min(1, textScale);
    for (let scale = textScale; scale > 1; scale *= 0.9) add(scale, false, false);
    add(usual, false, false);
    // Where no seat is nearer than another, the whole board scrolls.
    if (even) add(usual, false, true);
    else for (const scale of [usual, 0.86]) add(scale, true, true);
    const fits = (room: Room) => {
      this.#setRoom(room);
      return this.#attempt(SMALLEST, SMALLEST);
    };
    return rooms.find(fits) ?? rooms[rooms.length - 1];
  }

  #setRoom({ scale, isCramped }: Room) {
    this.root.style.setProperty("--rem", `${16 * scale}px`);
    this.root.toggleAttribute("data-large-text", scale > 1.3);
    this.root.toggleAttribute("data-cramped", isCramped);
  }

  #attempt(near: number, far: number) {
    this.root.style.setProperty("--near", `${Math.max(SMALLEST, near)}px`);
    this.root.style.setProperty("--far", `${Math.max(SMALLEST, far)}px`);
    return this.fits();
  }
}
