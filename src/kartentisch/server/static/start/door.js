/** What an invitation opens: who is there, and a field for one's name. */

import { figure } from "../kit/avatar.js";
import { ask, button } from "../kit/controls.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { recall, remember } from "../kit/store.js";
import { listed, t } from "../kit/words.js";
import { faultOf, request } from "../net/http.js";
import { addressOf, keep } from "../net/tickets.js";
import { cover, entitle, heading, porch } from "./stage.js";

/** @import {Summary} from "../net/protocol.js" */

/** @param {string} action */
export const nameForm = (action, value = recall("name", "")) => ({
  key: "name",
  label: t("door.name"),
  action,
  input: { value, autofocus: true, autocapitalize: "words", enterkeyhint: "go" },
});

/**
 * Join a table, and keep the ticket.
 * @param {string} code
 * @param {{name?: string, role: string}} guest
 */
export async function knock(code, guest) {
  const { token } = await request(`tables/${code}/join`, guest);
  const ticket = { code, token, tv: guest.role === "screen" };
  keep(ticket);
  if (guest.name) remember("name", guest.name);
  return ticket;
}

export class Door {
  element = h("div", { class: "lone door baize" });

  /** @param {Summary} summary */
  constructor(summary) {
    this.summary = summary;
  }

  draw() {
    const { code, game, names, locked, full, phase } = this.summary;
    const title = t("title", {}, game);
    const running = phase === "playing";
    const role = full && !running ? "watcher" : "player";
    const caution = locked ? "door.locked" : full ? "door.full" : running && "door.running";
    const form = ask(
      nameForm(
        t(full || running ? "door.watch" : "door.join"),
        this.element.querySelector("input")?.value,
      ),
      (name) => this.#enter(name, role),
    );
    const asTv = () => location.replace(addressOf({ code, tv: true }));
    const who = names.length
      ? t("door.who", { names: listed(names), count: names.length })
      : t("door.nobody");
    entitle(title);
    const card = h(
      "div",
      { class: "panel stack" },
      cover(game),
      heading(title),
      h("p", null, who),
      caution && h("p", { class: "caution" }, icon(locked ? "lock" : "eye"), t(caution)),
      form,
      button("tv", "tv", t("door.tv"), asTv, "quiet"),
    );
    const crowd = h("div", { class: "crowd" }, figure(1), figure(0), figure(2));
    fill(this.element, porch(), h("main", null, crowd, card));
  }

  /**
   * @param {string} name
   * @param {string} role
   */
  async #enter(name, role) {
    try {
      await knock(this.summary.code, { name, role });
      dispatchEvent(new Event("hashchange"));
    } catch (error) {
      // The last seat may have gone meanwhile; the door then offers to watch.
      const now = await request("find", { text: this.summary.code }).catch(() => this.summary);
      if (now.full === this.summary.full) return faultOf(error);
      this.summary = now;
      this.draw();
    }
  }
}
