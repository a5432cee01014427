/** What each browser decides for itself: language, light or dark, sound. */

import { chips, toggle } from "./controls.js";
import { Dialog } from "./dialog.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { sound } from "./sound.js";
import { recall, remember } from "./store.js";
import { notice } from "./voice.js";
import { LANGUAGES, language, setLanguage, t } from "./words.js";

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme", "auto");
}

/** @param {string} tongue */
const speak = (tongue) => setLanguage(tongue).catch(() => notice(t("page.unreachable"), "bad"));

/** One tap to the other language, labelled in that language. */
export function languageSwitch() {
  const other = language() === "de" ? "en" : "de";
  return h(
    "button",
    { class: "button quiet", lang: other, "data-key": "language", onclick: () => speak(other) },
    icon("globe"),
    LANGUAGES[other],
  );
}

export const settings = () => [
  toggle("sound", t("settings.sound"), recall("sound", true), (on) => {
    remember("sound", on);
    sound("turn");
  }),
  chips(
    "language",
    t("settings.language"),
    Object.entries(LANGUAGES).map(([lang, name]) => [lang, h("span", { lang }, name)]),
    language(),
    speak,
  ),
  chips(
    "theme",
    t("settings.theme"),
    ["auto", "light", "dark"].map((theme) => [theme, t(`settings.theme.${theme}`)]),
    recall("theme", "auto"),
    (theme) => {
      remember("theme", theme);
      applyTheme();
    },
  ),
];

export const openSettings = () => new Dialog("settings", () => t("settings.title"), settings);
