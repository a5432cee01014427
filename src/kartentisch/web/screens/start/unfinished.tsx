/** This browser's tables at which play can go on, or games be looked back on. */

import { useLayoutEffect, useState } from "preact/hooks";
import { api } from "../../net/http.ts";
import type { Summary } from "../../net/protocol.ts";
import { addressOf, forget, type Ticket, tickets } from "../../net/tickets.ts";
import { Tool } from "../../ui/controls.tsx";
import { confirm } from "../../ui/dialog.tsx";
import { Icon } from "../../ui/icons.tsx";
import { dated, listed, t } from "../../ui/words.ts";
import { Cover, titleOf } from "../screen.tsx";

const MOST_ASKED_AFTER = 12;

async function findUnfinished() {
  const asked = tickets()
    .slice(0, MOST_ASKED_AFTER)
    .map(async (ticket) => {
      const summary = await api.find(ticket.code).catch((error) => {
        if (error.key === "no_table") forget(ticket);
      });
      return summary ? [{ ticket, summary }] : [];
    });
  return (await Promise.all(asked)).flat();
}

export function Unfinished() {
  const [tables, setTables] = useState<{ ticket: Ticket; summary: Summary }[]>([]);
  useLayoutEffect(() => void findUnfinished().then(setTables), []);

  async function drop(ticket: Ticket) {
    if (!(await confirm(() => t("start.forget.ask"), t("start.forget"), t("start.forget.note"))))
      return;
    forget(ticket);
    setTables((before) => before.filter((table) => table.ticket !== ticket));
  }

  return (
    <section class="unfinished" hidden={!tables.length}>
      <h2>{t("start.unfinished")}</h2>
      <ul class="plain">
        {tables.map(({ ticket, summary: { game, names, used_at, phase } }) => (
          <li key={ticket} class="panel">
            <a href={addressOf(ticket)} data-key={`resume:${ticket.code}`}>
              <Cover game={game} />
              <b>
                {titleOf(game)}
                <small>{ticket.tv ? t("start.tv") : listed(names)}</small>
                <small>
                  {[dated(used_at ?? 0), t(`start.phase.${phase}`), ticket.code].join(" · ")}
                </small>
              </b>
              <Icon name="play" />
            </a>
            <Tool
              name={`forget:${ticket.code}`}
              icon="close"
              label={t("start.forget")}
              onClick={() => drop(ticket)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
