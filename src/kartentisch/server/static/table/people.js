/** Who is at the table, and what one can do for, or about, each of them. */

import { ask, button, chips, toggle } from "../kit/controls.js";
import { closeDialogs, confirm, Dialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { remember } from "../kit/store.js";
import { canReadAloud, notice } from "../kit/voice.js";
import { t } from "../kit/words.js";
import { faceOf, isPresent } from "./table.js";

/** @import {Person} from "../net/protocol.js" */
/** @import {Table} from "./table.js" */

const LEVELS = ["easy", "medium", "hard"];

/**
 * A few words on a person: "you · host", "bot, easy", "away".
 * @param {Table} table
 * @param {Person} person
 */
export function standing({ state }, person) {
  const tags = [
    state.you.people.includes(person.id) && "you",
    person.id === state.table.host && "host",
    person.bot && `bot.${person.bot}`,
    person.seat === null && "watching",
    person.minded && "minded",
    !isPresent(person) && "away",
  ].filter(Boolean);
  return (tags.length ? tags : ["here"]).map((tag) => t(`people.is.${tag}`)).join(" · ");
}

/**
 * A person's face and name, as a button that opens their dialog.
 * @param {Table} table
 * @param {Person} person
 */
export function personButton(table, person) {
  const helps = [
    person.aid && icon("eye"),
    person.hints && icon("bulb"),
    person.aloud && icon("sound"),
  ];
  return h(
    "button",
    {
      class: isPresent(person) ? "person" : "person away",
      "data-key": `person:${person.id}`,
      onclick: () => openPerson(table, person),
    },
    h(
      "span",
      { class: "face" },
      faceOf(person),
      person.id === table.state.table.host && icon("crown"),
    ),
    h(
      "span",
      { class: "who" },
      h("bdi", null, person.label),
      h("small", null, standing(table, person), helps),
    ),
  );
}

/** @param {Table} table */
export function openPeople(table) {
  table.dialog(
    "people",
    () => t("people.title"),
    () => [
      h("p", null, t(table.state.you.host ? "people.note.host" : "people.note")),
      h(
        "div",
        { class: "roster" },
        table.people.map((person) => personButton(table, person)),
      ),
    ],
  );
}

/**
 * @param {Table} table
 * @param {Person} person
 */
export async function nudge(table, { id, label }) {
  if (await table.send({ type: "nudge", person: id }))
    notice(t("people.nudge.sent", { name: label }));
}

/** @param {Table} table */
export function addPerson(table) {
  const form = {
    key: "name",
    label: t("people.add.name"),
    action: t("people.add.yes"),
    input: { autofocus: true },
  };
  new Dialog(
    "naming",
    () => t("people.add.title"),
    (dialog) => [
      h("p", null, t("people.add.note")),
      ask(
        form,
        async (name) => (await table.attempt({ type: "add_person", name })) ?? dialog.close(),
      ),
    ],
  );
}

/**
 * @param {Table} table
 * @param {Person} person
 */
export async function remove(table, { id, label: name, device }) {
  const mine = table.state.you.people.includes(id);
  const last = mine && table.mine.length === 1;
  const key = last ? "people.leave" : "people.remove";
  const note = table.state.table.phase === "playing" ? t("people.remove.note") : undefined;
  if (device !== null && !(await confirm(t(`${key}.ask`, { name }), t(key), note))) return;
  table.leaving = last;
  await table.send({ type: "remove", person: id });
  table.leaving &&= !table.mine.length;
}

/**
 * @param {Table} table
 * @param {Person} first
 */
function openPerson(table, first) {
  const now = () => table.people.find(({ id }) => id === first.id);
  table.dialog(
    "one-person",
    () => (now() ?? first).label,
    (dialog) => {
      const person = now();
      if (!person) return void dialog.close();
      return [
        h("p", { class: "portrait" }, faceOf(person), standing(table, person)),
        choices(table, person),
        h("div", { class: "actions" }, deeds(table, person)),
      ];
    },
  );
}

/**
 * @param {Table} table
 * @param {Person} person
 */
function choices(table, person) {
  const { you } = table.state;
  const mine = you.people.includes(person.id);
  /** @type {(field: string) => (value: unknown) => unknown} */
  const edit = (field) => (value) =>
    table.send({ type: "edit", person: person.id, [field]: value });
  /** @param {"aid" | "hints" | "aloud"} help */
  const helpSwitch = (help) =>
    toggle(help, t(`help.${help}`), person[help], edit(help), t(`help.${help}.note`));
  if (person.device === null) {
    /** @type {[string, string][]} */
    const levels = LEVELS.map((level) => [level, t(`level.${level}`)]);
    const note = t(`level.${person.bot}.note`);
    return you.host && chips("level", t("level.title"), levels, person.bot, edit("level"), note);
  }
  if (person.bot || !(mine || you.host)) return null;
  return [
    you.host && table.offer.memory_game && helpSwitch("aid"),
    you.host && helpSwitch("hints"),
    (canReadAloud || !mine) && helpSwitch("aloud"),
    toggle(
      "plays",
      t(table.state.game ? "people.plays.next" : "people.plays"),
      person.role === "player",
      (on) => edit("role")(on ? "player" : "watcher"),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {Person} person
 */
function deeds(table, person) {
  const { you, game, table: info } = table.state;
  const { id, seat } = person;
  const mine = you.people.includes(id);
  const human = person.bot === null;
  const seated = info.phase === "playing" && seat !== null;
  const canMind =
    seated && person.device !== null && (mine || you.host || game?.overdue.includes(seat));
  const seatless = table.mine.find((me) => me.seat === null);
  /** @type {(type: string, fields: object) => () => unknown} */
  const command = (type, fields) => async () =>
    (await table.send({ type, ...fields })) && closeDialogs(".people, .one-person");
  return [
    !mine &&
      human &&
      person.online &&
      button("nudge", "bell", t("people.nudge"), () => nudge(table, person)),
    seated &&
      mine &&
      seat !== you.seat &&
      you.hand_to === null &&
      button("show", "cards", t("handover.show"), command("show", { seat })),
    canMind && !person.minded && button("mind", "bot", t("people.mind"), command("mind", { seat })),
    mine &&
      person.minded &&
      button("take-back", "cards", t("people.take_back"), command("take_back", { seat })),
    seated &&
      seatless &&
      person.device === null &&
      button(
        "ask-seat",
        "cards",
        t("people.ask_seat"),
        command("ask_seat", { person: seatless.id, seat }),
      ),
    human &&
      (mine || you.host) &&
      button("rename", null, t("people.rename"), () => rename(table, person)),
    human &&
      id !== info.host &&
      (you.host || (mine && info.host_away)) &&
      button("make-host", "crown", t("people.make_host"), command("make_host", { person: id })),
    (mine || you.host) &&
      !(seated && person.device === null) &&
      button(
        "remove",
        "close",
        t(mine && table.mine.length === 1 ? "people.leave" : "people.remove"),
        () => remove(table, person),
        "danger",
      ),
  ];
}

/**
 * @param {Table} table
 * @param {Person} person
 */
function rename(table, { id, name: value }) {
  const form = {
    key: "name",
    label: t("people.rename.label"),
    action: t("page.save"),
    input: { value, autofocus: true },
  };
  new Dialog(
    "naming",
    () => t("people.rename"),
    (dialog) =>
      ask(form, async (name) => {
        const fault = await table.attempt({ type: "edit", person: id, name });
        if (fault) return fault;
        if (table.mine[0]?.id === id) remember("name", name);
        dialog.close();
      }),
  );
}
