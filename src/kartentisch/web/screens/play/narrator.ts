/** Says what happens: to a screen reader, in the log, and aloud for who cannot read yet. */

import type { Seat } from "../../board/contract.ts";
import type { Game, State } from "../../net/protocol.ts";
import { announce, readAloud } from "../../ui/voice.tsx";
import { type Told, tell, toldOf } from "../story.ts";
import type { Table } from "../table/table.ts";

/** In a memory game a long log would do the remembering. */
const LOGGED = { usually: 60, fromMemory: 12 };

export class Narrator {
  #told: Told[] = [];
  /** Each removes a line from the live region that may name a card which will be hidden again. */
  #secrets: (() => void)[] = [];
  #position = "";

  constructor(readonly table: Table) {}

  receive({ events, history, narration }: State, game: Game) {
    const position = JSON.stringify([game.version, game.screen.seat, game.looks]);
    if (position !== this.#position) this.forget();
    this.#position = position;
    const told = toldOf(history ?? events, narration);
    this.#told = [...(history ? [] : this.#told), ...told].slice(-LOGGED.usually);
    for (const news of history ? [] : told) {
      const sentence = tell(news, this.table.seatsOf(game.seats), game.name);
      announce(sentence);
      if (news.event.task) this.aloud(sentence);
    }
  }

  /** What has happened lately, the latest first. */
  lately(seats: Seat[]) {
    const { name, memory_game } = this.table.offer;
    const latest = this.#told.slice(memory_game ? -LOGGED.fromMemory : 0).reverse();
    return latest.map((told) => tell(told, seats, name));
  }

  confide(text: string) {
    this.#secrets.push(announce(text));
  }

  forget() {
    for (const remove of this.#secrets.splice(0)) remove();
  }

  /** The room hears only what is `aloud`. */
  prompt(text: string, aloud?: string) {
    if (text) this.confide(text);
    if (aloud) this.aloud(aloud);
  }

  /** Why the rules ended the game. */
  ending(seats: Seat[]) {
    const told = this.#told.find(({ event }) => event.kind === "game_end");
    return told && tell(told, seats, this.table.offer.name);
  }

  aloud(text: string) {
    const { players, state } = this.table;
    if (players[state.you.seat ?? -1]?.aloud) readAloud(text);
  }
}
