/**
 * Shows scenes on a game's board. The board is a Preact root of its own and is drawn at once,
 * because cards must be measured just before a drawing and set in motion just after it.
 */

import { type FunctionComponent, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Moves } from "../net/moves.ts";
import type { GameEvent, Screen } from "../net/protocol.ts";
import { keysUnder, language, type Translate } from "../ui/words.ts";
import type { Board, Setup } from "./board.ts";
import type { Art, MoodOf, Scene, Shell } from "./contract.ts";
import { Drawing } from "./controls.tsx";
import { prepareFaces } from "./face.tsx";
import { Fitter, type Frame, frameOf } from "./fit.ts";
import { controlAt, listen } from "./input.ts";
import { promptOf } from "./layout.tsx";

/** A game's part of the page. */
export interface GameUi<S extends Screen = Screen, Fields = unknown, B = Board<S, Fields>> {
  /** The address of a 320 by 200 picture with its own background. */
  cover: string;
  art: Art;
  Board: new (setup: Setup<Fields>, scene: Scene<S>) => B;
  /** Draws a board, as a `Layout`. */
  View: FunctionComponent<{ board: B }>;
  /** Plans what an event does to the cards that are still on show. Without it they just change. */
  animate?(board: B, event: GameEvent): void;
  /** Without it, faces stay calm until somebody has won. */
  mood?: MoodOf<S>;
  /** The illustrated rules; headings are `h3`. */
  Rules: FunctionComponent<{ t: Translate }>;
}

/** Checks that a game's parts fit each other. The screens need not know its types. */
export const defineGame = <S extends Screen, Fields, B extends Board<S, Fields>>(
  game: GameUi<S, Fields, B>,
) => game as unknown as GameUi;

const LAST_LOOK_MS = 450;
const HESITATION_MS = 1200;

const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** One board on the page. */
class Mounted {
  readonly board: Board;
  readonly root: HTMLElement;
  #fitter: Fitter;
  #observer = new ResizeObserver(() => requestAnimationFrame(() => this.#resize()));
  #frame: Frame;
  #prompted = "";
  #hesitation = 0;
  #isDrawn = false;
  #isGone = false;

