/** One game as this browser plays it: what its board is shown, its moves and its hints. */

import type { Scene } from "../../board/contract.ts";
import type { Shell } from "../../board/shell.ts";
import type { Sight } from "../../board/sight.ts";
import { worded } from "../../net/http.ts";
import type { Game, GameEvent, State } from "../../net/protocol.ts";
import { always } from "../../ui/lasting.ts";
import { observed } from "../../ui/rendering.tsx";
import { sound } from "../../ui/sound.ts";
import { t } from "../../ui/words.ts";
import { isOver } from "../family/cups.tsx";
import type { Kit } from "../kits.ts";
import { liesFlat } from "../table/flat.tsx";
import type { Table } from "../table/table.ts";
import { Narrator } from "./narrator.ts";
import { shellOf } from "./shell.tsx";
import { Tempers } from "./tempers.ts";

/** The cards have just been dealt. */
const isFresh = ({ game, history, events }: State) =>
  !game?.result && (history ?? events).every(({ kind }) => kind !== "move");

export class Play {
  readonly narrator: Narrator = new Narrator(this);
  readonly shell: Shell;
  @observed accessor game: Game;
  /** The board's, which has all that is private. */
  @observed accessor sight: Sight | undefined;
  @observed accessor isAskingHint = false;
  /** The page has moved on to something else. */
  @observed accessor hasEnded = false;
  /** The seat whose turn this page calls: one of its own or, on a television, any person's. */
  @observed accessor called: number | null = null;
  /** Whether this page saw the game end, as opposed to finding it over. */
  witnessedEnd = false;
  /** When the clock was as `game.clock` says, by `performance.now()`. */
  receivedAt = 0;
  /** The family's cup while this game ran, which the game may have ended. */
  runningCup?: number;
  /** Counts the jumps, after which a position does not follow from the one before. */
  #run = 0;
  #unshown: GameEvent[] = [];
  #hasBegun = false;
  #hasHurried = false;
  #tempers = new Tempers();

  constructor(
    readonly table: Table,
    game: Game,
    readonly kit: Kit,
  ) {
    this.game = game;
    this.shell = shellOf(this);
  }

  get ui() {
    return this.kit.ui;
  }

  get seats() {
    return this.table.seatsOf(this.game.seats);
  }

  get names() {
    return this.seats.map(({ name }) => name);
  }

  /** The person whose cards are showing. */
  get me() {
    return this.table.players.at(this.table.state.you.seat ?? Infinity);
  }

  /** The device lies in the middle, and this game can be shown that way. */
  get isFlat() {
    const { table, game, ui } = this;
    const isShared = table.state.you.seats.length > 1 && !!ui.liesOpen?.(game.options);
    return liesFlat(table) && (!!table.ticket.tv || isShared);
  }

  /** Words that name a card would be read by those who may not know it. */
  get isReadByAll() {
    return this.isFlat && this.table.offer.memory_game;
  }

  get isMyTurn() {
    return this.called !== null && !this.table.ticket.tv;
  }

  get mayHurry() {
    return this.table.state.you.seats.some((seat) => seat === this.game.may_hurry);
  }

