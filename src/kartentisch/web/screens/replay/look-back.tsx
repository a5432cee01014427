/** Looking back on a game: step or scrub through it with all cards open. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene, Seat } from "../../board/contract.ts";
import { BoardView } from "../../board/presenter.tsx";
import { Reveal } from "../../board/reveal.tsx";
import type { Shell } from "../../board/shell.ts";
import { api, faultOf, Refusal } from "../../net/http.ts";
import { letterOf } from "../../net/moves.ts";
import type { Frame, Info, Replay, Round, Screen } from "../../net/protocol.ts";
import { Button } from "../../ui/controls.tsx";
import { closeDialogs, openDialog } from "../../ui/dialog.tsx";
import { range } from "../../ui/range.ts";
import { soundHere } from "../../ui/sound.ts";
import { announce } from "../../ui/voice.tsx";
import { bookName, say, t } from "../../ui/words.ts";
import { childAlone } from "../family/child-mode.ts";
import { type Kit, loadKit } from "../kits.ts";
import { rulesHere } from "../rules/wording.ts";
import { titleOf } from "../screen.tsx";
import { openAtOnce } from "../start/create.tsx";
import { tell, toldOf } from "../story.ts";
import { ScoreChart } from "./chart.tsx";
import { Player } from "./player.tsx";
import { Comparison, type Finding, TurningPoints } from "./review.tsx";

const LARGE_BYTES = 500_000;
const MAIN = ["deal", "move", "flip", "round_end", "game_end"];

const ignore = () => {};
const SHELL: Shell = {
  sound: soundHere,
  play: async () => "",
  confirm: async () => false,
  dismissLooks: ignore,
  confide: ignore,
  see: ignore,
  refuse: ignore,
  readAloud: ignore,
};

/**
 * `record` is a record file, as it is. `players` are known if the game was this table's.
 * It opens at the frame `from`.
 */
export async function lookBack(record: Blob, info: Info, players?: () => Seat[], from = 0) {
  try {
    await refuseIfNoRecord(record);
    const replay = await api.replay(record);
    const kit = await loadKit(replay.game);
    closeDialogs(({ kind }) => kind === "look-back");
    openDialog({
      kind: "look-back",
      lasting: true,
      title: () => t("back.title", { game: titleOf(replay.game) }),
      body: () => (
        <LookBack {...{ record, replay, kit, info, from }} seats={players?.() ?? seatsOf(replay)} />
      ),
    });
  } catch (error) {
    const fault = faultOf(error);
    openDialog({
      kind: "unreadable",
      title: () => t("record.unreadable"),
      body: () => <p role="alert">{fault}</p>,
    });
  }
}

/** A photo is too large as well, but that is not what is wrong with it. */
async function refuseIfNoRecord(file: Blob) {
  if (file.size < LARGE_BYTES || /^\W*\{/.test(await file.slice(0, 64).text())) return;
  throw new Refusal("not_a_record", () => t("refused.not_a_record"));
}

const seatsOf = ({ players, names, avatars, bots, rungs }: Replay): Seat[] =>
  range(players).map((seat) => ({
    name: bookName(names?.[seat] ?? "") || t("back.seat", { letter: letterOf(seat) }),
    look: avatars?.[seat] ?? seat,
    robot: bots?.[seat],
    rung: rungs?.[seat],
    bot: !!bots?.[seat],
    present: true,
  }));

interface Props {
  record: Blob;
  replay: Replay;
  kit: Kit;
  seats: Seat[];
  info: Info;
  from: number;
}

function LookBack({ record, replay, kit, seats, info, from }: Props) {
  const [frame, setFrame] = useState(from);
  // It covers the frame from which its move was made.
  const [point, setPoint] = useState<Finding>();
  const reel = useRef<HTMLDivElement>(null);
  const shown = useRef<number>(null);
  const { game, options, frames } = replay;
  const played = { name: game, options };
  const { screen, events, narration } = frames[frame];
  const result = point ? undefined : resultIn(frames[frame]);
  const told = toldOf(events, narration);
  // What a deal or a round's end brings is on show, and would fill the screen with words.
  const captioned = result || !frame ? told.filter(({ event }) => MAIN.includes(event.kind)) : told;
  const offer = info.games.find(({ name }) => name === game);
  const rules = offer && rulesHere(offer, options, seats.length);
  const names = seats.map(({ name }) => name);
  const { cooperative = false, highest_wins = false } = offer ?? {};

  function scene(): Scene {
    const before = shown.current;
    shown.current = point ? null : frame;
    const lit = point?.best;
    const isSignal = point?.kind === "unsaid";
    return {
      mode: point ? "play" : "replay",
      screen: (point?.screen as Screen | undefined) ?? screen,
      options,
      seats,
      events: !point && before === frame - 1 ? events : [],
      highlight: lit,
      // A move that needs no card has its button only while it may be made.
      moves: lit && !isSignal ? [lit] : [],
      signals: lit && isSignal ? [lit] : [],
      looks: [],
      waitingFor: [],
    };
  }

  function show(frame: number, point?: Finding) {
    setFrame(frame);
    setPoint(point);
    reel.current?.scrollIntoView({ block: "start" });
  }

  const story = point ? "" : told.map((one) => tell(one, seats, played)).join(" ");
  useLayoutEffect(() => void (story && announce(story)), [story]);

  return (
    <>
      <div ref={reel} class="reel" data-turning={!!point || undefined}>
        {result ? (
          <div class="round-result" tabindex={0}>
            <Reveal
              t={(key, values) => t(key, values, played)}
              art={kit.ui.art}
              round={result}
              highestWins={highest_wins}
              seats={seats}
            />
          </div>
        ) : (
          <BoardView game={kit.ui} moves={kit.moves} shell={SHELL} scene={scene} />
        )}
        {point ? (
          <Comparison
            {...{ point, seats }}
            game={played}
            onRetry={() =>
              openAtOnce(info, { game, open: (pass) => api.retry(record, frame, pass) })
            }
            onClose={() => show(frame)}
          />
        ) : (
          <Player
            frame={frame}
            last={frames.length - 1}
            story={captioned.map(({ phrase }) => say(phrase, names, played)).join(" ")}
            isResult={!!result}
            onFrame={setFrame}
          />
        )}
        {replay.is_over && !childAlone() && (
          <TurningPoints
            {...{ record, seats }}
            shown={point}
            onShow={(point) => show(point.index, point)}
          />
        )}
      </div>
      <div class="notes stack">
        {rules && <p>{rules}</p>}
        {replay.same_deal && <p>{t("play.same_deal")}</p>}
        {!!replay.taken_back && <p>{t("back.taken_back", { count: replay.taken_back })}</p>}
        <ScoreChart frames={frames} seats={seats} cooperative={cooperative} />
        <div class="rounds">
          {frames.map((each, at) => {
            const round = resultIn(each)?.round;
            const label = t("coach.round", { round });
            return (
              round && <Button name={`round-${round}`} label={label} onClick={() => show(at)} />
            );
          })}
        </div>
      </div>
    </>
  );
}

/** The rules deal the next round at once, so such a frame's screen has lost the last one's cards. */
const resultIn = ({ events }: Frame) =>
  events.find(({ kind }) => kind === "round_end") as Round | undefined;
