/** The game and its options in plain words: controls for the host, a summary for the rest. */

import { chips, toggle } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { has, t } from "../kit/words.js";
import { cover } from "../start/stage.js";
import { paceChips } from "../table/menu.js";
import { faceOf } from "../table/table.js";

/** @import {Child} from "../kit/dom.js" */
/** @import {Option, Options, Value} from "../net/protocol.js" */
/** @import {Table} from "../table/table.js" */

/** @param {Table} table */
export function gameChoices(table) {
  const { offer, players } = table;
  const info = table.state.table;
  const games = chips(
    "game",
    t("lobby.game"),
    table.info.games.map(({ name }) => [name, [cover(name), t("title", {}, name)]]),
    info.game,
    (game) => table.send({ type: "configure", game }),
  );
  games.classList.add("games");
  const onTheClock = offer.clock_options.some((name) => info.options[name]);
  const devices = players.map(({ device }) => device).filter((device) => device !== null);
  const sharing = new Set(devices).size < devices.length;
  const starters = chips(
    "first",
    t("lobby.first"),
    players.map((person) => [person.id, [faceOf(person), h("bdi", null, person.label)]]),
    starter(table)?.id,
    (first) => table.send({ type: "configure", first }),
    t("first_rule"),
  );
  return [
    h("h2", { class: "sr-only" }, t("lobby.options")),
    games,
    childrenSwitch(table),
    offer.options.map((option) => control(table, option)),
    onTheClock &&
      sharing &&
      h("p", { class: "caution" }, icon("warning"), t("refused.shared_device")),
    players.length > 1 && starters,
    players.some(({ device }) => device === null) && paceChips(table),
  ];
}

/** @param {Table} table */
export function chosenOptions(table) {
  const first = starter(table);
  const rows = table.offer.options.flatMap((option) => {
    const value = chosenValue(table, option);
    return value === false ? [] : [[t(`option.${option.name}`), wordFor(option, value)]];
  });
  if (first) rows.push([t("lobby.first"), first.label]);
  return [
    h("h2", null, t("title")),
    h("p", null, t("tagline")),
    h(
      "dl",
      { class: "settled" },
      rows.map(([term, value]) => h("div", null, h("dt", null, term), h("dd", null, value))),
    ),
  ];
}

/** @param {Table} table */
const starter = ({ players, state }) =>
  players.find(({ id }) => id === state.table.first) ?? players.at(0);

/** @type {(table: Table, option: Option) => Value} */
const chosenValue = ({ state, players, offer }, option) =>
  state.table.options[option.name] ?? option.default ?? Math.max(players.length, offer.players[0]);

/** @type {(option: Option, value: Value) => string} */
function wordFor({ name }, value) {
  if (value === true) return t("page.yes");
  return has(`option.${name}.${value}`) ? t(`option.${name}.${value}`) : String(value);
}

/** @type {WeakMap<Table, {options: Options}>} */
const underway = new WeakMap();

/**
 * Change some options; `undefined` puts one back to its default.
 * @param {Table} table
 * @param {Record<string, Value | undefined>} changes
 */
async function change(table, changes) {
  // A command replaces all options, so a quick second tap must build on the first.
  const { options } = underway.get(table) ?? table.state.table;
  const wish = { options: /** @type {Options} */ ({ ...options, ...changes }) };
  underway.set(table, wish);
  await table.send({ type: "configure", ...wish });
  if (underway.get(table) === wish) underway.delete(table);
}

/** @param {Table} table */
function childrenSwitch(table) {
  const preset = Object.entries(table.offer.with_children);
  const chosen = preset.every(([name, value]) => table.state.table.options[name] === value);
  /** @param {boolean} on */
  const choose = (on) =>
    change(
      table,
      Object.fromEntries(preset.map(([name, value]) => [name, on ? value : undefined])),
    );
  const row = toggle("children", t("lobby.children"), chosen, choose, t("with_children"));
  row.classList.add("children");
  return row;
}

/**
 * @param {Table} table
 * @param {Option} option
 */
function control(table, option) {
  const { name, span, choices, offered } = option;
  const key = `option.${name}`;
  const value = chosenValue(table, option);
  const note = has(`${key}.note`) ? t(`${key}.note`) : undefined;
  /** @param {Value} chosen */
  const choose = (chosen) => change(table, { [name]: chosen });
  if (typeof value === "boolean") return toggle(key, t(key), value, choose, note);
  const values = span ? [...new Set([...offered, Number(value)])].sort((a, b) => a - b) : choices;
  const wins = name === table.offer.difficulty ? botWins(table) : undefined;
  /** @type {[Value, Child][]} */
  const labelled = values.map((each) => {
    const rate = wins?.rates[each];
    const odds = rate !== undefined && h("small", null, t("lobby.per_cent", { rate }));
    return [each, h("span", null, wordFor(option, each), odds)];
  });
  return chips(key, t(key), labelled, value, choose, [note, wins?.note].filter(Boolean).join(" "));
}

/**
 * How often bots like the table's, or else the strongest, win with this many players.
 * @param {Table} table
 */
function botWins({ offer, players }) {
  const level = players.find(({ bot }) => bot && bot in offer.bot_wins)?.bot ?? "hard";
  const count = Math.max(players.length, offer.players[0]);
  const rates = offer.bot_wins[level]?.[count];
  return rates && { rates, note: t("lobby.bot_wins", { count, level: t(`level.${level}`) }) };
}
