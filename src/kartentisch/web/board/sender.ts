/**
 * A board's moves on their way to the table. While one waits for its answer, the player may pick up
 * the next card and put it down. That move follows if it is still the one that was meant.
 */

import { batch } from "@preact/signals";
import type { Moves } from "../net/moves.ts";
import type { GameEvent } from "../net/protocol.ts";
import type { Scene } from "./contract.ts";
import type { Prompt } from "./prompt.ts";
import type { Shell } from "./shell.ts";
import type { Sending, Sight } from "./sight.ts";

/** As much of a board as this needs. */
interface Board {
  readonly shell: Shell;
  readonly moves: Moves;
  readonly scene: Scene;
  readonly sight: Sight;
  readonly me: number | null;
  readonly closing: boolean;
  readonly prompt: Prompt;
  readonly offers: Map<string, { chosen?: number; anyTime?: boolean }>;
  shownBy(control: string): string | undefined;
  refuse(why: string): void;
  putBack(): void;
}

export class Sender {
  /** The control whose tap is running, and the one that a card was dragged from. */
  #touch: Pick<Sending, "by" | "from"> = {};

  constructor(readonly board: Board) {}

  /** Whether a finger on this control can do anything just now. */
  accepts(control: string) {
    const { sight, closing, offers } = this.board;
    if (closing || sight.sendings.some(({ cards }) => cards.has(control))) return false;
    if (!sight.sendings.length || offers.get(control)?.anyTime) return true;
    return sight.isAhead && sight.choice !== null;
  }

  /** Runs what a control offers, if it accepts. */
  act(control: string, action: () => void, from?: string) {
    const { sight } = this.board;
    if (!this.accepts(control)) return;
    batch(() => {
      // Only now, so that the usual tap that sends a move has no card to draw anew.
      if (sight.sendings.length && !sight.isAhead) [sight.choice, sight.isAhead] = [null, true];
      this.#touch = { by: control, from };
      action();
      this.#touch = {};
    });
  }

  send(notation: string) {
    const { board } = this;
    const { sight, scene, offers } = board;
    const isAhead = sight.sendings.length > 0;
    // While the table waits it could become legal on its way.
    if (!isAhead && !scene.moves.length && !scene.signals.includes(notation)) {
      return board.refuse(board.prompt.text);
    }
    const chosen = [...offers].map(([name, { chosen = 0 }]) => [name, chosen] as const);
    const sending: Sending = {
      notation,
      choice: sight.choice,
      ...this.#touch,
      shows: board.shownBy(this.#touch.by ?? ""),
      cards: new Map(chosen.filter(([, count]) => count)),
    };
    sight.sendings = [...sight.sendings, sending];
    if (isAhead) sight.choice = null;
    else this.#post(sending);
  }

  /** Called with each new scene's events. */
  follow(events: GameEvent[]) {
    const { sight, me } = this.board;
    const [first] = sight.sendings;
    // Of a move that is made face down, the events have only what its wording has.
    const heard =
      first && (this.board.moves.get(first.notation).wording.values.move ?? first.notation);
    const isShown = events.some(({ seat, move }) => seat === me && move === heard);
    if (first && (isShown || first.isMade)) this.#settle(first, events);
  }

  async #post(sending: Sending) {
    const { board } = this;
    const { scene } = board;
    const refusal = await board.shell.play(sending.notation, scene);
    // A refusal may name a card, so it ends with the sight that the move was made in.
    if (board.sight.sendings[0] !== sending || !board.sight.lasts()) return;
    sending.isMade = refusal === undefined;
    // The scene that a move led to may yet be on its way. A repeated signal leads to none.
    if (sending.isMade && !scene.signals.includes(sending.notation)) return;
    batch(() => {
      if (refusal !== undefined) {
        board.shell.refuse(refusal, board.sight.lasts);
        board.shell.sound("bad");
      }
      this.#settle(sending, []);
    });
    board.putBack();
  }

  #settle(done: Sending, events: GameEvent[]) {
    const { board } = this;
    const { sight, me } = board;
    const [next, ...later] = sight.sendings.slice(1);
    if (!sight.isAhead) sight.choice = null;
    sight.isAhead = !!next;
    sight.sendings = next ? [next, ...later] : [];
    if (!next) return;
    const isAlone = events.every(({ kind, seat }) => kind !== "move" || seat === me);
    // Once the scene is drawn, the controls say what they show.
    queueMicrotask(() => {
      if (board.sight.sendings[0] !== next) return;
      const isAsSeen =
        board.shownBy(next.by ?? "") === next.shows || (next.by === done.by && isAlone);
      if (isAsSeen && board.scene.moves.includes(next.notation)) return this.#post(next);
      // The card stays in the player's fingers.
      Object.assign(board.sight, { sendings: [], isAhead: false, choice: next.choice });
      board.putBack();
    });
  }
}
