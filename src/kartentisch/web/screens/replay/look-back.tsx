/** Looking back on a game: step or scrub through it with all cards open. */

import games from "all-games";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene, Seat, Shell } from "../../board/contract.ts";
import { letterOf } from "../../board/layout.tsx";
import { BoardView } from "../../board/presenter.tsx";
import { api, faultOf, Refusal } from "../../net/http.ts";
import { loadMoves, type Moves } from "../../net/moves.ts";
import type { Info, Replay } from "../../net/protocol.ts";
import { Tool } from "../../ui/controls.tsx";
import { closeDialogs, openDialog } from "../../ui/dialog.tsx";
import { range } from "../../ui/range.ts";
import { sound } from "../../ui/sound.ts";
import { announce } from "../../ui/voice.tsx";
import { t } from "../../ui/words.ts";
import { titleOf } from "../screen.tsx";
import { tell, toldOf } from "../story.ts";
import { ScoreChart } from "./chart.tsx";
import { Review } from "./review.tsx";

const LARGE_BYTES = 500_000;
const STEP_MS = 1300;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const ignore = () => {};
const never = async () => false;
const SHELL: Shell = {
  sound,
  play: never,
  confirm: never,
  dismissLooks: ignore,
  confide: ignore,
  prompted: ignore,
  refuse: ignore,
  readAloud: ignore,
};

/** `record` is a record file, as it is. `players` are known if the game was this table's. */
export async function lookBack(record: Blob, info: Info, players?: () => Seat[]) {
  try {
    await refuseIfNoRecord(record);
    const replay = await api.replay(record);
    const moves = await loadMoves(replay.game);
    const cooperative = info.games.some((offer) => offer.name === replay.game && offer.cooperative);
    closeDialogs(({ kind }) => kind === "look-back");
    openDialog({
      kind: "look-back",
      lasting: true,
      title: () => t("back.title", { game: titleOf(replay.game) }),
      body: () => (
        <LookBack
          {...{ record, replay, moves, cooperative }}
          seats={players?.() ?? seatsOf(replay)}
        />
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

const seatsOf = ({ players, names, avatars, bots }: Replay): Seat[] =>
  range(players).map((seat) => ({
    name: names?.[seat] || t("back.seat", { letter: letterOf(seat) }),
    look: avatars?.[seat] ?? seat,
    robot: bots?.[seat],
    bot: !!bots?.[seat],
    present: true,
  }));

interface Props {
  record: Blob;
  replay: Replay;
  moves: Moves;
  seats: Seat[];
  cooperative: boolean;
}

interface Position {
  frame: number;
  running?: boolean;
  /** A move to point at. */
  highlight?: string;
}

function LookBack({ record, replay, moves, seats, cooperative }: Props) {
  const [{ frame, running, highlight }, setPosition] = useState<Position>({ frame: 0 });
  const reel = useRef<HTMLDivElement>(null);
  const shown = useRef<number>(null);
  const last = replay.frames.length - 1;
  const { screen, events, narration } = replay.frames[frame];
  const place = frame ? t("back.move", { move: frame, moves: last }) : t("back.deal");
  const story = toldOf(events, narration)
    .map((told) => tell(told, seats, replay.game))
    .join(" ");
  const goTo = (wanted: number) => setPosition({ frame: Math.max(0, Math.min(last, wanted)) });
  const run = () => setPosition({ frame: frame < last ? frame + 1 : 0, running: true });

  function scene(): Scene {
    const before = shown.current;
    shown.current = frame;
    if (story && frame !== before) announce(story);
    const news = before === frame - 1 ? events : [];
    return {
      mode: "replay",
      screen,
      seats,
      events: news,
      highlight,
      moves: [],
      signals: [],
      looks: [],
      waitingFor: [],
    };
  }

  function showFinding(frame: number, highlight: string) {
    setPosition({ frame, highlight });
    reel.current?.scrollIntoView({ block: "nearest" });
  }

  useLayoutEffect(() => {
    if (!running) return;
    const next = frame < last ? { frame: frame + 1, running } : { frame };
    const timer = setTimeout(() => setPosition(next), STEP_MS);
    return () => clearTimeout(timer);
  }, [frame, last, running]);

  useLayoutEffect(() => {
    const dialog = reel.current?.closest("dialog");
    // The slider takes the arrow keys by itself.
    const step = (event: KeyboardEvent) => {
      if (!(event.key in STEPS) || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      goTo(frame + STEPS[event.key]);
    };
    dialog?.addEventListener("keydown", step);
    return () => dialog?.removeEventListener("keydown", step);
  });

  return (
    <>
      <div ref={reel} class="reel">
        <BoardView game={games[replay.game]} moves={moves} shell={SHELL} scene={scene} />
        <div class="player">
          <p class="caption">
            <b>{place}</b> {story}
          </p>
          <input
            type="range"
            max={last}
            value={frame}
            data-key="scrub"
            aria-label={t("back.slider")}
            aria-valuetext={place}
            onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
          />
          <div>
            <Tool name="first" icon="first" label={t("back.first")} onClick={() => goTo(0)} />
            <Tool
              name="previous"
              repeats
              icon="back"
              label={t("back.previous")}
              onClick={() => goTo(frame - 1)}
            />
            <span>
              <Tool
                name="run"
                icon={running ? "pause" : "play"}
                label={t(running ? "back.stop" : "back.run")}
                onClick={running ? () => goTo(frame) : run}
              />
            </span>
            <Tool
              name="next"
              repeats
              icon="next"
              label={t("back.next")}
              onClick={() => goTo(frame + 1)}
            />
            <Tool name="last" icon="last" label={t("back.last")} onClick={() => goTo(last)} />
          </div>
        </div>
      </div>
      <div class="notes stack">
        {replay.same_deal && <p>{t("play.same_deal")}</p>}
        {!!replay.taken_back && <p>{t("back.taken_back", { count: replay.taken_back })}</p>}
        <ScoreChart frames={replay.frames} seats={seats} cooperative={cooperative} />
        <Review
          record={record}
          game={replay.game}
          moves={moves}
          seats={seats}
          onShow={showFinding}
        />
      </div>
    </>
  );
}
