/** The wording catalogues. A game's sentences come first while that game is on the table. */

import { recall, remember } from "./store.js";

/** @typedef {Record<string, unknown>} Values */

export const LANGUAGES = { de: "Deutsch", en: "English" };

/** @type {Map<string, Promise<Record<string, string>>>} */
const files = new Map();
/** The parts asked for so far, as [game, part]; the page's own have the game "". */
const parts = /** @type {Map<string, [string, string]>} */ (new Map());
/** @type {Record<string, Record<string, string>>} */
let sentences = {};
let current =
  [recall("language", ""), ...navigator.languages]
    .map((tag) => tag.slice(0, 2).toLowerCase())
    .find((tag) => tag in LANGUAGES) ?? "en";
let gameOnTable = "";
document.documentElement.lang = current;

export const language = () => current;

/** @param {string} game */
export function speakOf(game) {
  gameOnTable = game;
}

/**
 * Load catalogues: the page's if `game` is "", or else that game's.
 * @param {string} game
 * @param {...string} names
 */
export async function loadWords(game, ...names) {
  for (const name of names) parts.set(`${game}/${name}`, [game, name]);
  const tongue = current;
  const loaded = await Promise.all(names.map((name) => file(game, name, tongue)));
  if (tongue === current) sentences[game] = Object.assign(sentences[game] ?? {}, ...loaded);
}

/**
 * Switch language once everything is loaded in it, then fire `wordschange` on the window.
 * @param {string} tongue
 */
export async function setLanguage(tongue) {
  /** @type {typeof sentences} */
  const fresh = {};
  for (const [game, name] of parts.values()) file(game, name, tongue);
  for (const [game, name] of parts.values()) {
    fresh[game] = { ...fresh[game], ...(await file(game, name, tongue)) };
  }
  sentences = fresh;
  current = tongue;
  document.documentElement.lang = tongue;
  remember("language", tongue);
  dispatchEvent(new Event("wordschange"));
}

/**
 * The sentence for `key` with its blanks filled; `count` picks `key.one` or `key.other`.
 * @param {string} key
 * @param {Values} [values]
 * @param {string} [game]
 */
export function t(key, values = {}, game = gameOnTable) {
  const sentence = find(key, game) ?? find(`${key}.${values.count === 1 ? "one" : "other"}`, game);
  if (sentence === undefined) {
    console.error(`No wording for ${key}`);
    return key;
  }
  return sentence.replace(/\{(\w+)\}/g, (blank, name) => String(values[name] ?? blank));
}

/**
 * @param {string} key
 * @param {string} [game]
 */
export function has(key, game = gameOnTable) {
  return (find(key, game) ?? find(`${key}.other`, game)) !== undefined;
}

/**
 * "Mia, Tom and Oma".
 * @param {string[]} items
 */
export const listed = (items) =>
  new Intl.ListFormat(current === "en" ? "en-GB" : current).format(items);

/**
 * @param {string} key
 * @param {string} game
 */
const find = (key, game) => sentences[game]?.[key] ?? sentences[""]?.[key];

/**
 * @param {string} game
 * @param {string} name
 * @param {string} tongue
 */
function file(game, name, tongue) {
  const path = `../${game && `games/${game}/`}words/${name}.${tongue}.json`;
  const loading = files.get(path) ?? fetch(new URL(path, import.meta.url)).then((r) => r.json());
  files.set(path, loading);
  loading.catch(() => files.delete(path));
  return loading;
}
