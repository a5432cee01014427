/** Each member's results in one game. */

import { useState } from "preact/hooks";
import type { Book, GameOffer, Info, MemberInfo } from "../../net/protocol.ts";
import { Chips } from "../../ui/controls.tsx";
import { t } from "../../ui/words.ts";
import { LadderLine } from "../ladder.tsx";
import { rulesInWords } from "../rules/wording.ts";
import { titleOf } from "../screen.tsx";
import { facts, type InFamily, Named } from "./parts.tsx";

export function Results({ family, info, tally }: InFamily & { info: Info; tally: Book["tally"] }) {
  const games = info.games.map(({ name }) => name).filter((name) => name in tally);
  const [chosen, setGame] = useState<string>();
  const game = games.find((name) => name === chosen) ?? games[0];
  const offer = info.games.find(({ name }) => name === game);
  if (!offer) return <p>{t("book.empty")}</p>;
  const { standings, teams } = tally[game];
  const members = family.home.members.filter(({ id }) => id in standings);
  members.sort((a, b) => standings[b.id].wins - standings[a.id].wins);
  return (
    <>
      <Chips
        name="of-game"
        label={t("lobby.game")}
        values={games}
        show={titleOf}
        value={game}
        onChange={setGame}
      />
      <ol class="plain results">
        {members.map((member) => (
          <Result key={member.id} {...{ member, members, standings, info, offer }} />
        ))}
      </ol>
      {members.some(({ id }) => standings[id].ladder) && (
        <small>{t("ladder.rules", {}, game)}</small>
      )}
      {teams.length > 0 && <h3>{t("book.teams")}</h3>}
      <ol class="plain rows">
        {teams.map(({ members, hardest, options }) => (
          <li key={JSON.stringify([members, options])}>
            <b>
              {family.namesOf(members)}
              <small>{rulesInWords(game, options)}</small>
            </b>
            {t("book.level", { count: hardest })}
          </li>
        ))}
      </ol>
    </>
  );
}

interface Props {
  member: MemberInfo;
  members: MemberInfo[];
  standings: Book["tally"][string]["standings"];
  info: Info;
  offer: GameOffer;
}

function Result({ member, members, standings, info, offer }: Props) {
  // A team's score is the tasks that it has done.
  const isTeam = offer.cooperative;
  const { games, wins, bests, places, beats, recent, ladder } = standings[member.id];
  const duels = members.flatMap(({ id, name }) => {
    const [won, lost] = [beats[id] ?? 0, standings[id].beats[member.id] ?? 0];
    return won + lost ? [t("book.against", { name, won, lost })] : [];
  });
  const placed = places.flatMap((count, at) =>
    count ? [t("book.place", { count, place: at + 1 })] : [],
  );
  const [latest, ...others] = Object.values(bests)
    .reverse()
    .map(({ options, score }) => {
      const rules = rulesInWords(offer.name, options) || t("set.box", {}, offer.name);
      return t(isTeam ? "book.best.team" : "book.best", { best: score, rules });
    });
  return (
    <li>
      <Named look={member.animal} name={member.name}>
        <small>{t("book.wins", { wins, count: games })}</small>
      </Named>
      <Chart
        scores={recent}
        label={t(isTeam ? "book.recent.team" : "book.recent", { scores: recent.join(", ") })}
        most={Math.max(1, ...members.flatMap(({ id }) => standings[id].recent))}
      />
      <small>{latest}</small>
      {others.length > 0 && (
        <details>
          <summary>{t("book.bests.more", { count: others.length })}</summary>
          {others.map((best) => (
            <small>{best}</small>
          ))}
        </details>
      )}
      {[placed, duels].map((all) => (
        <small>{facts(...all)}</small>
      ))}
      {ladder && <LadderLine info={info} offer={offer} ladder={ladder} />}
    </li>
  );
}

/** `most` is the same for everybody, so that the charts compare. */
function Chart({ scores, most, label }: { scores: number[]; most: number; label: string }) {
  const width = 120 / Math.max(8, scores.length);
  return (
    <svg class="bars" viewBox="0 0 120 32" role="img" aria-label={label}>
      {scores.map((score, at) => {
        const height = 2 + (30 * Math.max(0, score)) / most;
        return <rect x={at * width} y={32 - height} width={width - 1.5} height={height} rx={1} />;
      })}
    </svg>
  );
}
