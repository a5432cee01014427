/** Says what happens: to a screen reader, in the log, and aloud for who cannot read yet. */

import type { Seat } from "../../board/contract.ts";
import type { GameUi } from "../../board/game-ui.ts";
import type { Game, State } from "../../net/protocol.ts";
import { observed } from "../../ui/rendering.tsx";
import { speaker } from "../../ui/speech.ts";
import { announce, notice } from "../../ui/voice.tsx";
import { say, t } from "../../ui/words.ts";
import { latestMove, latestSignals, type Told, tell, toldOf } from "../story.ts";
import type { Table } from "../table/table.ts";

/** As much of a game in play as this needs. */
interface Play {
  readonly table: Table;
  readonly game: Game;
  readonly seats: Seat[];
  readonly ui: GameUi;
  readonly hasEnded: boolean;
}

/** In a memory game a long log would do the remembering. */
const LOGGED = { usually: 60, fromMemory: 12 };
/** After so many more moves, a task that was done is no news. */
const NEWS_MOVES = 4;
/** The events that a listener would miss. */
const SPOKEN = ["done", "skip"];
/** An excuse lies over the bar, which whoever is next may need. */
const EXCUSE_MS = 3500;

export class Narrator {
  @observed accessor #told: Told[] = [];
  /** The next round's news, which waits while the last one lies on the table. */
  @observed accessor #held: Told[] | undefined;
  /** The goals that have been read out. */
  #goals: string[] = [];
  /** The latest position whose excuse, if it had one, is no news any more. */
  #excused?: number;
  #lessonStep?: { step: number; text: string; isOwn: boolean };
  /** The lesson's steps before this one are behind the learner. */
  @observed accessor #learned = 0;

  constructor(readonly play: Play) {}

  receive({ events, history, narration }: State) {
    const { game, table } = this.play;
    if (history) [this.#told, this.#held] = [[], undefined];
    const told = toldOf(history ?? events, narration);
    if (this.#held) this.#held = [...this.#held, ...told];
    else {
      const dealt = told.findIndex(
        ({ event }) => event.kind === "deal" && event.round === game.screen.round,
      );
      if (game.reveal && !game.result && dealt >= 0) this.#held = told.splice(dealt);
      this.#tell(told, !history);
    }
    this.#passOnExcuse(!history);
    this.#teach();
    if (!table.hasListener) return;
    this.#tellGoals();
    if (!history && !game.lesson) this.#tellSignals(told);
  }

  #tellSignals(told: Told[]) {
    const { game, seats, table } = this.play;
    for (const signal of latestSignals(told)) {
      if (signal.event.seat === table.state.you.seat) continue;
      this.#say(tell(signal, seats, game), () => this.play.game.version === game.version);
      speaker.leadAgain(); // what to tap is the last thing that a child hears
    }
  }

  /** It outlasts the next play, since bots play on quickly. */
  #passOnExcuse(isNews: boolean) {
    const { play } = this;
    const { excuse, version, result } = play.game;
    const isFresh = isNews && version !== this.#excused;
    this.#excused = version;
    if (!excuse || !isFresh || result) return;
    const names = play.seats.map(({ name }) => name);
    const sentence = say(excuse, names, play.game);
    const lasts = () => !play.hasEnded && play.game.version <= version + 1;
    notice(sentence, "plain", lasts, EXCUSE_MS);
    this.#say(sentence, lasts);
  }

  /** No finished round lies on the table any more. */
  resume() {
    const held = this.#held;
    this.#held = undefined;
    if (held) this.#tell(held, true);
  }

  #tell(told: Told[], isNews: boolean) {
    const { game, seats } = this.play;
    this.#told = [...this.#told, ...told].slice(-LOGGED.usually);
    for (const news of isNews ? told : []) {
      const sentence = tell(news, seats, game);
      announce(sentence);
      if (!SPOKEN.includes(news.event.kind) || game.lesson) continue;
      this.#say(sentence, () => this.play.game.version < game.version + NEWS_MOVES);
    }
  }

  /** What has happened lately, the latest first. */
  lately(seats: Seat[]) {
    const { memory_game } = this.play.table.offer;
    const latest = this.#told.slice(memory_game ? -LOGGED.fromMemory : 0).reverse();
    return latest.map((told) => tell(told, seats, this.play.game));
  }

  /** What a television says of the last move. */
  caption(seats: Seat[]) {
    // What came of the last move is the showdown's to tell.
    if (this.#held) return t("lead.round_over", { round: (this.#held[0].event.round ?? 1) - 1 });
    const sentences = latestMove(this.#told).map((told) => tell(told, seats, this.play.game));
    return sentences.join(" ");
  }

  /** Why the rules ended the game. */
  ending(seats: Seat[]) {
    const told = this.#told.find(({ event }) => event.kind === "game_end");
    return told && tell(told, seats, this.play.game);
  }

  /** What a lesson says of the bots' moves is still worth hearing until the learner has moved. */
  #teach() {
    const { game, table } = this.play;
    const before = this.#lessonStep;
    if (!game.lesson || game.lesson.step === before?.step) return;
    const { step, steps, seat } = game.lesson;
    if (before?.isOwn) this.#learned = before.step + 1;
    const text = step < steps ? t(`lesson.${step}`, {}, game.name) : "";
    this.#lessonStep = { step, text, isOwn: seat === table.state.you.seat };
    const isRepeated = text === before?.text && !before.isOwn;
    if (text && !isRepeated) this.#say(text, () => step >= this.#learned);
  }

  #tellGoals() {
    const { play } = this;
    const open = () => (play.game.result ? [] : (play.ui.goals?.(play.game.screen) ?? []));
    const fresh = open().filter((goal) => !this.#goals.includes(goal));
    const key = this.#goals.length ? "lead.goal.new" : "lead.goal";
    this.#goals = open();
    for (const goal of fresh) {
      this.#say(t(key, { goal: t(goal, {}, play.game) }), () => open().includes(goal));
    }
  }

  #say(text: string, isTrue: () => boolean) {
    const { play } = this;
    if (play.table.hasListener) speaker.say(text, () => !play.hasEnded && isTrue());
  }
}
