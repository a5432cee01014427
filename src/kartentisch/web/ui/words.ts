/** The wording catalogues. A game's sentences come first while that game is on the table. */

import { signal } from "@preact/signals";
import { recall, remember } from "./storage.ts";

export type Values = Record<string, unknown>;
export type Translate = (key: string, values?: Values) => string;

export const LANGUAGES = { de: "Deutsch", en: "English" };

/** A game's options fill blanks, and put `key@option` or `key@option=value` in place of `key`. */
export type OfGame = string | { name: string; options?: Values };

type Sentences = Record<string, Record<string, string> | undefined>;

const SHARED = "";
/** Values that have a catalogue entry of their own, such as `card.swap`. */
const TERMS = ["card", "task", "colour", "source"];

const preferred = () =>
  [recall("language", ""), ...navigator.languages]
    .map((tag) => tag.slice(0, 2).toLowerCase())
    .find((tag) => tag in LANGUAGES) ?? "en";
const loaded = signal({
  language: preferred(),
  sentences: {} as Sentences,
});
const gameOnTable = signal(SHARED);

export const language = () => loaded.value.language;

export function setGameOnTable(game = SHARED) {
  gameOnTable.value = game;
}

/** The games whose sentences for play are wanted, and when those have come. */
const inPlay = new Map<string, Promise<void>>();

/** Those from other packages. The server has their words, and they share the plain board. */
export const plainGames = new Set<string>();

async function fetchWords(...name: string[]): Promise<Sentences> {
  const built = [document.body.dataset.words ?? "words", ...name, "json"].join(".");
  const file =
    name.length > 1 && plainGames.has(name[0]) ? `api/games/${name.join("/words/")}` : built;
  const answer = await fetch(file);
  // As `fetch` itself fails.
  if (!answer.ok) throw new TypeError(`${file} did not come`);
  return answer.json();
}

function merged(all: Sentences[]) {
  const sentences: Sentences = {};
  for (const [owner, words] of all.flatMap(Object.entries)) {
    sentences[owner] = { ...sentences[owner], ...words };
  }
  return sentences;
}

export async function loadWords(wanted = preferred()): Promise<void> {
  const games = [...inPlay.keys()];
  const files = [fetchWords(wanted), ...games.map((game) => fetchWords(game, wanted))];
  const sentences = merged(await Promise.all(files));
  if (inPlay.size > games.length) return loadWords(wanted);
  document.documentElement.lang = wanted;
  loaded.value = { language: wanted, sentences };
}

export function loadWordsOf(game: string) {
  async function load() {
    const wanted = language();
    const words = await fetchWords(game, wanted);
    if (wanted !== language()) return; // that change has brought them along
    loaded.value = { language: wanted, sentences: merged([loaded.value.sentences, words]) };
  }
  const loading = inPlay.get(game) ?? load();
  inPlay.set(game, loading);
  loading.catch(() => inPlay.delete(game));
  return loading;
}

export async function setLanguage(wanted: string) {
  await loadWords(wanted);
  remember("language", wanted);
}

const locale = () => (language() === "en" ? "en-GB" : language());

/** A name in Arabic or Hebrew would pull the words and numbers beside it into its direction. */
const isolated = (text: string) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text;

const partsOf = (game: OfGame) => (typeof game === "string" ? { name: game } : game);

function find(key: string, game: OfGame) {
  const { sentences } = loaded.value;
  const { name, options } = partsOf(game);
  const own = sentences[name] ?? {};
  for (const option in options) {
    const variant = own[`${key}@${option}=${options[option]}`];
    const found = variant ?? (options[option] ? own[`${key}@${option}`] : undefined);
    if (found) return found;
  }
  return own[key] ?? sentences[SHARED]?.[key];
}

/** The sentence for `key` with its blanks filled; `count` picks `key.one` or `key.other`. */
export function t(key: string, values: Values = {}, game: OfGame = gameOnTable.value): string {
  const sentence = find(key, game) ?? find(`${key}.${values.count === 1 ? "one" : "other"}`, game);
  if (sentence === undefined) {
    console.error(`No wording for ${key}`);
    return key;
  }
  // `{place:nth}` is worded by an entry of its own, such as `nth.3`.
  return sentence.replace(/\{(\w+)(?::(\w+))?\}/g, (blank, name, form) => {
    const value = values[name] ?? partsOf(game).options?.[name] ?? blank;
    return form ? t(`${form}.${value}`, {}, game) : isolated(String(value));
  });
}

export const has = (key: string, game = gameOnTable.value) =>
  (find(key, game) ?? find(`${key}.other`, game)) !== undefined;

/** What follows the `prefix` in a game's keys. */
export const keysUnder = (prefix: string, game: string) =>
  Object.keys(loaded.value.sentences[game] ?? {})
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));

/** A phrase from the engine in words: its seats get their `names`, and its cards theirs. */
export function say(
  phrase: { key: string; values: Values },
  names: string[],
  game: OfGame = gameOnTable.value,
) {
  const { seat, other } = phrase.values;
  const words: Values = { ...phrase.values };
  if (typeof seat === "number") words.name = names[seat];
  if (typeof other === "number") words.other = names[other];
  for (const term of TERMS) if (term in words) words[term] = t(`${term}.${words[term]}`, {}, game);
  return t(phrase.key, words, game);
}

/** The book has a dash for a removed member, which beside a score would read as a minus. */
export const bookName = (name: string) => (name === "–" ? t("book.former") : name);

/** "Mia, Tom and Oma". */
export const listed = (items: string[]) =>
  new Intl.ListFormat(locale()).format(items.map(isolated));

/** "24 Dec 2026, 17:05", from seconds since 1970. */
export const dated = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
