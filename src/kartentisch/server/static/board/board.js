/** Makes a board, as the contract describes it, out of a game's felt and its words. */

import { loadStyles, mark } from "./dom.js";
import { IDLE } from "./felt.js";
import { textScale } from "./fit.js";
import { blanks, narrate } from "./narration.js";
import { reveal } from "./reveal.js";

/** @typedef {import("./contract.js").Scene<any>} Scene */
/** @typedef {import("./contract.js").Shell} Shell */
/** @typedef {import("./felt.js").Felt<any>} Felt */

const LAST_LOOK_MS = 450;

/**
 * @typedef {object} Game
 * @property {new (shell: Shell, scene: Scene) => Felt} Felt
 * @property {import("./cards.js").Art} art
 * @property {URL[]} styles
 * @property {import("./narration.js").Narrator} narrator
 */

/**
 * @param {HTMLElement} host
 * @param {Shell} shell
 * @param {Game} game
 * @returns {Promise<import("./contract.js").Board>}
 */
export async function openBoard(host, shell, { Felt, art, styles, narrator }) {
  await loadStyles(
    ...["felt.css", "seats.css", "cards.css", "reveal.css"].map(
      (file) => new URL(file, import.meta.url),
    ),
    ...styles,
  );
  /** @type {Felt | null} */
  let felt = null;
  let serves = "";
  let size = "";
  /** @type {{scene: Scene, done: Promise<void>} | null} The scene that waits for a round's last move. */
  let next = null;

  const measure = () => `${felt?.root.offsetWidth} ${felt?.root.offsetHeight} ${textScale()}`;
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (!felt || (size === measure() && felt.fitter.fits())) return;
      size = measure();
      felt.layOut();
      felt.redraw();
    }),
  );

  /** @param {Scene} scene */
  function replaceFelt(scene) {
    const hadFocus = felt?.root.contains(document.activeElement);
    felt?.root.remove();
    const fresh = new Felt(shell, scene);
    [felt, next] = [fresh, null];
    host.append(fresh.root);
    fresh.redraw();
    fresh.layOut();
    size = measure();
    observer.disconnect();
    observer.observe(fresh.root);
    observer.observe(fresh.table);
    if (hadFocus) fresh.promptLine.focus({ preventScroll: true });
    // A new felt has no earlier cards to move, but it can deal.
    return fresh.present(scene.events[0]?.kind === "deal" ? scene : { ...scene, events: [] });
  }

  /**
   * The next round is dealt at once, so the old one's last move is shown before the new table.
   * @param {Felt} shown
   * @param {Scene} scene
   * @param {number} end The index of the `round_end` event.
   */
  function closeRound(shown, scene, end) {
    for (const event of scene.events.slice(0, end + 1)) shown.follow(event);
    const took = shown.motion.run(true);
    shown.closing = shown.busy = true;
    shown.showPrompt(["cards", shown.t("board.round_over"), IDLE]);
    mark(shown.root, { "data-moves": "", "aria-busy": true });
    const waiting = {
      scene: { ...scene, events: scene.events.slice(end + 1) },
      done: pause(took && took + LAST_LOOK_MS).then(() => {
        if (next !== waiting) return;
        next = null;
        shown.closing = false;
        shown.unanswered = null;
        shown.present(waiting.scene);
      }),
    };
    next = waiting;
    return waiting.done;
  }

  return {
    show(scene) {
      const wanted = JSON.stringify([
        scene.mode,
        scene.screen.seat,
        scene.seats.length,
        scene.options,
      ]);
      if (!felt || serves !== wanted) {
        serves = wanted;
        return pause(replaceFelt(scene));
      }
      if (next) {
        next.scene = { ...scene, events: [...next.scene.events, ...scene.events] };
        return next.done;
      }
      const end = scene.events.findIndex((event) => event.kind === "round_end");
      const dealt = scene.events.findIndex((event) => event.kind === "deal");
      if (end >= 0 && dealt > end && scene.mode !== "replay") return closeRound(felt, scene, end);
      return pause(felt.present(scene));
    },
    narrate: (event, seats) => narrate(shell.t, narrator, event, seats),
    reveal: (event, seats) => (event.hands ? reveal(shell.t, art, event, seats) : null),
    blanks: (values, seats) => blanks(shell.t, values, seats),
    destroy() {
      observer.disconnect();
      felt?.root.remove();
      felt = next = null;
    },
  };
}

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
