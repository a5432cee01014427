/** Events as sentences. A game says which sentence; the blanks are filled alike for all. */

/** @typedef {import("./contract.js").GameEvent} GameEvent */
/** @typedef {import("./contract.js").Seat} Seat */
/** @typedef {import("./contract.js").Translate} Translate */

/**
 * @typedef {object} Narrator
 * @property {string[]} kinds The game's own events that have a sentence, `event.<kind>`.
 * @property {(words: string[]) => [key: string, values?: Record<string, unknown>]} move
 */

/** @param {string} word A seat's letter in a move's notation, perhaps with more after it. */
export const seatIn = (word) => word.charCodeAt(0) - 65;

/** @param {number} seat */
export const letterOf = (seat) => String.fromCharCode(65 + seat);

/**
 * @param {Translate} t
 * @param {Record<string, unknown>} values
 * @param {Seat[]} seats
 */
export function blanks(t, values, seats) {
  /** @type {Record<string, string | number>} */
  const words = {};
  for (const [name, value] of Object.entries(values)) {
    if (typeof value !== "string" && typeof value !== "number") continue;
    if (["card", "task", "colour"].includes(name)) words[name] = t(`${name}.${value}`);
    else if (typeof value === "string") words[name] = value;
    else if (name === "seat") words.name = seats[value]?.name ?? "";
    else words[name] = name === "other" ? (seats[value]?.name ?? "") : value;
  }
  return words;
}

/**
 * @param {Translate} t
 * @param {Narrator} narrator
 * @param {GameEvent} event
 * @param {Seat[]} seats
 */
export function narrate(t, narrator, event, seats) {
  if (event.move) {
    const [key, values] = narrator.move(event.move.split(" "));
    return t(`move.${key}`, blanks(t, { seat: event.seat, ...values }, seats));
  }
  if (event.kind === "round_end") {
    const sums = seats.map(({ name }, seat) =>
      t("board.adds", { name, count: event.points?.[seat] ?? 0 }),
    );
    return [t("event.round_end", { round: event.round ?? 0 }), ...sums].join(" ");
  }
  if (event.kind === "game_end") return t(`end.${event.reason}`);
  if (event.kind !== "deal" && !narrator.kinds.includes(event.kind)) return "";
  return t(`event.${event.kind}`, blanks(t, { ...event, count: event.cards?.length }, seats));
}
