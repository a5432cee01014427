/** One table as this browser knows it: the latest state, and the way to send commands. */

import type { Seat } from "../../board/contract.ts";
import type { Connection } from "../../net/connection.ts";
import { worded } from "../../net/http.ts";
import type { Command, GameOffer, Info, Invitation, Person, State } from "../../net/protocol.ts";
import type { Ticket } from "../../net/tickets.ts";
import type { Looks } from "../../ui/avatar.tsx";
import { notice } from "../../ui/voice.tsx";

export const looksOf = (person: Person): Looks => ({
  look: person.avatar,
  robot: person.bot !== null,
});

export const isPresent = (person: Person) => person.online || person.device === null;

export class Table {
  invitation?: Invitation;
  /** Set by a player who leaves, to whom being removed is no news. */
  leaving = false;
  /** Those who have gone stay here, for a dialog that outlasts their game. */
  #known = new Map<number | null, Person>();

  constructor(
    readonly ticket: Ticket,
    readonly info: Info,
    readonly connection: Connection,
    public state: State,
  ) {}

  update(state: State) {
    this.state = state;
    for (const person of state.table.people) this.#known.set(person.id, person);
  }

  /** Everybody but the shared screens and those who have left. */
  get people() {
    return this.state.table.people.filter(({ role }) => role === "player" || role === "watcher");
  }

  /** The people on this device. */
  get mine() {
    return this.people.filter(({ id }) => this.state.you.people.includes(id));
  }

  /** Who sits, or will sit, in each seat. */
  get players() {
    const { game, table } = this.state;
    if (game) return game.seats.map((id) => this.person(id));
    const seated = table.people.filter(({ seat }) => seat !== null);
    return seated.sort((a, b) => Number(a.seat) - Number(b.seat));
  }

  get offer() {
    const name = this.state.game?.name ?? this.state.table.game;
    return this.info.games.find((offer) => offer.name === name) as GameOffer;
  }

  person(id: number | null) {
    return this.#known.get(id) as Person;
  }

  /** These people, as a board shows them. */
  seatsOf(people: number[]): Seat[] {
    return people.map((id) => {
      const person = this.person(id);
      const bot = person.bot !== null || person.minded;
      return { ...looksOf(person), name: person.label, bot, present: isPresent(person) };
    });
  }

  /** Send a command, and answer with the sentence of its refusal, if any. */
  async attempt(command: Command) {
    const answer = await this.connection.send(command);
    return answer.type === "refused" ? worded(answer) : undefined;
  }

  /** Send a command, and show its refusal. Answers whether it was done. */
  async send(command: Command) {
    const fault = await this.attempt(command);
    if (fault) notice(fault, "bad");
    return !fault;
  }
}

export interface AtTable {
  table: Table;
}
