/** The types of docs/protocol.md, as far as the page reads them. */

/** @import {GameEvent, Screen} from "../board/contract.js" */

/** @typedef {string | number | boolean} Value */
/** @typedef {Record<string, Value>} Options */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {Value | null} default
 * @property {[number, number] | null} span
 * @property {string[]} choices
 * @property {number[]} offered
 */

/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {[number, number]} players
 * @property {Option[]} options
 * @property {Options} with_children
 * @property {string[]} clock_options
 * @property {boolean} cooperative
 * @property {boolean} memory_game
 * @property {string | null} difficulty
 * @property {Record<string, Record<string, Record<string, number>>>} bot_wins
 */

/** @typedef {{needs_password: boolean, games: Offer[]}} Info */
/** @typedef {{link: string, reach: string, other_links: string[]}} Invitation */

/**
 * @typedef {object} Summary
 * @property {string} code
 * @property {string} game
 * @property {string} phase
 * @property {string[]} names
 * @property {boolean} full
 * @property {boolean} locked
 * @property {Invitation} invitation
 */

/**
 * @typedef {object} Person
 * @property {number} id
 * @property {string} name
 * @property {string} label
 * @property {number} avatar
 * @property {"player" | "watcher" | "screen" | "gone"} role
 * @property {number | null} seat
 * @property {number | null} device
 * @property {string | null} bot
 * @property {boolean} online
 * @property {boolean} minded
 * @property {number | null} asks_for
 * @property {boolean} aid
 * @property {boolean} hints
 * @property {boolean} aloud
 * @property {number} games
 * @property {number} wins
 */

/**
 * @typedef {object} TableInfo
 * @property {string} code
 * @property {"lobby" | "playing" | "over"} phase
 * @property {string} game
 * @property {Options} options
 * @property {number | null} first
 * @property {number | null} host
 * @property {boolean} host_away
 * @property {string} pace
 * @property {boolean} locked
 * @property {boolean} paused
 * @property {Person[]} people
 */

/**
 * @typedef {object} You
 * @property {number[]} people
 * @property {boolean} host
 * @property {number[]} seats
 * @property {number | null} seat
 * @property {number | null} hand_to
 */

/** @typedef {{round: number, hands: string[][], points: number[], scores: number[]}} Round */
/** @typedef {{ending: string, reason: string | null, scores: number[], winners: number[]}} Result */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string} name
 * @property {Options} options
 * @property {number[]} seats
 * @property {boolean} same_deal
 * @property {number} version
 * @property {Screen} screen
 * @property {string[]} legal_moves
 * @property {string[]} legal_signals
 * @property {{place: number, card: string}[]} looks
 * @property {Round | null} reveal
 * @property {number[]} waiting_for
 * @property {number[]} overdue
 * @property {number[][]} sheet
 * @property {{left: number, running: boolean} | null} clock
 * @property {{step: number, steps: number, seat: number | null, move: string | null} | null} lesson
 * @property {Result | null} result
 */

/**
 * @typedef {object} State
 * @property {TableInfo} table
 * @property {You} you
 * @property {Game | null} game
 * @property {GameEvent[]} events
 * @property {GameEvent[] | null} history
 */

/** @typedef {{type: string} & Record<string, unknown>} Command */
/** @typedef {{move: string, reason: string, values: Record<string, unknown>}} Hint */
/** @typedef {{type: "done", hint: Hint | null}} Done */
/** @typedef {{type: "refused", key: string, values: Options, message: string}} Refused */

/** @typedef {{seat: number | null, move: string | null, events: GameEvent[], screen: Screen}} Frame */

/**
 * @typedef {object} Replay
 * @property {string} game
 * @property {number} players
 * @property {Options} options
 * @property {string[] | null} names
 * @property {Frame[]} frames
 */

/**
 * @typedef {object} Decision
 * @property {number} index
 * @property {number} seat
 * @property {string} move
 * @property {string | null} better
 * @property {number} cost
 * @property {number} gain
 */

/**
 * @typedef {object} SeatReview
 * @property {number} seat
 * @property {number} decisions
 * @property {number} mistakes
 * @property {Decision[]} costliest
 * @property {Decision[]} best
 */

export {};