  /** Once is enough for all bots up to this device's turn. */
  async hurry() {
    if (!this.mayHurry || this.#hasHurried) return;
    this.#hasHurried = true;
    if (await this.table.attempt({ type: "hurry" })) this.#hasHurried = false;
  }

  /** The hint, for as long as it is about the position on the table. */
  get hint() {
    const { sight, game } = this;
    return sight?.lasts() && sight.hint?.version === game.version ? sight.hint : undefined;
  }

  receive(state: State) {
    const before = this.game;
    this.game = state.game ?? before;
    if (state.history && this.game.version !== before.version) this.#run++;
    this.receivedAt = performance.now();
    const cup = this.table.family?.home.cup;
    if (cup && !isOver(cup)) this.runningCup = cup.id;
    if (state.history) this.#unshown = [];
    this.#unshown.push(...state.events);
    this.witnessedEnd ||= state.events.some(({ kind }) => kind === "game_end");
    this.narrator.receive(state);
    // A signal leaves the position as it is, so its hint would stay after it has been given.
    const hinted = this.sight?.hint?.move;
    if (hinted && state.events.some(({ move }) => move === hinted)) this.dropHint();
    this.#tempers.receive(this.table, this.game, this.ui.mood);
    if (!this.mayHurry || state.history) this.#hasHurried = false;
    if (!this.#hasBegun && isFresh(state)) this.shell.sound("tune");
    this.#hasBegun = true;
    this.#call();
  }

  #call() {
    const [before, seat] = [this.called, this.#toCall()];
    this.called = seat;
    // From one of a phone's people to the next, it is in somebody's hand already.
    const isNews = this.table.ticket.tv ? seat !== before : before === null;
    if (seat !== null && isNews) sound("turn");
  }

  /** Whose turn it is, is public; whether one can move on the clock is not worth a chime. */
  #toCall() {
    const { table, game } = this;
    const { turn } = game.screen;
    if (game.result || turn === null || this.seats[turn].bot) return null;
    // A look at a card is part of the turn that it comes in.
    const goesOn = turn === this.called && !game.reveal;
    if (game.waiting_for.length && !goesOn) return null;
    return table.ticket.tv || table.state.you.seats.includes(turn) ? turn : null;
  }

  end() {
    this.hasEnded = true;
    this.sight?.end();
  }

  /** What the board shows now. Each event is in one scene only. */
  nextScene = (): Scene => {
    const { game, me } = this;
    const { seat } = this.table.state.you;
    const lessonMove = game.lesson?.seat === seat ? game.lesson.move : null;
    return {
      mode: seat === null ? "watch" : "play",
      screen: game.screen,
      options: game.options,
      seats: this.seats,
      version: game.version,
      run: this.#run,
      // A move of the asker's own would be the end of the question.
      moves: game.undo?.status === "open" && game.undo.seat === seat ? [] : game.legal_moves,
      unhurried: !!(me?.aid || me?.hints || me?.aloud) || this.table.isWithChildren,
      signals: game.legal_signals,
      events: this.#unshown.splice(0),
      looks: game.looks,
      waitingFor: game.waiting_for,
      listener: seat === null ? undefined : this.table.listener,
      highlight: lessonMove,
      flat: this.isFlat,
    };
  };

  /** The seat of this device whose turn could be taken back. */
  get undoSeat() {
    const { game, table } = this;
    const isAsked = game.undo?.status === "open" || table.state.table.paused;
    return isAsked ? undefined : table.state.you.seats.find((seat) => seat === game.may_undo);
  }

  async askUndo() {
    const { taken_back } = this.game;
    // Bots may move while the question is on its way. It is still about the same turn.
    for (
      let seat = this.undoSeat;
      seat !== undefined && this.game.taken_back === taken_back;
      seat = this.undoSeat
    ) {
      const { version } = this.game;
      const answer = await this.table.connection.send({ type: "undo", seat, version });
      if (answer.type === "done") return;
      if (answer.key !== "stale" || version === this.game.version)
        return this.shell.refuse(worded(answer), always);
    }
  }

  /** The cards are covered: no animation waits. */
  putAside() {
    this.#unshown = [];
  }

  async askHint() {
    const { sight, game, table, shell } = this;
    const { seat } = table.state.you;
    if (!sight || seat === null || this.isAskingHint) return;
    const notNow = () => shell.refuse(t("play.hint.not_now"), sight.lasts);
    if (!game.legal_moves.length && !game.legal_signals.length) return notNow();
    const { version } = game;
    this.isAskingHint = true;
    const answer = await table.connection.send({ type: "hint", seat, version });
    this.isAskingHint = false;
    if (answer.type === "done") sight.hint = answer.hint ? { ...answer.hint, version } : undefined;
    else if (game.legal_moves.length) shell.refuse(worded(answer), sight.lasts);
    else notNow();
  }

  dropHint() {
    if (this.sight) this.sight.hint = undefined;
  }
}

export interface InPlay {
  play: Play;
}
