/** The score pad, for evenings with the real cards. Every device of the family sees the same one. */

import { useRef, useState } from "preact/hooks";
import type { Family } from "../../net/families.ts";
import type { Info, Line } from "../../net/protocol.ts";
import { Ask, Button, Chips } from "../../ui/controls.tsx";
import { confirm, openDialog } from "../../ui/dialog.tsx";
import { range } from "../../ui/range.ts";
import { sound } from "../../ui/sound.ts";
import { notice } from "../../ui/voice.tsx";
import { listed, t } from "../../ui/words.ts";
import { Podium } from "../podium.tsx";
import { titleOf } from "../screen.tsx";
import { type InFamily, Named, Tick, withOrWithout } from "./parts.tsx";

type Props = InFamily & { info: Info };

export const openPad = (family: Family, info: Info) =>
  openDialog({
    kind: "pad",
    lasting: true,
    title: () => t("pad.title"),
    body: () => <Pad family={family} info={info} />,
  });

function Pad({ family, info }: Props) {
  const [finished, setFinished] = useState<Line>();
  const { pad } = family.home;
  if (finished) return <Outcome line={finished} />;
  return pad ? (
    <Sheet family={family} pad={pad} onKept={setFinished} />
  ) : (
    <Choice family={family} info={info} />
  );
}

function Choice({ family, info }: Props) {
  const [offer, setOffer] = useState(info.games[0]);
  const [members, setMembers] = useState(family.home.members.slice(0, 6).map(({ id }) => id));
  const [guests, setGuests] = useState<string[]>([]);
  const [level, setLevel] = useState<number>();
  const difficulty = offer.options.find(({ name }) => name === offer.difficulty);
  const begin = () => family.send({ type: "open_pad", game: offer.name, members, guests, level });
  return (
    <>
      <Chips
        name="game"
        label={t("lobby.game")}
        values={info.games.map(({ name }) => name)}
        show={titleOf}
        value={offer.name}
        onChange={(game) => setOffer(info.games.find(({ name }) => name === game) ?? offer)}
      />
      {difficulty && (
        <Chips
          name="level"
          label={t("pad.level")}
          values={difficulty.offered ?? []}
          show={String}
          value={level ?? Number(difficulty.default)}
          onChange={setLevel}
        />
      )}
      <fieldset class="chips">
        <legend>{t("pad.who")}</legend>
        <div>
          {family.home.members.map(({ id, name, animal }) => (
            <Tick
              key={id}
              name={`plays:${id}`}
              on={members.includes(id)}
              onChange={(on) => setMembers(withOrWithout(members, id, on))}
            >
              <Named look={animal} name={name} />
            </Tick>
          ))}
          {guests.map((name, at) => (
            <Tick
              key={`${at} ${name}`}
              name={`guest:${at}`}
              on
              onChange={() => setGuests(guests.filter((_, other) => other !== at))}
            >
              <bdi>{name}</bdi>
            </Tick>
          ))}
        </div>
      </fieldset>
      <Ask
        key={guests.length}
        name="guest"
        label={t("pad.guest")}
        action={t("people.add.yes")}
        onSubmit={async (name) => void setGuests([...guests, name])}
      />
      <Button
        name="begin"
        icon="pencil"
        kind="primary big"
        label={t("pad.begin")}
        onClick={begin}
      />
    </>
  );
}

/** What was typed: `null` for nothing, and `undefined` for what is no whole number. */
function pointsIn(typed: string) {
  const text = typed.normalize("NFKC").replace(/[−–]/, "-").replace(/\s/g, "");
  if (!text) return null;
  return /^[+-]?\d{1,3}$/.test(text) ? Number(text) : undefined;
}

function Sheet({ family, pad, onKept }: InFamily & { pad: Line; onKept: (line: Line) => void }) {
  const together = pad.level !== null;
  const columns = together ? pad.players.slice(0, 1) : pad.players;
  // In order, and all before the pad is closed.
  const writing = useRef<Promise<unknown>>(Promise.resolve());

  function write(round: number, player: number, typed: string) {
    const points = pointsIn(typed);
    if (points === undefined) notice(t("pad.not_a_number", { typed }), "bad");
    const command = { type: "write_points", round, player, points: points ?? null } as const;
    writing.current = writing.current.then(() => family.send(command));
    return writing.current;
  }
  async function keep() {
    await writing.current;
    const line = family.home.pad;
    if (!line || !(await family.send({ type: "close_pad", keep: true }))) return;
    sound("win");
    onKept(line);
  }
  const discard = async () =>
    (await confirm(() => t("pad.discard.ask"), t("pad.discard"))) &&
    family.send({ type: "close_pad", keep: false });

  return (
    <>
      <div class="sheet" role="group" aria-label={titleOf(pad.game)} tabindex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">
                <span class="sr-only">{titleOf(pad.game)}</span>
              </th>
              {columns.map(({ name, avatar }) => (
                <th scope="col">
                  {together ? (
                    t("pad.done", { count: pad.level })
                  ) : (
                    <Named look={avatar} name={name} />
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {range(together ? 1 : pad.rounds.length + 1).map((round) => (
              <tr key={round}>
                <th scope="row">{round + 1}</th>
                {columns.map(({ name }, player) => (
                  <td>
                    <Cell
                      name={`points:${round}:${player}`}
                      label={`${name}, ${t("play.round", { round: round + 1 })}`}
                      points={pad.rounds[round]?.[player]}
                      onChange={(typed) => write(round, player, typed)}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">=</th>
              {columns.map(({ score }) => (
                <td>{score}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </div>
      <div class="actions">
        <Button name="keep" icon="trophy" kind="primary" label={t("pad.keep")} onClick={keep} />
        <Button name="discard" kind="quiet" label={t("pad.discard")} onClick={discard} />
      </div>
    </>
  );
}

interface CellProps {
  name: string;
  label: string;
  points?: number | null;
  onChange: (typed: string) => Promise<unknown>;
}

/** What is being typed stays, whatever the server says meanwhile. */
function Cell({ name, label, points, onChange }: CellProps) {
  const [typed, setTyped] = useState<string>();
  async function finish(text: string) {
    await onChange(text);
    setTyped((now) => (now === text ? undefined : now));
  }
  return (
    <input
      data-key={name}
      aria-label={label}
      inputmode="numeric"
      autocomplete="off"
      value={typed ?? points ?? ""}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget }) => finish(currentTarget.value)}
    />
  );
}

function Outcome({ line: { players, level } }: { line: Line }) {
  const names = players.filter(({ won }) => won).map(({ name }) => name);
  const count = level === null ? names.length : players.length;
  const key = level === null ? "ending.wins" : names.length ? "ending.all_win" : "ending.all_lose";
  const standing = players.map(({ name, avatar, score = 0, won = false }) => ({
    name,
    look: avatar,
    score,
    won,
  }));
  return (
    <section class="verdict baize" role="status">
      <h2>{t(key, { names: listed(names), count })}</h2>
      <Podium players={standing} isRanked={level === null} showsScores={level === null} />
      <p>{t("pad.kept")}</p>
    </section>
  );
}
