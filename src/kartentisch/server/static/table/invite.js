/** The invitation, and the private link that carries a seat to another browser. */

import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { notice } from "../kit/voice.js";
import { t } from "../kit/words.js";

/** @import {Table} from "./table.js" */

const CHECKS = ["wifi", "guest", "firewall", "vpn"];

/** @param {Table} table */
export const qrCode = ({ ticket }) =>
  h("img", { class: "qr", src: `api/tables/${ticket.code}/qr.svg`, alt: t("invite.qr") });

/** @param {Table} table */
export function invitation(table) {
  const { code } = table.ticket;
  const { invitation: where, state } = table;
  const site = where?.link.replace(/^http:\/\/|\/?#.*/g, "");
  const ways = h(
    "div",
    { class: "ways" },
    qrCode(table),
    h(
      "p",
      null,
      t("invite.scan"),
      h("b", { class: "code", translate: "no" }, code.slice(0, 3), h("span", null, code.slice(3))),
      site && h("small", null, t("invite.site", { site })),
    ),
  );
  if (!where) return [ways];
  const trouble = h(
    "details",
    null,
    h("summary", { "data-key": "trouble" }, t("invite.trouble")),
    h(
      "ul",
      null,
      CHECKS.map((check) => h("li", null, t(`invite.trouble.${check}`))),
      where.other_links.map((link) => h("li", null, t("invite.trouble.other", { link }))),
    ),
  );
  return [
    ways,
    !table.ticket.tv && copyable("invitation", t("invite.link"), where.link),
    state.table.locked && h("p", { class: "caution" }, icon("lock"), t("invite.locked")),
    reach(where.reach),
    where.reach === "home" && trouble,
  ];
}

/** @param {Table} table */
export function openInvitation(table) {
  table.dialog(
    "invite",
    () => t("invite.title"),
    () => invitation(table),
  );
}

/** @param {Table} table */
export function openPrivateLink(table) {
  const { code, token } = table.ticket;
  const draw = () => [
    h("p", null, t("seat.link.note")),
    copyable(
      "private",
      t("seat.link"),
      `${table.invitation?.link ?? new URL(`#t=${code}`, location.href)}&key=${token}`,
    ),
    h("p", { class: "caution" }, icon("lock"), t("seat.link.secret")),
  ];
  table.dialog("private", () => t("seat.link.title"), draw);
}

/** @param {string} how */
const reach = (how) =>
  how !== "anywhere" &&
  h(
    "p",
    { class: "caution", "data-reach": how },
    icon(how === "home" ? "home" : "warning"),
    t(`invite.reach.${how}`),
  );

/**
 * @param {string} key
 * @param {string} label
 * @param {string} link
 */
function copyable(key, label, link) {
  const field = h("input", {
    class: "link",
    readonly: true,
    value: link,
    "aria-label": label,
    "data-key": key,
  });
  field.addEventListener("focus", () => field.select());
  function copy() {
    field.select();
    // The newer clipboard interface does not exist on plain HTTP.
    notice(t(document.execCommand("copy") ? "invite.copied" : "invite.copy_yourself"));
  }
  const share = () => navigator.share({ url: link }).catch(() => {});
  return h(
    "div",
    { class: "ask" },
    field,
    button(`copy-${key}`, "copy", t("invite.copy"), copy),
    "share" in navigator && button(`share-${key}`, "upload", t("invite.share"), share),
  );
}
