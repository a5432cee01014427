/** The end of a game: who won, the sheet, the evening's tally, and what to do next. */

import type { Result } from "../../net/protocol.ts";
import { Figure } from "../../ui/avatar.tsx";
import { Button } from "../../ui/controls.tsx";
import { Icon } from "../../ui/icons.tsx";
import { listed, t } from "../../ui/words.ts";
import { save } from "../replay/files.ts";
import { lookBack } from "../replay/look-back.tsx";
import { goHome } from "../screen.tsx";
import { openAtOnce } from "../start/create.tsx";
import { fetchRecord } from "../table/past.tsx";
import { Tally } from "../table/tally.tsx";
import { RoundReveal } from "./interludes.tsx";
import type { InPlay, Play } from "./play.ts";
import { ScoreSheet } from "./scores.tsx";

const resultOf = ({ game }: Play) => game.result as Result;

export function verdict(play: Play) {
  const { ending, winners } = resultOf(play);
  const { names } = play;
  if (ending !== "finished") return t("ending.unfinished");
  if (play.table.offer.cooperative) {
    return t(winners.length ? "ending.all_win" : "ending.all_lose", { count: names.length });
  }
  return t("ending.wins", {
    names: listed(winners.map((seat) => names[seat])),
    count: winners.length,
  });
}

/** `peek` puts the ending aside, to show the cards as they lie. */
export function Ending({ play, peek }: InPlay & { peek: () => void }) {
  const { game, table } = play;
  const { tv } = table.ticket;
  const { ending } = resultOf(play);
  const byTheRules = () => (game.lesson ? t("lesson.end") : play.narrator.ending(play.seats));
  const why = ending === "finished" ? byTheRules() : t(`ending.${ending}`);
  return (
    <div class="ending baize" tabindex={0} role="group" aria-label={t("ending.back")}>
      <div>
        <section class="verdict">
          <h2 tabindex={-1} data-key="verdict">
            {verdict(play)}
          </h2>
          <p>{why}</p>
          <Podium play={play} />
          {!tv && <WhatNext play={play} />}
          {!tv && !game.may_reopen && <Afterwards play={play} peek={peek} />}
        </section>
        <div class="stack">
          {!(tv && game.reveal) && (
            <section class="panel stack">
              <h2>{t("scores.title")}</h2>
              <ScoreSheet play={play} />
            </section>
          )}
          <Tally table={table} />
          {game.reveal && (
            <section class="panel stack">
              <h2>{t("ending.last_round")}</h2>
              <RoundReveal play={play} round={game.reveal} />
            </section>
          )}
        </div>
      </div>
    </div>
  );
}

function Podium({ play }: InPlay) {
  const { scores, winners, ending } = resultOf(play);
  const { cooperative } = play.table.offer;
  const ranked = !cooperative && ending === "finished";
  const ranking = [...play.seats.entries()].sort(([a], [b]) => scores[a] - scores[b]);
  return (
    <ol class="plain podium">
      {ranking.map(([seat, player], index) => {
        const rank = scores.filter((score) => score < scores[seat]).length;
        const won = winners.includes(seat);
        // The winner stands in the middle, the others to the left and right in turn.
        const order = index % 2 ? -index : index;
        return (
          <li
            key={seat}
            class={won ? "winner" : undefined}
            style={ranked ? { "--rank": rank, order } : { "--rank": 2 }}
          >
            {won && <Icon name="crown" />}
            <Figure {...player} />
            <p>
              <bdi>{player.name}</bdi>
              {!cooperative && <b>{scores[seat]}</b>}
            </p>
          </li>
        );
      })}
    </ol>
  );
}

function WhatNext({ play: { table, game } }: InPlay) {
  const { host, host_away } = table.state.table;
  if (game.lesson) {
    return (
      <div class="actions">
        <Button
          name="for-real"
          icon="bot"
          kind="primary big"
          label={t("ending.for_real")}
          onClick={() => openAtOnce(table.info, { game: game.name, start: "quick" })}
        />
        <Button name="home" icon="home" label={t("page.home")} onClick={goHome} />
      </div>
    );
  }
  if (!table.state.you.host) {
    return (
      <div class="stack">
        {host !== null && <p>{t("ending.waiting", { name: table.person(host).label })}</p>}
        {host_away && (
          <Button
            name="be-host"
            icon="crown"
            label={t("status.be_host")}
            onClick={() => table.send({ type: "make_host", person: table.mine[0].id })}
          />
        )}
      </div>
    );
  }
  return (
    <div class="actions">
      {game.may_reopen && (
        <Button
          name="reopen"
          icon="play"
          label={t("ending.reopen")}
          onClick={() => table.send({ type: "reopen" })}
        />
      )}
      <Button
        name="rematch"
        icon="again"
        kind="primary big"
        label={t("ending.rematch")}
        onClick={() => table.send({ type: "start" })}
      />
      <Button
        name="other-game"
        icon="gear"
        label={t("ending.other_game")}
        onClick={() => table.send({ type: "configure" })}
      />
      <Button
        name="same-deal"
        icon="cards"
        label={t("ending.same_deal")}
        onClick={() => table.send({ type: "start", same_deal: true })}
      />
    </div>
  );
}

function Afterwards({ play, peek }: InPlay & { peek: () => void }) {
  const { table, game } = play;
  const withRecord = (use: (record: File) => unknown) => () =>
    fetchRecord(table, game.name, game.number, use);
  return (
    <div class="afterwards">
      <Button
        name="look-back"
        icon="chart"
        kind="quiet"
        label={t("ending.look_back")}
        onClick={withRecord((record) => lookBack(record, table.info, () => play.seats))}
      />
      <Button name="peek" icon="eye" kind="quiet" label={t("ending.peek")} onClick={peek} />
      <Button
        name="download"
        icon="download"
        kind="quiet"
        label={t("ending.download")}
        onClick={withRecord(save)}
      />
    </div>
  );
}
