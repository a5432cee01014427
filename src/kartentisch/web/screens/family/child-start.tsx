/** The start page of a child who cannot read: pictures, which say what they are. */

import { useState } from "preact/hooks";
import type { Info, MemberInfo, OpenTable } from "../../net/protocol.ts";
import { Avatar, Figure } from "../../ui/avatar.tsx";
import { Picture, Tool } from "../../ui/controls.tsx";
import { Icon } from "../../ui/icons.tsx";
import { Lead } from "../../ui/leading.ts";
import { speaker } from "../../ui/speech.ts";
import { t } from "../../ui/words.ts";
import { Cover } from "../cover.tsx";
import { discover } from "../discover/address.ts";
import { openFamily } from "../fetched.ts";
import { Character } from "../ladder.tsx";
import { titleOf } from "../screen.tsx";
import { handToChild } from "./child-mode.ts";
import { askAGrownUp } from "./gate.tsx";
import { openFamilyTable } from "./going.ts";
import type { InFamily } from "./parts.tsx";
import { describe, isCalling, kindOf, TableRow, tablesOf } from "./tables.tsx";

const FEW = 3;

export function ChildStart({ family, child, info }: InFamily & { child: MemberInfo; info: Info }) {
  const [game, setGame] = useState<string>();
  const [isUnfolded, setUnfolded] = useState(false);
  const all = tablesOf(family, "turn", "own", "invitation", "resting", "played");
  const calling = all.filter((table) => isCalling(family, table));
  const isQuiet = (table: OpenTable) =>
    kindOf(family, table) === "invitation" && !calling.includes(table);
  const tables = isUnfolded ? all : all.filter((table) => !isQuiet(table)).slice(0, FEW);
  const [first] = calling;
  const greeting = t("child.hello", { name: child.name });
  const said = game
    ? t("child.how", { game: titleOf(game) })
    : first
      ? t("child.invited", { news: describe(family, first) })
      : greeting;
  const siblings = family.mine.filter((other) => other.child && other !== child);
  const leave = () =>
    family.mine.every(({ child }) => child) ? openFamily(family) : handToChild(family, null);
  return (
    <main class="child-start baize">
      <Lead say={said} />
      <header>
        <button
          type="button"
          class="me"
          data-key="say-again"
          aria-label={t("child.say_again")}
          onClick={() => speaker.sayAgain()}
        >
          <Figure look={child.animal} />
          <Icon name="sound" />
        </button>
        <h1 tabindex={-1}>{child.name}</h1>
        {siblings.map((other) => (
          <button
            key={other.id}
            type="button"
            class="tool"
            aria-label={other.name}
            onClick={() => handToChild(family, other)}
          >
            <Avatar look={other.animal} />
          </button>
        ))}
        <Tool name="discover" icon="star" label={t("start.discover")} onClick={() => discover()} />
        <Tool
          name="grown-ups"
          icon="lock"
          label={t("child.grown_ups")}
          onClick={() => askAGrownUp(leave)}
        />
      </header>
      {game ? (
        <div class="stack chosen">
          <Cover game={game} />
          <div class="pictures">
            <Picture
              name="back"
              icon="back"
              label={t("child.back")}
              onClick={() => setGame(undefined)}
            />
            {info.games.some(({ name, has_lesson }) => name === game && has_lesson) && (
              <Picture
                name={`learn:${game}`}
                icon="learn"
                label={t("start.learn")}
                onClick={() => openFamilyTable(family, game, { start: "lesson" })}
              />
            )}
            <button
              type="button"
              class="button picture primary"
              data-key={`quick:${game}`}
              aria-label={t("start.quick")}
              onClick={() => openFamilyTable(family, game, { start: "quick" })}
            >
              <Character rung={family.ladder(child.id, game)?.fair ?? 1} />
            </button>
          </div>
        </div>
      ) : (
        <>
          {tables.map((table) => (
            <TableRow key={table.code} family={family} table={table} />
          ))}
          {tables.length < all.length && (
            <Tool
              name="more-tables"
              icon="more"
              label={t("tables.more", { count: all.length - tables.length })}
              onClick={() => setUnfolded(true)}
            />
          )}
          <div class="covers">
            {info.games.map(({ name }) => (
              <button
                key={name}
                type="button"
                data-key={`game:${name}`}
                aria-label={titleOf(name)}
                onClick={() => setGame(name)}
              >
                <Cover game={name} />
              </button>
            ))}
          </div>
        </>
      )}
    </main>
  );
}