  constructor(
    readonly host: HTMLElement,
    readonly game: GameUi,
    moves: Moves,
    shell: Shell,
    scene: Scene,
  ) {
    const [redraw, showBusy] = [() => this.draw(), () => this.#showBusy()];
    const { art, mood } = game;
    this.board = new game.Board({ shell, moves, art, mood, redraw, showBusy }, scene);
    this.board.willShow();
    // Measured while the host is empty, so that the cards are laid out once, at their final size.
    this.#frame = frameOf(host);
    this.#seat();
    this.root = host.firstElementChild as HTMLElement;
    const table = this.root.firstElementChild as HTMLElement;
    this.#fitter = new Fitter(this.root, table);
    listen(this.root, this.board);
    this.#fit();
    this.#observer.observe(this.root);
    this.#observer.observe(table);
    prepareFaces(game.art, keysUnder("card.", scene.screen.game));
  }

  /** Returns the milliseconds until the cards rest. */
  present(scene: Scene) {
    const { board } = this;
    if (scene.mode === "replay" && scene.screen !== board.screen) board.motion.ring();
    const isDone = board.advance(scene);
    // What happened before a deal has left no card on the table.
    const dealt = scene.events.map(({ kind }) => kind).lastIndexOf("deal");
    this.animate(scene.events.slice(Math.max(dealt, 0)));
    if (isDone) board.unchoose();
    board.willShow();
    const took = this.draw();
    if (isDone) board.putBack();
    return took;
  }

  animate(events: GameEvent[]) {
    for (const event of events) this.game.animate?.(this.board, event);
  }

  /** Returns the milliseconds until the cards rest. */
  draw() {
    if (this.#isGone) return 0;
    const { board, host, game } = this;
    const { highlight } = board.scene;
    const route = highlight && !board.closing ? board.route(board.moves.get(highlight)) : [];
    const focused = host.contains(document.activeElement) ? document.activeElement : null;
    render(
      <Drawing.Provider value={{ board, route }}>
        <game.View board={board} />
      </Drawing.Provider>,
      host,
    );
    for (const spot of board.spots.values()) {
      if (spot.badge && !host.contains(spot.badge)) Object.assign(spot, { badge: null, cards: [] });
    }
    if (focused && (focused !== document.activeElement || focused.matches("[hidden]"))) {
      this.focus(controlAt(focused));
    }
    board.didDraw();
    this.#showBusy();
    const { text, idle, aloud = text } = promptOf(board);
    if (text !== this.#prompted) board.shell.prompted(text, idle ? undefined : aloud);
    this.#prompted = text;
    const took = board.motion.run(this.#isDrawn);
    this.#isDrawn = true;
    this.#awaitHesitation(took);
    return took;
  }

  #showBusy() {
    const { board, host } = this;
    if (board.busy) host.firstElementChild?.setAttribute("aria-busy", "true");
    else host.firstElementChild?.removeAttribute("aria-busy");
    const sender = host.querySelector(`[data-spot="${board.sentBy}"]`);
    for (const control of host.querySelectorAll("[data-sent]"))
      control.removeAttribute("data-sent");
    sender?.setAttribute("data-sent", "");
  }

  /** Rings pulse only once nothing happens: starting them is half of what a tap would cost. */
  #awaitHesitation(restsIn: number) {
    this.host.toggleAttribute("data-hesitant", false);
    clearTimeout(this.#hesitation);
    const beckon = () => this.host.toggleAttribute("data-hesitant", true);
    this.#hesitation = setTimeout(beckon, restsIn + HESITATION_MS);
  }

  /** Puts the focus on a control if that is still there, and otherwise on the prompt. */
  focus(control?: string) {
    const find = (selector: string) => this.host.querySelector<HTMLElement>(selector);
    const target = find(`button[data-spot="${control}"]:not([hidden])`) ?? find(".kt-prompt");
    target?.focus({ preventScroll: true });
  }

  remove() {
    this.#isGone = true;
    this.board.didLeave();
    this.#observer.disconnect();
    clearTimeout(this.#hesitation);
    render(null, this.host);
  }

  #resize() {
    if (this.#isGone) return;
    const [before, now] = [this.#frame, frameOf(this.host)];
    if (JSON.stringify(before) === JSON.stringify(now) && this.#fitter.fits()) return;
    this.#frame = now;
    this.#seat();
    this.#fit();
  }

  /** Seats the players around the screen's present shape. */
  #seat() {
    this.board.shape = this.#frame.shape;
    this.board.width = this.#frame.width;
    this.draw();
  }

  #fit() {
    const { screen, scene, me } = this.board;
    const kind = [screen.game, scene.seats.length, scene.mode, this.root.dataset.variant];
    this.#fitter.fit(this.#frame, me === null, `${kind} ${language()}`);
  }
}

export class Presenter {
  #mounted?: Mounted;
  /** The scene that waits for a round's last move. */
  #next?: { scene: Scene; done: Promise<void> };

  constructor(
    readonly host: HTMLElement,
    readonly game: GameUi,
    readonly moves: Moves,
    readonly shell: Shell,
  ) {}

  /** Draws at once, and resolves when the cards have come to rest. */
  show(scene: Scene) {
    const mounted = this.#mounted;
    const shown = mounted?.board.scene;
    const isOtherSeat = shown?.mode !== scene.mode || shown.screen.seat !== scene.screen.seat;
    if (!mounted || isOtherSeat) {
      return pause(this.#replace(scene));
    }
    if (this.#next) {
      this.#next.scene = { ...scene, events: [...this.#next.scene.events, ...scene.events] };
      return this.#next.done;
    }
    const end = scene.events.findIndex(({ kind }) => kind === "round_end");
    const dealt = scene.events.findIndex(({ kind }) => kind === "deal");
    const isNextRound = end >= 0 && dealt > end && scene.mode !== "replay";
    return isNextRound ? this.#closeRound(mounted, scene, end) : pause(mounted.present(scene));
  }

  remove() {
    this.#mounted?.remove();
    this.#mounted = this.#next = undefined;
  }

  #replace(scene: Scene) {
    const hadFocus = this.host.contains(document.activeElement);
    this.remove();
    this.#mounted = new Mounted(this.host, this.game, this.moves, this.shell, scene);
    if (hadFocus) this.#mounted.focus();
    // A new board has no earlier cards to move, but it can deal.
    const events = scene.events[0]?.kind === "deal" ? scene.events : [];
    return this.#mounted.present({ ...scene, events });
  }

  /** The next round is dealt at once, so the old one's last move is shown before the new table. */
  #closeRound(mounted: Mounted, scene: Scene, end: number) {
    mounted.animate(scene.events.slice(0, end + 1));
    mounted.board.closing = true;
    const took = mounted.draw();
    const next = {
      scene: { ...scene, events: scene.events.slice(end + 1) },
      done: pause(took && took + LAST_LOOK_MS).then(() => {
        if (this.#next !== next) return;
        this.#next = undefined;
        mounted.present(next.scene);
      }),
    };
    this.#next = next;
    return next.done;
  }
}

interface Props {
  game: GameUi;
  moves: Moves;
  shell: Shell;
  /** Asked once for each drawing, so that it can hand over each event once. */
  scene: () => Scene;
  /** Gets what resolves when the cards have come to rest. */
  onShow?: (rest: Promise<void>) => void;
  inert?: boolean;
}

/** A board. It needs a definite width and height, and scrolls inside when it must. */
export function BoardView({ game, moves, shell, scene, onShow, inert }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const presenter = useRef<Presenter>(null);
  useLayoutEffect(() => {
    presenter.current ??= new Presenter(host.current as HTMLElement, game, moves, shell);
    const rest = presenter.current.show(scene());
    onShow?.(rest);
  });
  useLayoutEffect(() => () => presenter.current?.remove(), []);
  return <div ref={host} class="board-host" inert={inert} />;
}
