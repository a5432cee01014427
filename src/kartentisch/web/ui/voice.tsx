/** Telling the player things: the one live region, and notices. */

import { signal } from "@preact/signals";
import { render } from "preact";
import { always, atEndOf, type Lasts } from "./lasting.ts";
import { mount, region } from "./rendering.tsx";

const KEPT_LINES = 30;
const NOTICE_MS = 6000;

const live = region("live");
const notices = region("notices");

/** A line this young may not have been spoken yet. */
const UNHEARD_MS = 3000;
/** A screen reader notices a region's new lines only once the region itself has settled. */
const SETTLING_MS = 100;

let lines: { sentence: string; at: number; lasts: Lasts }[] = [];
/** The latest lines, whether or not the region still has them. */
let recent: typeof lines = [];

/** At once, so that a screen reader gets every line, and in the order of the calls. */
function setLines(now: typeof lines) {
  lines = now;
  render(
    lines.map((line) => <p key={line}>{line.sentence}</p>),
    live,
  );
}

/** Have a screen reader say this. It is in the page only for as long as it `lasts`. */
export function announce(sentence: string, lasts = always) {
  if (!lasts()) return;
  const line = { sentence, at: performance.now(), lasts };
  recent = [...recent, line].slice(-KEPT_LINES);
  setLines([...lines, line].slice(-KEPT_LINES));
  atEndOf(lasts, () => {
    recent = recent.filter((other) => other !== line);
    setLines(lines.filter((other) => other !== line));
  });
}

/** Outside a modal dialog the page is inert and would fall silent, so the region moves along. */
export function speakFrom(place: HTMLElement, repeatsUnheard = false) {
  const unheard = recent.filter(({ at }) => performance.now() - at < UNHEARD_MS);
  setLines([]);
  place.append(live, notices);
  if (!repeatsUnheard) return;
  setTimeout(
    () => setLines([...unheard.filter((line) => recent.includes(line)), ...lines]),
    SETTLING_MS,
  );
}

const noticed = signal<{ sentence: string; tone: string; lasts: Lasts }>();

/** Show a sentence for a moment, and announce it. */
export function notice(
  sentence: string,
  tone: "plain" | "bad" = "plain",
  lasts = always,
  milliseconds = NOTICE_MS + 40 * sentence.length,
) {
  const shown = { sentence, tone, lasts };
  noticed.value = shown;
  setTimeout(() => {
    if (noticed.value === shown) noticed.value = undefined;
  }, milliseconds);
  announce(sentence, lasts);
}

/** Takes a notice down that is true no more. */
export function withdrawNotice(sentence?: string) {
  if (sentence === noticed.value?.sentence) noticed.value = undefined;
}

mount(notices, () => {
  const shown = noticed.value;
  return (
    !!shown?.lasts() && (
      <p key={shown} class={`notice ${shown.tone}`}>
        {shown.sentence}
      </p>
    )
  );
});
