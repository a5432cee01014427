/** The family's book: its games, each member's results, and the cups. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Family } from "../../net/families.ts";
import type { Book, Info, Line } from "../../net/protocol.ts";
import { Button, Chips, Tool } from "../../ui/controls.tsx";
import { openDialog } from "../../ui/dialog.tsx";
import { dated, listed, t } from "../../ui/words.ts";
import { lookBack } from "../replay/look-back.tsx";
import { titleOf } from "../screen.tsx";
import { Cups } from "./cups.tsx";
import { openPad } from "./pad.tsx";
import { complain, type InFamily } from "./parts.tsx";
import { Results } from "./results.tsx";

const PARTS = ["games", "results", "cups"] as const;

type Props = InFamily & { info: Info };

export const openBook = (family: Family, info: Info) =>
  openDialog({
    kind: "book",
    lasting: true,
    title: () => t("book.title"),
    body: () => <Pages family={family} info={info} />,
  });

function Pages({ family, info }: Props) {
  const [book, setBook] = useState<Book>();
  const [part, setPart] = useState<(typeof PARTS)[number]>("games");
  // These change when somebody has written in the book.
  const news = JSON.stringify([family.home.cup, family.home.pad?.key]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the news is why it asks again
  useLayoutEffect(() => void family.book().then(setBook, complain), [family, news]);
  if (!book) return null;
  const more = () =>
    family
      .book(book.lines.length)
      .then(({ lines }) => setBook({ ...book, lines: [...book.lines, ...lines] }), complain);
  return (
    <>
      <Chips
        name="part"
        label={t("book.games", { count: book.games })}
        values={PARTS}
        show={(it) => t(`book.part.${it}`)}
        value={part}
        onChange={setPart}
      />
      {part === "games" && (
        <>
          {!book.games && <p>{t("book.empty")}</p>}
          <ol class="plain rows">
            {book.lines.map((line) => (
              <Row key={line.key} family={family} info={info} line={line} />
            ))}
          </ol>
          {book.lines.length < book.games && (
            <Button name="earlier" label={t("past.earlier")} onClick={more} />
          )}
        </>
      )}
      {part === "results" && <Results family={family} info={info} tally={book.tally} />}
      {part === "cups" && <Cups family={family} cups={book.cups} />}
    </>
  );
}

function Row({ family, info, line }: Props & { line: Line }) {
  const { key, game, players, level, on_paper, same_deal } = line;
  const nameOf = (player: Line["players"][0]) => family.member(player.member)?.name ?? player.name;
  const winners = players.filter(({ won }) => won).map(nameOf);
  const scores =
    level === null
      ? players.map((player) => `${nameOf(player)} ${player.score}`).join(" · ")
      : `${listed(players.map(nameOf))} · ${players[0].score}/${level}`;
  const facts = [
    dated(line.played_at),
    on_paper && t("pad.title"),
    same_deal && t("play.same_deal"),
  ];
  const correct = async () =>
    (await family.send({ type: "correct_line", key })) && openPad(family, info);
  const look = () =>
    family.file(`book/${key}`, `${game}.json`).then((file) => lookBack(file, info), complain);
  return (
    <li>
      <b>
        {titleOf(game)}:{" "}
        {winners.length ? t("past.won", { names: listed(winners) }) : t("past.lost")}
        <small>{scores}</small>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </b>
      {on_paper ? (
        <Tool name={`correct:${key}`} icon="pencil" label={t("pad.correct")} onClick={correct} />
      ) : (
        <Tool name={`look-back:${key}`} icon="chart" label={t("ending.look_back")} onClick={look} />
      )}
    </li>
  );
}
