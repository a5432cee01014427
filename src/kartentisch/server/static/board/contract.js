/**
 * The contract between the shell (everything around the table) and a board (one game's felt).
 *
 * A game's folder, `games/<name>/`, holds:
 * - `index.js`, a {@link BoardModule}. Its words are `words/board`, and the game's `about` and `game`.
 * - `rules.js`, a {@link RulesModule}. Its words are those and the game's `rules`.
 * - `cover.svg`, a 320 by 200 picture with its own background, for an `<img>`.
 *
 * Both modules load their own styles, and follow the page's `color-scheme` and root font size.
 */

/**
 * The sentence for a key, in the page's present language. `count` picks `.one` or `.other`.
 * @typedef {(key: string, values?: Record<string, string | number>) => string} Translate
 */

/**
 * @typedef {object} Seat
 * @property {string} name As it is to be shown: two Mias are already told apart.
 * @property {() => Element} avatar Makes a new picture of this player, which scales to its box.
 * @property {boolean} bot A bot plays here, or minds the seat.
 * @property {boolean} present False while a person has no page open.
 */

/**
 * An event of the engine as a spectator witnesses it (`core/events.py`).
 * @typedef {object} GameEvent
 * @property {string} kind
 * @property {number} [seat]
 * @property {string} [move]
 * @property {number} [place]
 * @property {string} [card]
 * @property {string[]} [cards]
 * @property {string} [task]
 * @property {number} [round]
 * @property {string[][]} [hands]
 * @property {number[]} [points]
 * @property {number[]} [scores]
 * @property {number[]} [winners]
 * @property {string} [reason]
 */

/**
 * What every game's screen has (`core/view.py`). Only a board reads the rest.
 * @typedef {object} Screen
 * @property {string} game
 * @property {number | null} seat
 * @property {number} round
 * @property {number | null} turn
 * @property {number[]} scores
 * @property {boolean} is_over
 * @property {number[]} winners
 */

/**
 * All that a board shows. It keeps nothing private from one scene to the next, so handing a
 * device over is just a scene with another `screen.seat`.
 * @template {Screen} [S=Screen]
 * @typedef {object} Scene
 * @property {"play" | "watch" | "replay"} mode `watch` is a spectator or a television; `replay` is
 *   a finished game's open screen. Neither takes taps.
 * @property {S} screen
 * @property {Seat[]} seats
 * @property {Record<string, string | number | boolean>} options The game's options.
 * @property {string[]} moves The legal moves of `screen.seat`; none while the table is paused or waits.
 * @property {string[]} signals Its legal signals.
 * @property {GameEvent[]} events What is new since the last scene, to be animated. Empty after a
 *   reload or a jump, and when something other than the game has changed.
 * @property {{place: number, card: string}[]} [looks] This seat's looks that are still open.
 * @property {number[]} [waitingFor] Seats whose opening look the round waits for.
 * @property {string | null} [highlight] A hinted or lesson move: the board points at its taps.
 */

/**
 * What a board may ask of the shell.
 * @typedef {object} Shell
 * @property {Translate} t
 * @property {(move: string) => Promise<boolean>} play Send a move or signal of the scene's seat,
 *   legal or not. Resolves with whether it was made, and never rejects. The shell words a refusal.
 * @property {() => void} dismissLooks
 * @property {(text: string) => void} announce Say this in the live region: a look, a drawn card.
 *   It is never spoken aloud, and is removed once the game or the looks move on.
 * @property {(text: string, mine: boolean) => void} prompted The felt's prompt has changed. `mine`
 *   is true when it asks this seat to act; then it is for the live region and for reading aloud.
 * @property {(text: string) => void} readAloud Speak something public, if this seat wants that.
 * @property {(question: string, yes: string) => Promise<boolean>} confirm
 * @property {(sound: "card" | "flip" | "shuffle" | "knock" | "good" | "bad") => void} sound
 */

/**
 * @typedef {object} Board
 * @property {(scene: Scene) => Promise<void>} show Draws at once, at any time (also after a change
 *   of language), and resolves when the cards have come to rest: the moment for a round's reveal.
 * @property {(event: GameEvent, seats: Seat[]) => string} narrate A sentence for the live region
 *   and the log, or "" when the event needs none. Needs no scene.
 * @property {(event: GameEvent, seats: Seat[]) => HTMLElement | null} reveal A `round_end` event's
 *   cards and sums, for the shell to frame; null in a game that has nothing to reveal.
 * @property {(values: Record<string, unknown>, seats: Seat[]) => Record<string, string | number>} blanks
 *   A refusal's or a hint's values as words: cards, tasks, colours and seats get their names.
 * @property {() => void} destroy
 */

/**
 * @typedef {object} BoardModule
 * @property {(host: HTMLElement, shell: Shell) => Promise<Board>} mount The board fills `host`,
 *   which needs a definite width and height and no padding. It scrolls inside when it must.
 */

/**
 * @typedef {object} RulesModule
 * @property {(t: Translate) => Promise<HTMLElement>} rules The illustrated rules; headings are `h3`.
 */

export {};
