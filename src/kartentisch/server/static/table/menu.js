/** The table's menu: the host's controls, the rarer doors, and this browser's settings. */

import { button, chips, toggle } from "../kit/controls.js";
import { confirm } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { settings } from "../kit/settings.js";
import { t } from "../kit/words.js";
import { addressOf } from "../net/tickets.js";
import { goHome } from "../start/stage.js";
import { openInvitation, openPrivateLink } from "./invite.js";

/** @import {IconName} from "../kit/icons.js" */
/** @import {Table} from "./table.js" */

/** @typedef {[key: string, picture: IconName, label: string, action: () => unknown]} Entry */

const PACES = ["slow", "normal", "fast", "instant"];

/** @param {Table} table */
export const paceChips = (table) =>
  chips(
    "pace",
    t("pace.title"),
    PACES.map((pace) => [pace, t(`pace.${pace}`)]),
    table.state.table.pace,
    (pace) => table.send({ type: "adjust", pace }),
  );

/**
 * @param {Table} table
 * @param {() => Entry[]} [more] what the screen behind adds
 */
export function openMenu(table, more = () => []) {
  table.dialog(
    "menu",
    () => t("menu.of", { code: table.ticket.code }),
    (dialog) => {
      /** @param {(Entry | false)[]} entries */
      const tiles = (entries) =>
        h(
          "div",
          { class: "tiles" },
          entries
            .filter((entry) => entry !== false)
            .map(([key, picture, label, action]) =>
              button(key, picture, label, () => [dialog.close(), action()], "row"),
            ),
        );
      const { you, table: info } = table.state;
      /** @param {boolean} locked */
      const lock = (locked) => table.send({ type: "adjust", locked });
      const hosting = you.host && [
        h("h3", null, t("menu.host")),
        tiles(hostEntries(table)),
        toggle("lock", t("menu.lock"), info.locked, lock, t("menu.lock.note")),
        paceChips(table),
      ];
      return [
        tiles([...more(), ...entries(table)]),
        hosting,
        h("h3", null, t("menu.device")),
        h("div", { class: "stack settings" }, settings()),
      ];
    },
  );
}

/**
 * @param {Table} table
 * @returns {(Entry | false)[]}
 */
function entries(table) {
  const { code, tv } = table.ticket;
  const asTv = () => open(addressOf({ code, tv: true }), "_blank", "noopener");
  const enlarge = () => document.documentElement.requestFullscreen().catch(() => {});
  return [
    ["invite", "plus", t("invite.title"), () => openInvitation(table)],
    !tv && ["tv", "tv", t("menu.tv"), asTv],
    tv && document.fullscreenEnabled && ["fullscreen", "tv", t("menu.fullscreen"), enlarge],
    !tv && ["carry", "phone", t("seat.link.title"), () => openPrivateLink(table)],
    ["home", "home", t("page.home"), goHome],
  ];
}

/**
 * @param {Table} table
 * @returns {(Entry | false)[]}
 */
function hostEntries(table) {
  const { paused, phase, people } = table.state.table;
  const playing = phase === "playing";
  const screens = people.filter(({ role }) => role === "screen");
  const unplug = () => screens.map(({ id }) => table.send({ type: "remove", person: id }));
  const pause = () => table.send({ type: "adjust", paused: !paused });
  const end = async () =>
    (await confirm(t("menu.end.ask"), t("menu.end"), t("menu.end.note"))) &&
    table.send({ type: "end" });
  return [
    playing && [
      "pause",
      paused ? "play" : "pause",
      t(paused ? "menu.resume" : "menu.pause"),
      pause,
    ],
    playing && ["end", "flag", t("menu.end"), end],
    screens.length > 0 && ["unplug", "tv", t("menu.unplug", { count: screens.length }), unplug],
  ];
}
