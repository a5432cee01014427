/** Opening a new table, with the host's name and the server's password where they are needed. */

import { ask } from "../kit/controls.js";
import { Dialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { recall, remember } from "../kit/store.js";
import { notice } from "../kit/voice.js";
import { t } from "../kit/words.js";
import { faultOf, Refusal, request } from "../net/http.js";
import { addressOf, keep } from "../net/tickets.js";
import { nameForm } from "./door.js";

/** @import {Info} from "../net/protocol.js" */
/** @typedef {{game: string, name?: string, start?: string, role?: string}} Wish */

/** Kept only until the page is closed. */
let password = "";
let creating = false;

/**
 * @param {Info} info
 * @param {string} game
 */
export function openTable(info, game) {
  new Dialog(
    "naming",
    () => t("start.open.title", { game: t("title", {}, game) }),
    () => [
      h("p", null, t("start.open.note")),
      ask(nameForm(t("start.open")), (name) => create(info, { game, name })),
    ],
  );
}

/**
 * A table that asks no questions: a game against a bot, a lesson, or a television's.
 * @param {Info} info
 * @param {Wish} wish
 */
export async function openAtOnce(info, wish) {
  const fault = await create(info, wish);
  if (fault) notice(fault, "bad");
}

/**
 * Go to a new table, or answer why not.
 * @param {Info} info
 * @param {Wish} wish
 * @returns {Promise<string | void>}
 */
async function create(info, wish) {
  if (creating) return;
  if (info.needs_password && !password) return askPassword(info, wish);
  creating = true;
  try {
    const name = recall("name", t("start.guest"));
    const { code, token } = await request("tables", { name, password, ...wish });
    const ticket = { code, token, tv: wish.role === "screen" };
    keep(ticket);
    if (wish.name) remember("name", wish.name);
    location.hash = addressOf(ticket);
  } catch (error) {
    if (error instanceof Refusal && error.key === "wrong_password") password = "";
    return faultOf(error);
  } finally {
    creating = false;
  }
}

/**
 * @param {Info} info
 * @param {Wish} wish
 */
function askPassword(info, wish) {
  const input = { type: "password", autocomplete: "current-password", autofocus: true };
  new Dialog(
    "password",
    () => t("start.password.title"),
    () => [
      h("p", null, t("start.password.note")),
      ask(
        { key: "password", label: t("start.password"), action: t("page.go_on"), input },
        (text) => {
          password = text;
          return create(info, wish);
        },
      ),
    ],
  );
}
