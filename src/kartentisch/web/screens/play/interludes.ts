/** Decides what comes between the turns: a round's showdown, a hand-over, the ending. */

import { calm } from "../../board/motion.ts";
import type { Revealed } from "../../board/showdown.ts";
import type { Round } from "../../net/protocol.ts";
import { closeDialogs } from "../../ui/dialog.tsx";
import { observed } from "../../ui/rendering.tsx";
import { t } from "../../ui/words.ts";
import type { Play } from "./play.ts";
import { openLastRound } from "./scores.tsx";

/** How long the sums stay where the table waits for nobody. */
const UNATTENDED_MS = { usually: 4500, withoutShow: 10_000 };

export class Interludes {
  /** What lies over the board. While `peeking`, the ending is put aside to show the cards. */
  @observed accessor showing: "nothing" | "handover" | "ending" | "peeking" = "nothing";
  /** The seat that a hand-over asks for. */
  @observed accessor handTo = 0;
  /** The seat whose player has said that it is them, at the hand-over that is showing. */
  @observed accessor takenBy: number | null = null;
  /** The latest round whose sums have been counted on this screen. */
  @observed accessor #counted = 0;
  /** The latest round whose sums have been put away here. */
  @observed accessor #read = 0;
  /** A round that is shown to its end, although bots may be playing the next. */
  @observed accessor #kept: Round | undefined;
  /** The latest round whose showdown has begun. */
  #begun = 0;
  #scenes = 0;
  /** The seat whose cards show, since it has been its turn. */
  #mover: number | null = null;

  constructor(readonly play: Play) {}

  /**
   * No cards are drawn. A hand-over does not wait for the table to take the last seat's away, and
   * they stay covered if the turn comes back meanwhile: the device may have changed hands.
   */
  get isCovered() {
    const { coveredFor, state } = this.play.table;
    const { seat, seats, hand_to: next } = state.you;
    const isPassing = this.showing === "handover" && seat !== null && seats.length > 1;
    return coveredFor !== null || (isPassing && (next !== null || seat !== this.takenBy));
  }

  /** The finished round that lies on the table. Who finds a game over goes straight to its ending. */
  get finished() {
    const { game, witnessedEnd } = this.play;
    const round = this.#kept ?? game.reveal;
    return round && round.round > this.#read && (!game.result || witnessedEnd) ? round : undefined;
  }

  /** That round, once its sums are there. */
  get counted() {
    return this.finished?.round === this.#counted ? this.finished : undefined;
  }

  get revealed(): Revealed | undefined {
    const { finished: round, play } = this;
    const highestWins = play.table.offer.highest_wins;
    if (!round || play.table.ticket.tv) return round && { round, highestWins };
    const label = t(this.#isLast(round) ? "reveal.last" : "reveal.next");
    return { round, highestWins, onward: { label, tap: () => this.#goOn(round) } };
  }

  /** The next round is dealt at once, but begins only when the last one's sums have been seen. */
  get round() {
    return (this.finished ?? this.play.game.screen).round;
  }

  /** Called with each scene. `rest` resolves when the board's cards have come to rest. */
  async follow(rest: Promise<void>) {
    const scene = ++this.#scenes;
    const { game, table } = this.play;
    const { finished } = this;
    const { seat, hand_to: next } = table.state.you;
    if (seat === null || seat === game.screen.turn) this.#mover = seat;
    if (finished || (seat !== null && next === null && !game.result)) this.show("nothing");
    if (finished && finished.round !== this.#begun) this.#begin(finished, rest);
    await rest;
    if (scene === this.#scenes) this.#next();
  }

  /** Nobody waits for a game's last sums, so they outlast a quick rematch in a dialog. */
  end() {
    const { finished, play } = this;
    const { ticket, state } = play.table;
    const hasMovedOn = state.game?.number !== play.game.number;
    if (finished && play.game.result && hasMovedOn && !ticket.tv) openLastRound(play, finished);
  }

  show(what: Interludes["showing"], handTo = 0) {
    [this.showing, this.handTo] = [what, handTo];
  }

  #next() {
    const { game, table, hasEnded } = this.play;
    const { seat, seats, hand_to: next } = table.state.you;
    if (hasEnded || this.finished) return;
    if (game.result) this.show(this.showing === "peeking" ? "peeking" : "ending");
    else if (game.looks.length) this.show("nothing");
    else if (this.play.isFlat) {
      this.show("nothing");
      const wanted = next ?? seat ?? seats.at(0) ?? null;
      if (wanted !== seat) table.send({ type: "show", seat: wanted });
    } else {
      this.show(next === null ? "nothing" : "handover", next ?? 0);
      // A shared device is passed on while a bot is still moving.
      const hasPassed = seats.length > 1 && seat === this.#mover && seat !== game.screen.turn;
      if (seat !== null && (next !== null || hasPassed)) table.send({ type: "show", seat: null });
    }
  }

  async #begin(round: Round, counted: Promise<void>) {
    const { game, table } = this.play;
    this.#begun = round.round;
    closeDialogs(({ kind }) => kind.startsWith("reveal"));
    const isUnattended = !game.waiting_for.length;
    if (isUnattended && !game.result && !calm()) this.#kept = round;
    await counted;
    this.#counted = round.round;
    if (!isUnattended) return;
    const wait = UNATTENDED_MS[calm() && !game.result ? "withoutShow" : "usually"];
    setTimeout(() => {
      if (table.ticket.tv) this.#putAway(round);
      else if (this.#kept === round) this.#kept = undefined;
    }, wait);
  }

  #isLast({ round }: Round) {
    const { result, sheet } = this.play.game;
    return !!result && round === sheet.length;
  }

  /** The sums stay until the table has answered, so that the deal comes with its opening look. */
  async #goOn(round: Round) {
    const { table, game } = this.play;
    const isAwaited = !game.result && !!game.reveal && table.state.you.seats.length > 0;
    if (!isAwaited || (await table.send({ type: "read", round: round.round })))
      this.#putAway(round);
  }

  #putAway(round: Round) {
    this.#read = Math.max(this.#read, round.round);
    if (this.#kept === round) this.#kept = undefined;
  }
}
