/** Telling the player things: the one live region, notices, and reading aloud. */

import { h } from "./dom.js";
import { language } from "./words.js";

const KEPT_LINES = 30;
const NOTICE_MS = 6000;

const live = /** @type {HTMLElement} */ (document.getElementById("live"));
const notices = /** @type {HTMLElement} */ (document.getElementById("notices"));

/**
 * Have a screen reader say this.
 * @param {string} sentence
 */
export function announce(sentence) {
  const line = h("p", null, sentence);
  live.append(line);
  if (live.childElementCount > KEPT_LINES) live.firstElementChild?.remove();
  return line;
}

/**
 * Outside a modal dialog the page is inert and would fall silent, so the region moves along.
 * @param {HTMLElement} place
 */
export function speakFrom(place) {
  live.replaceChildren();
  place.append(live, notices);
}

/**
 * Show a sentence for a moment, and announce it.
 * @param {string} sentence
 * @param {"plain" | "bad"} [tone]
 */
export function notice(sentence, tone = "plain") {
  const note = h("p", { class: `notice ${tone}` }, sentence);
  notices.replaceChildren(note);
  setTimeout(() => note.remove(), NOTICE_MS + 40 * sentence.length);
  announce(sentence);
}

export const canReadAloud = "speechSynthesis" in window;

/**
 * Speak, with a voice of this device if it has one: others send the text to a server.
 * @param {string} sentence
 */
export function readAloud(sentence) {
  if (!canReadAloud) return;
  const utterance = new SpeechSynthesisUtterance(sentence);
  utterance.lang = language();
  utterance.voice =
    speechSynthesis.getVoices().find((v) => v.localService && v.lang.startsWith(language())) ??
    null;
  // Talk that lags behind the table only confuses.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}
