/** What has changed around the table, in sentences, for those who cannot see it. */

import type { State } from "../../net/protocol.ts";
import { t } from "../../ui/words.ts";

export function* news({ table: before }: State, { table: after }: State) {
  const known = new Map(before.people.map((person) => [person.id, person]));
  for (const now of after.people) {
    const was = known.get(now.id);
    known.delete(now.id);
    const values = { name: now.label };
    if (now.role === "screen") continue;
    if (!was) yield t("news.joined", values);
    else if (now.minded !== was.minded) yield t(now.minded ? "news.minded" : "news.back", values);
    else if (now.online !== was.online) yield t(now.online ? "news.online" : "news.away", values);
    if (now.id === after.host && after.host !== before.host) yield t("news.host", values);
  }
  for (const { role, label } of known.values()) {
    if (role !== "screen") yield t("news.left", { name: label });
  }
  if (after.game !== before.game) yield t("news.game", { game: t("title", {}, after.game) });
  if (before.paused && !after.paused) yield t("news.resumed");
}
