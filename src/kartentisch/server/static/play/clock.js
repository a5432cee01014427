/** Shows the server's clock. Only the server decides when time is up. */

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { announce } from "../kit/voice.js";
import { t } from "../kit/words.js";

const CALLED_OUT = [120, 60, 30, 10];
const HURRY = 30;

export class Clock {
  #digits = h("span");
  element = h("p", { class: "clock", role: "timer", hidden: true }, icon("clock"), this.#digits);
  #timer = 0;
  #shown = 0;

  /** @param {{left: number, running: boolean} | null} clock */
  set(clock) {
    clearInterval(this.#timer);
    this.element.hidden = !clock;
    if (!clock) return;
    const end = performance.now() + clock.left * 1000;
    const tick = () => this.#show(Math.max(0, Math.ceil((end - performance.now()) / 1000)));
    tick();
    if (clock.running) this.#timer = setInterval(tick, 250);
  }

  /** @param {number} seconds */
  #show(seconds) {
    if (seconds < this.#shown && CALLED_OUT.includes(seconds))
      announce(t("play.seconds", { seconds }));
    this.#shown = seconds;
    this.#digits.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.element.classList.toggle("hurry", seconds <= HURRY);
  }
}
