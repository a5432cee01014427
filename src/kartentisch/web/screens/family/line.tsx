/** One game of the book: in a few words, and with all that can be put right about it. */

import type { Family } from "../../net/families.ts";
import type { Info, Line } from "../../net/protocol.ts";
import { Button, Caution, type Tool } from "../../ui/controls.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { bookName, dated, listed, t } from "../../ui/words.ts";
import { lookBack } from "../replay/look-back.tsx";
import { rulesInWords } from "../rules/wording.ts";
import { titleOf } from "../screen.tsx";
import { openIdentify } from "./identify.tsx";
import { openPad } from "./pad.tsx";
import { complain, facts, type InFamily, Named } from "./parts.tsx";
import type { Reader } from "./reader.ts";

export function headlineOf({ game, players, same_deal, mission }: Line) {
  const names = listed(players.filter(({ won }) => won).map(({ name }) => name));
  const result = names ? t("past.won", { names }) : t("past.lost");
  return `${titleOf(game)}: ${same_deal && !mission ? t("book.repeated") : result}`;
}

export function scoresOf({ players, level }: Line) {
  if (level === null) return players.map(({ name, score }) => `${name} ${score}`).join(" · ");
  const team = listed(players.map(({ name }) => name));
  return `${team} · ${t("book.tasks", { score: players[0].score, level })}`;
}

/** The rounds that were played say more than those that were planned. */
function rulesOf({ game, options, rounds }: Line) {
  const played = "rounds" in options && { rounds: rounds.length };
  return rulesInWords(game, { ...options, ...played });
}

export const factsOf = ({ played_at, on_paper, mission, daily }: Line) =>
  facts(
    dated(played_at),
    on_paper && t("pad.title"),
    mission && t("mission.number", { number: mission }),
    daily && t("daily.title"),
  );

/** A game on paper has points to correct, and any other has moves to look back on. */
export function actionOn(family: Family, info: Info, line: Line): Parameters<typeof Tool>[0] {
  const { key, game } = line;
  async function correct() {
    const isOnPad = family.home.pad?.key === key;
    if (isOnPad || (await family.send({ type: "correct_line", key }))) openPad(family, info, line);
  }
  const look = () =>
    family.file(`book/${key}`, `${game}.json`).then((file) => lookBack(file, info), complain);
  return line.on_paper
    ? { name: `correct:${key}`, icon: "pencil", label: t("pad.correct"), onClick: correct }
    : { name: `look-back:${key}`, icon: "chart", label: t("ending.look_back"), onClick: look };
}

export function openLine(reader: Reader, info: Info, opened: Line) {
  const now = () => reader.book?.lines.find(({ key }) => key === opened.key) ?? opened;
  openDialog({
    kind: "game-details",
    title: () => titleOf(opened.game),
    body: () => <Details family={reader.family} info={info} line={now()} />,
  });
}

function resultOf({ players, level, same_deal }: Line, seat: number) {
  const { name, member, bot, score, won } = players[seat];
  const points =
    level === null ? t("board.points", { count: score }) : t("book.tasks", { score, level });
  const isGuest = !bot && member === null && bookName(name) === name;
  return facts(points, won && !same_deal && t("book.won"), isGuest && t("book.guest"));
}

function Details({ family, info, line }: InFamily & { info: Info; line: Line }) {
  const { key, players, taken_out, same_deal } = line;
  const { isGrownUp } = family;
  return (
    <>
      <p>{factsOf(line)}</p>
      <p>{rulesOf(line) || t("set.box", {}, line.game)}</p>
      {taken_out && <Caution icon="warning">{t("book.out.note")}</Caution>}
      {same_deal && (
        <Caution icon="again">
          {t(line.mission ? "book.repeated.mission" : "book.repeated.note")}
        </Caution>
      )}
      <ol class="plain rows">
        {players.map(({ name, avatar, bot, rung }, seat) => (
          <li>
            <b>
              <Named look={avatar} robot={bot} rung={rung} name={bookName(name)}>
                <small>{resultOf(line, seat)}</small>
              </Named>
            </b>
            {isGrownUp && !bot && (
              <Button
                name={`identify:${seat}`}
                kind="quiet"
                label={t("identify.open")}
                onClick={() => openIdentify(family, line, seat)}
              />
            )}
          </li>
        ))}
      </ol>
      <div class="actions">
        <Button {...actionOn(family, info, line)} />
        {isGrownUp && (
          <Button
            name={taken_out ? "put-back" : "take-out"}
            icon={taken_out ? "undo" : "close"}
            label={t(taken_out ? "book.put_back" : "book.take_out")}
            onClick={() => family.send({ type: "take_out", key, out: !taken_out })}
          />
        )}
      </div>
    </>
  );
}
