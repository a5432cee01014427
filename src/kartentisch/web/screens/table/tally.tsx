/** The evening's tally: who has won how many of this table's games. */

import { Avatar } from "../../ui/avatar.tsx";
import { Icon } from "../../ui/icons.tsx";
import { range } from "../../ui/range.ts";
import { t } from "../../ui/words.ts";
import { type AtTable, looksOf } from "./table.ts";

const MOST_STARS = 5;

export function Tally({ table }: AtTable) {
  const people = table.people.filter(({ games }) => games > 0).sort((a, b) => b.wins - a.wins);
  if (!people.length) return null;
  return (
    <section class="panel stack tally">
      <h2>{t("tally.title")}</h2>
      <ol class="plain">
        {people.map((person) => (
          <li key={person.id}>
            <Avatar {...looksOf(person)} />
            <b>
              <span>
                <bdi>{person.label}</bdi>
                {range(Math.min(person.wins, MOST_STARS)).map((star) => (
                  <Icon key={star} name="star" />
                ))}
              </span>
              <small>{t("tally.won", { wins: person.wins, count: person.games })}</small>
            </b>
          </li>
        ))}
      </ol>
    </section>
  );
}
