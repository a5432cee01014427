/** What a player of Biberbande has chosen, and what the board asks of them. */

import { Board, type Prompt } from "#web/board/board.ts";
import { letterOf } from "#web/board/layout.tsx";
import type { BiberbandeMove, BiberbandeScreen } from "#web/net/protocol.ts";

export const PLACES = [1, 2, 3, 4];

/** How long a player may still call "Last round" after their action. */
const CHANCE_MS = { usually: 2500, unhurried: 6000 };

export class BiberbandeBoard extends Board<BiberbandeScreen, BiberbandeMove> {
  readonly drawPile = this.spot("draw");
  readonly held = this.spot("held");
  readonly discards = this.spot("discard");
  /** The top discard is about to be taken. */
  taking = false;
  /** The first card of a swap. */
  swapping: { seat: number; place: number } | null = null;
  /** "Last round" is to be called when this turn's action is done. */
  armed = false;
  /** The rows are being turned up, and their specials replaced in quick succession. */
  counting = false;
  /** Runs while the player may still knock; at its end the board passes for them. */
  chance: { ms: number; timer: number } | null = null;
  /** The action was made here. After a reload the board waits for an answer instead. */
  #acted = false;
  /** A hint was given this turn: the player may want one about knocking too. */
  #hinted = false;
  #confided = "";

  slot(seat: number, place: number) {
    return this.spot(letterOf(seat) + place);
  }

  liesOpen(place: number) {
    return this.screen.open_ends && (place === 1 || place === PLACES.length);
  }

  override unchoose() {
    this.taking = false;
    this.swapping = null;
  }

  override willShow() {
    const { screen, events, highlight } = this.scene;
    if (screen.turn !== this.me || events.some(({ kind }) => kind === "deal")) {
      this.armed = this.#acted = this.#hinted = false;
    }
    this.#hinted ||= !!highlight;
    const verb = this.#closingMove();
    if (verb && !this.busy) this.send({ verb });
    this.#timeTheChance();
  }

  override didLeave() {
    clearTimeout(this.chance?.timer);
    this.chance = null;
  }

  #timeTheChance() {
    const runs = this.#acted && !this.#hinted && this.asksToClose && this.can({ verb: "pass" });
    if (!runs) return this.didLeave();
    const ms = CHANCE_MS[this.scene.unhurried ? "unhurried" : "usually"];
    const pass = () => {
      if (!this.busy) this.send({ verb: "pass" });
      this.redraw();
    };
    this.chance ??= { ms, timer: setTimeout(pass, ms) };
  }

  override send(move: Partial<BiberbandeMove>) {
    // Should a closing move be refused, the buttons take over.
    this.#acted = move.verb !== "pass" && move.verb !== "knock";
    return super.send(move);
  }

  /** Whether the player must say "Last round" or "Done" before the turn can end. */
  get asksToClose() {
    const { screen, looks } = this.scene;
    return screen.step === "close" && !looks.length && !this.busy && !this.#closingMove();
  }

  /** The move that ends this turn without another tap. An open look leaves time to think again. */
  #closingMove() {
    if (this.scene.looks.length || !this.#acted) return null;
    if (this.can({ verb: "knock" })) return this.armed ? "knock" : null;
    return this.can({ verb: "pass" }) ? "pass" : null;
  }

  override prompt(): Prompt {
    const { t } = this;
    const { screen, looks, waitingFor, moves } = this.scene;
    const { step, turn } = screen;
    const lastRound = screen.knocker !== null;
    if (looks.length) return { icon: "eye", text: t("prompt.look", { count: looks.length }) };
    if (waitingFor.length) return { icon: "eye", text: t("prompt.others_look"), idle: true };
    if (lastRound && turn !== null && turn !== this.me) {
      const text = t("prompt.last_turn_of", { name: this.nameOf(turn) });
      return { icon: "bell", text, idle: true };
    }
    if (!moves.length) return super.prompt();
    if (step === "close") {
      return this.asksToClose ? { icon: "bell", text: t("prompt.close") } : super.prompt();
    }
    if (step === "start") {
      if (this.taking) return { icon: "lay", text: t("prompt.take") };
      const call = t(lastRound ? "last_round" : "board.your_turn");
      const what = t(this.can({ verb: "take" }) ? "prompt.start" : "prompt.draw");
      return { icon: "draw", text: `${call} ${what}` };
    }
    return { ...this.#promptForDrawn(), aloud: t("prompt.drawn") };
  }

  #promptForDrawn(): Prompt {
    const { t, screen } = this;
    const { drawn } = screen;
    const again = screen.second_chance ? ".again" : "";
    if (drawn === "swap") {
      return { icon: "swap", text: t(`prompt.swap${this.swapping ? ".second" : again}`) };
    }
    if (drawn === "peek") return { icon: "eye", text: t(`prompt.peek${again}`) };
    if (drawn === "twice") return { icon: "cards", text: t("prompt.twice") };
    return { icon: "lay", text: t(`prompt.keep${again}`) };
  }

  /** Prompts may be read out to the whole room, so private cards go to the live region alone. */
  override didDraw() {
    const { screen, looks } = this.scene;
    if (this.me === null) return;
    const secrets = looks.map(({ place, card }) => this.say("secret.look", { place, card }));
    if (screen.drawn) secrets.push(this.say("secret.drawn", { card: screen.drawn }));
    // Two equal cards in a row are told apart by the draw pile's height.
    const news = JSON.stringify([secrets, screen.drawn && screen.draw_pile]);
    if (secrets.length && news !== this.#confided) this.shell.confide(secrets.join(" "));
    this.#confided = news;
  }

  override route({ verb, slot, other, other_slot }: BiberbandeMove) {
    if (this.scene.looks.length) return ["looked"];
    if (!slot) return [verb === "twice" ? "draw" : verb];
    const own = this.slot(this.me ?? 0, slot).name;
    if (verb === "take") return this.taking ? [own] : ["discard", own];
    if (verb !== "swap") return [own];
    const first = this.swapping && this.slot(this.swapping.seat, this.swapping.place).name;
    return [own, this.slot(other, other_slot).name].filter((name) => name !== first);
  }
}
