/** A visit to a table: follows its states, and shows the screen that each one calls for. */

import { Connection } from "../net/connection.ts";
import { api, Refusal, worded } from "../net/http.ts";
import { loadMoves, type Moves } from "../net/moves.ts";
import type { Info, Nudged, Refused, State } from "../net/protocol.ts";
import { reloadWhenReachable } from "../net/recovery.ts";
import { forget, hold, keep, type Ticket } from "../net/tickets.ts";
import { closeDialogs } from "../ui/dialog.tsx";
import { Icon } from "../ui/icons.tsx";
import { mount, redraw, redrawWithNextFrame, region } from "../ui/redraw.ts";
import { sound } from "../ui/sound.ts";
import { announce, notice, prepareToReadAloud } from "../ui/voice.tsx";
import { setGameOnTable, t } from "../ui/words.ts";
import { Lobby } from "./lobby/lobby.tsx";
import { Play } from "./play/play.ts";
import { PlayScreen } from "./play/play-screen.tsx";
import { goHome, showDeadEnd, showScreen } from "./screen.tsx";
import { news, notices } from "./table/news.ts";
import { Table } from "./table/table.ts";

const LOBBY = 0;

export class Visit {
  #connection: Connection;
  #table?: Table;
  #play?: Play;
  /** The number of the game that is showing. */
  #showing?: number;
  /** States wait here, in order, while a game's moves load. */
  #queue = Promise.resolve();
  #offline = false;
  #left = false;

  constructor(
    readonly ticket: Ticket,
    readonly info: Info,
  ) {
    this.#connection = new Connection(ticket, {
      state: (state) => {
        this.#queue = this.#queue
          .then(() => this.#receive(state))
          .catch((error) => this.#fail(error));
      },
      online: (online) => this.#setOnline(online),
      nudged: (nudged) => this.#nudged(nudged),
      refused: (refused) =>
        refused.final ? this.#shutOut(refused) : notice(worded(refused), "bad"),
    });
    document.documentElement.classList.toggle("tv", ticket.tv);
    mount(region("connection"), () => this.#offline && !this.#left && <Offline />);
  }

  leave() {
    this.#left = true;
    this.#connection.close();
    this.#play?.end();
    document.documentElement.classList.remove("tv");
    redraw();
  }

  async #receive(state: State) {
    const number = state.game?.number ?? LOBBY;
    const isNewScreen = number !== this.#showing;
    const moves = state.game && isNewScreen ? await loadMoves(state.game.name) : undefined;
    if (this.#left) return;
    const before = this.#table?.state;
    const table = this.#table ?? new Table(this.ticket, this.info, this.#connection, state);
    this.#table = table;
    table.update(state);
    setGameOnTable(table.offer.name);
    if (!before && !keep(this.ticket)) notice(t("page.no_storage"));
    if (!table.invitation && isNewScreen) this.#fetchInvitation(table);
    if (isNewScreen) this.#show(table, moves);
    this.#showing = number;
    if (before) for (const sentence of news(before, state)) announce(sentence);
    if (before) for (const sentence of notices(before, state)) notice(sentence);
    if (table.mine.some(({ aloud }) => aloud)) prepareToReadAloud();
    this.#play?.receive(state);
    redrawWithNextFrame();
  }

  #show(table: Table, moves?: Moves) {
    closeDialogs(({ lasting }) => !lasting);
    this.#play?.end();
    const { game } = table.state;
    const play = game && moves ? new Play(table, game, moves) : undefined;
    this.#play = play;
    showScreen(() => (play ? <PlayScreen play={play} /> : <Lobby table={table} />));
  }

  async #fetchInvitation(table: Table) {
    const found = await api.find(this.ticket.code).catch(() => null);
    table.invitation = found?.invitation ?? table.invitation;
    redraw();
  }

  #setOnline(online: boolean) {
    if (online !== this.#offline) return;
    this.#offline = !online;
    announce(t(online ? "page.online" : "page.offline"));
    if (online) this.#catchUpWithTheServer();
    redraw();
  }

  /** It may have come back under another address, or upgraded. */
  async #catchUpWithTheServer() {
    if (this.#table) this.#fetchInvitation(this.#table);
    const info = await api.info().catch(() => this.info);
    if (info.page !== this.info.page) location.reload();
  }

  #nudged({ person, by }: Nudged) {
    const [name, other] = [person, by].map((id) => this.#table?.person(id)?.label);
    sound("nudge");
    notice(t("people.nudged", { name, other }));
  }

  #shutOut(refused: Refused) {
    const { code, tv, next } = this.ticket;
    if (next && refused.key === "bad_token") {
      hold({ code, tv, token: next });
      return location.reload();
    }
    const isGone = ["removed", "signed_out", "bad_token", "no_table"].includes(refused.key);
    if (isGone) forget(this.ticket);
    this.#endAt(() => worded(refused));
    if (this.#table?.leaving) goHome();
  }

  #fail(error: unknown) {
    if (error instanceof Refusal) reloadWhenReachable();
    else console.error(error);
    this.#endAt(() => t("page.unreachable"));
  }

  #endAt(why: () => string) {
    this.leave();
    closeDialogs();
    showDeadEnd(why);
  }
}

const Offline = () => (
  <aside class="offline">
    <Icon name="offline" />
    {t("page.offline")}
  </aside>
);
