/** The start page: the games, this browser's unfinished tables, and a field for a code. */

import { figure } from "../kit/avatar.js";
import { ask, button, tool } from "../kit/controls.js";
import { confirm } from "../kit/dialog.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { languageSwitch, openSettings } from "../kit/settings.js";
import { listed, t } from "../kit/words.js";
import { faultOf, request } from "../net/http.js";
import { addressOf, forget, tickets } from "../net/tickets.js";
import { openRules } from "../table/rules.js";
import { openAtOnce, openTable } from "./create.js";
import { pickRecord } from "./records.js";
import { cover, entitle, heading, logo } from "./stage.js";

/** @import {Info, Offer, Summary} from "../net/protocol.js" */
/** @import {Ticket} from "../net/tickets.js" */

const MOST_ASKED_AFTER = 12;

export class Start {
  element = h("div", { class: "start" });
  #shelf = h("section", { class: "unfinished", hidden: true });
  /** @type {{ticket: Ticket, summary: Summary}[]} */
  #unfinished = [];
  #info;

  /** @param {Info} info */
  constructor(info) {
    this.#info = info;
    this.#findUnfinished();
  }

  draw() {
    entitle();
    const info = this.#info;
    const crowd = [3, 1, 0, 5, 2, 4, 7].map((look) => figure(look, { bot: look === 5 }));
    const wall = h(
      "header",
      { class: "wall" },
      h(
        "div",
        { class: "porch" },
        button(
          "to-code",
          "link",
          t("start.to_code"),
          () => document.getElementById("code")?.focus(),
          "quiet",
        ),
        languageSwitch(),
        tool("settings", "gear", t("settings.title"), openSettings),
      ),
      h("div", { class: "brand" }, logo(), heading("Kartentisch")),
      h("p", null, t("start.tagline")),
      h("div", { class: "crowd" }, crowd),
    );
    const asTv = () => openAtOnce(info, { game: info.games[0].name, role: "screen" });
    const input = { autocapitalize: "characters", enterkeyhint: "go" };
    const extras = h(
      "div",
      { class: "extras" },
      h(
        "div",
        { class: "panel" },
        ask({ key: "code", label: t("start.code"), action: t("door.join"), input }, join),
      ),
      extra("tv", "tv", asTv),
      extra("record", "upload", () => pickRecord(info)),
    );
    const boxes = h(
      "div",
      { class: "boxes" },
      info.games.map((offer) => this.#box(offer)),
    );
    const note = h("p", { class: "small-print" }, t("start.small_print"));
    fill(this.element, wall, h("main", { class: "baize" }, this.#shelf, boxes, extras, note));
    this.#drawShelf();
  }

  /** @param {Offer} offer */
  #box({ name: game, players: [fewest, most], cooperative }) {
    const info = this.#info;
    const title = t("title", {}, game);
    const facts = h(
      "p",
      { class: "facts" },
      icon("people"),
      t(cooperative ? "start.together" : "start.players", { fewest, most }),
    );
    return h(
      "section",
      { class: "box panel", "data-game": game, "aria-label": title },
      cover(game),
      h(
        "div",
        { class: "blurb" },
        h("h2", null, title),
        h("p", null, t("tagline", {}, game)),
        facts,
      ),
      h(
        "div",
        { class: "actions" },
        button(`open:${game}`, "people", t("start.open"), () => openTable(info, game), "primary"),
        button(`quick:${game}`, "bot", t("start.quick"), () =>
          openAtOnce(info, { game, start: "quick" }),
        ),
        button(`learn:${game}`, "learn", t("start.learn"), () =>
          openAtOnce(info, { game, start: "lesson" }),
        ),
        button(`rules:${game}`, "book", t("rules.title"), () => openRules(game)),
      ),
    );
  }

  async #findUnfinished() {
    const asked = tickets()
      .slice(0, MOST_ASKED_AFTER)
      .map(async (ticket) => {
        const summary = await request("find", { text: ticket.code }).catch((error) => {
          if (error.key === "no_table") forget(ticket);
        });
        return summary && summary.phase !== "over" ? [{ ticket, summary }] : [];
      });
    this.#unfinished = (await Promise.all(asked)).flat();
    this.#drawShelf();
  }

  #drawShelf() {
    this.#shelf.hidden = !this.#unfinished.length;
    const rows = this.#unfinished.map(({ ticket, summary: { game, names } }) =>
      h(
        "li",
        { class: "panel" },
        h(
          "a",
          { href: addressOf(ticket), "data-key": `resume:${ticket.code}` },
          cover(game),
          h(
            "b",
            null,
            t("title", {}, game),
            h("small", null, ticket.tv ? t("start.tv") : listed(names)),
          ),
          icon("play"),
        ),
        tool(`forget:${ticket.code}`, "close", t("start.forget"), () => this.#forget(ticket)),
      ),
    );
    fill(this.#shelf, h("h2", null, t("start.unfinished")), h("ul", { class: "plain" }, rows));
  }

  /** @param {Ticket} ticket */
  async #forget(ticket) {
    if (!(await confirm(t("start.forget.ask"), t("start.forget"), t("start.forget.note")))) return;
    forget(ticket);
    this.#unfinished = this.#unfinished.filter((entry) => entry.ticket !== ticket);
    this.#drawShelf();
  }
}

/** @type {(key: string, picture: "tv" | "upload", onclick: () => unknown) => HTMLElement} */
const extra = (key, picture, onclick) =>
  h(
    "button",
    { class: "panel extra", "data-key": key, onclick },
    icon(picture),
    h("b", null, t(`start.${key}`), h("small", null, t(`start.${key}.note`))),
  );

/** @param {string} pasted a code, an invitation or a private link */
async function join(pasted) {
  const [key] = pasted.match(/&key=[\w-]+/) ?? [""];
  try {
    location.hash = addressOf(await request("find", { text: pasted.replace(key, "") })) + key;
  } catch (error) {
    return faultOf(error);
  }
}
