/** The lobby: people gather round the table while the host chooses the game. */

import { button, tool } from "../kit/controls.js";
import { h, refill } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { t } from "../kit/words.js";
import { cover, entitle, heading } from "../start/stage.js";
import { invitation, openInvitation } from "../table/invite.js";
import { openMenu } from "../table/menu.js";
import { addPerson, personButton } from "../table/people.js";
import { openRules } from "../table/rules.js";
import { tally } from "../table/tally.js";
import { chosenOptions, gameChoices } from "./options.js";

/** @import {Table} from "../table/table.js" */

export class Lobby {
  #bar = h("header", { class: "bar" });
  #gathering = h("section", { class: "gathering" });
  #invitation = h("section", { class: "panel stack invitation" });
  #choices = h("div", { class: "stack choices" });
  #foot = h("footer", { class: "foot" });
  element = h(
    "div",
    { class: "lobby baize" },
    this.#bar,
    h("main", null, this.#gathering, this.#invitation, this.#choices),
    this.#foot,
  );
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  draw() {
    const table = this.#table;
    const { you, table: info } = table.state;
    entitle(t("title"));
    refill(this.#bar, info.game, () => [
      tool("menu", "menu", t("menu.title"), () => openMenu(table)),
      heading(t("title")),
      !table.ticket.tv && button("invite", "link", info.code, () => openInvitation(table), "quiet"),
      tool("rules", "book", t("rules.title"), () => openRules(info.game)),
    ]);
    refill(this.#gathering, [info.people, info.host, info.game, you], () => this.#seats());
    refill(this.#invitation, [table.invitation, info.locked], () => [
      h("h2", null, t(table.ticket.tv ? "invite.title.tv" : "invite.title")),
      invitation(table),
    ]);
    refill(this.#choices, [info, you.host], () => [
      h("section", { class: "panel stack" }, you.host ? gameChoices(table) : chosenOptions(table)),
      tally(table),
    ]);
    const missing = table.offer.players[0] - table.players.length;
    refill(this.#foot, [missing, you.host, info.host, info.host_away], () => this.#next(missing));
  }

  #seats() {
    const table = this.#table;
    const { players, offer } = table;
    const { host } = table.state.you;
    const most = offer.players[1];
    const places = Array.from({ length: most }, (_, seat) =>
      players[seat]
        ? personButton(table, players[seat])
        : h("p", { class: "person free" }, h("span", { class: "face" }), t("lobby.free")),
    );
    const half = Math.ceil(most / 2);
    const watching = table.people.filter(({ seat }) => seat === null);
    const addBot = () => table.send({ type: "add_bot", level: "medium" });
    return [
      h("h2", { class: "sr-only" }, t("people.title")),
      h("div", { class: "side" }, places.slice(0, half)),
      h("div", { class: "tabletop" }, cover(offer.name)),
      h("div", { class: "side near" }, places.slice(half)),
      watching.length > 0 &&
        h(
          "div",
          { class: "side watching" },
          watching.map((person) => personButton(table, person)),
        ),
      !table.ticket.tv &&
        [
          h(
            "div",
            { class: "actions" },
            host && players.length < most && button("add-bot", "bot", t("lobby.add_bot"), addBot),
            button("add-person", "plus", t("people.add"), () => addPerson(table)),
          ),
          host && h("p", { class: "small-print" }, t("lobby.tap_someone")),
        ].filter((part) => part !== false),
    ];
  }

  /** @param {number} missing */
  #next(missing) {
    const table = this.#table;
    const { you, table: info } = table.state;
    if (you.host) {
      return [
        missing > 0 && h("p", null, t("lobby.missing", { count: missing })),
        button(
          "deal",
          "cards",
          t("lobby.deal"),
          () => table.send({ type: "start" }),
          "primary big",
        ),
      ];
    }
    const [me] = table.mine;
    const takeOver = () => table.send({ type: "make_host", person: me.id });
    const waiting =
      info.host === null
        ? t("lobby.no_host")
        : t("lobby.waiting", { name: table.person(info.host).label });
    return [
      h("p", null, icon("clock"), waiting),
      me && info.host_away && button("be-host", "crown", t("strip.be_host"), takeOver),
    ];
  }
}
