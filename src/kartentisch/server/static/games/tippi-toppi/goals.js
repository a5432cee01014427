/** The four open tasks, and how far the team has come. */

import { Control } from "../../board/cards.js";
import { el, fill, icon, mark, picture, range } from "../../board/dom.js";
import { calm } from "../../board/motion.js";
import { Bubbles } from "./signals.js";
import { taskPicture } from "./tasks.js";

const CHEER_MS = 1100;

/** @type {(t: import("../../board/contract.js").Translate, task: string) => Element[]} */
const taskFace = (t, task) => [
  picture("160 52", taskPicture(task), "tt-picture"),
  el("span", "tt-sentence", t(`task.${task}`)),
];

class Tile extends Control {
  /** @type {string | null} */
  task = null;
  face = el("span", "tt-front");
  bubbles = new Bubbles();

  /**
   * @param {number} index
   * @param {boolean} tappable
   */
  constructor(index, tappable) {
    super(`task${index + 1}`, el(tappable ? "button" : "div", "tt-task"));
    mark(this.el, { role: !tappable && "img" }).append(this.face, this.bubbles.el);
  }
}

export class Goals {
  progress = mark(el("div", "tt-progress"), { role: "img" });
  /** @type {Tile | undefined} Where the next task is turned up. */
  vacated;

  /** @param {import("./felt.js").Party} felt */
  constructor(felt) {
    this.felt = felt;
    this.tiles = range(4).map((index) => new Tile(index, felt.me !== null));
    felt.controls.push(...this.tiles);
    this.el = el("div", "tt-goals", this.progress, ...this.tiles.map((tile) => tile.el));
  }

  /** @param {string} task Stays in view, ticked off, while the table beneath moves on. */
  complete(task) {
    const { motion, t } = this.felt;
    const tile = this.tiles.find((one) => one.task === task) ?? this.vacated;
    if (!tile) return;
    [tile.task, this.vacated] = [null, tile];
    this.felt.sound("good");
    if (calm()) return;
    const tick = el("span", "tt-tick", icon("tick"));
    const cover = mark(el("span", "tt-front tt-done", ...taskFace(t, task), tick), {
      "aria-hidden": true,
    });
    const delay = motion.clock;
    tile.face.after(cover);
    cover.style.zIndex = String(Math.max(1, 9 - Math.round(delay / CHEER_MS)));
    tick.animate({ scale: [0, 1.3, 1] }, { delay, duration: 300, fill: "backwards" });
    cover.animate(
      { scale: [1, 1.08, 0], rotate: ["0deg", "-3deg", "12deg"] },
      { delay: delay + CHEER_MS - 400, duration: 400, fill: "forwards" },
    );
    setTimeout(() => cover.remove(), delay + CHEER_MS);
    motion.wait(CHEER_MS);
  }

  show() {
    const { felt, tiles } = this;
    const { t } = felt;
    const { tasks, done, task_pile } = felt.scene.screen;
    // A task keeps its place when its neighbours run out.
    const fresh = tasks.filter((task) => !tiles.some((tile) => tile.task === task));
    for (const tile of tiles) {
      if (!tile.task || !tasks.includes(tile.task)) tile.task = fresh.shift() ?? null;
      const { task } = tile;
      const said = tile.bubbles.show(felt, (_, about) => about === task);
      const label = task ? `${t(`task.${task}`)}. ${said}`.trim() : t("task_gone");
      fill(tile.face, task && t(`task.${task}`), () => (task ? taskFace(t, task) : [icon("tick")]));
      const talk = task && felt.talkAbout(task);
      const tap = () => {
        felt.shell.readAloud(t(`task.${task}`));
        if (talk) talk();
      };
      tile.offered = { label, tap: task ? tap : undefined };
      mark(tile.el, { "aria-label": label, "data-task": task ?? undefined });
      if (felt.me !== null)
        mark(tile.el, {
          "aria-disabled": !task,
          "aria-expanded": !!talk && String(felt.topic === task),
        });
    }
    const total = done.length + tasks.length + task_pile;
    mark(this.progress, { "aria-label": t("progress", { done: done.length, total }) });
    fill(this.progress, done.length, () => [
      icon("flag"),
      el(
        "span",
        "tt-beads",
        ...range(total).map((index) => el("i", index < done.length ? "done" : "")),
      ),
      `${done.length}/${total}`,
    ]);
  }
}
