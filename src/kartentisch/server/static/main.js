/** Starts the page, and picks the screen that the address asks for. */

import { closeDialogs, confirm, refreshDialogs } from "./kit/dialog.js";
import { applyTheme } from "./kit/settings.js";
import { loadWords, speakOf, t } from "./kit/words.js";
import { faultOf, request } from "./net/http.js";
import { addressOf, ticketFor } from "./net/tickets.js";
import { Door, knock } from "./start/door.js";
import { acceptDrops } from "./start/records.js";
import { stage, stranded } from "./start/stage.js";
import { Start } from "./start/start.js";
import { Table } from "./table/table.js";

/** @import {Info} from "./net/protocol.js" */

/** @type {Table | undefined} */
let table;
let visits = 0;

/** @param {Info} info */
async function visit(info) {
  const turn = ++visits;
  table?.leave();
  table = undefined;
  closeDialogs();
  speakOf("");
  const address = new URLSearchParams(location.hash.slice(1));
  const typed = address.get("t");
  if (!typed) return stage(new Start(info));

  const tv = address.has("tv");
  // A link that was pasted into a sentence may have picked up its full stop.
  const key = address.get("key")?.replace(/[^\w-]/g, "");
  let ticket = ticketFor(typed, tv);
  if (!ticket) {
    const summary = await request("find", { text: typed });
    if (turn !== visits) return;
    ticket = ticketFor(summary.code, tv);
    if (!ticket && !key) {
      if (!tv) return stage(new Door(summary));
      ticket = await knock(summary.code, { role: "screen" });
    }
    ticket ??= { code: summary.code, token: key ?? "", tv };
  }
  history.replaceState(null, "", addressOf(ticket));
  if (key && key !== ticket.token) {
    const swap = await confirm(t("seat.swap"), t("seat.swap.yes"), t("seat.swap.note"));
    if (swap) ticket = { ...ticket, token: key };
  }
  if (turn === visits) table = new Table(ticket, info);
}

/** @param {unknown} error */
function fail(error) {
  const fault = faultOf(error);
  stranded(() => fault);
}

async function begin() {
  const words = loadWords("", "page", "server");
  /** @type {Info} */
  const info = await request("info").finally(() => words);
  await Promise.all(info.games.map(({ name }) => loadWords(name, "about")));
  addEventListener("hashchange", () => visit(info).catch(fail));
  acceptDrops(info);
  await visit(info);
}

applyTheme();
addEventListener("wordschange", refreshDialogs);
begin().catch(fail);
