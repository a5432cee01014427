/** The game's turning points, as the server finds them, and what the coach says of one. */

import { useEffect, useState } from "preact/hooks";
import type { Seat } from "../../board/contract.ts";
import { api, faultOf } from "../../net/http.ts";
import type { Phrase, Reviewing, TurningPoint, Unsaid } from "../../net/protocol.ts";
import { Button } from "../../ui/controls.tsx";
import { Icon } from "../../ui/icons.tsx";
import { announce } from "../../ui/voice.tsx";
import { type OfGame, say, t } from "../../ui/words.ts";

/** What the coach has to say of one position. */
export interface Finding {
  /** Of the move that came next. */
  index: number;
  seat: number;
  kind: "costly" | "good" | "unsaid";
  /** The best move, which the board points at. */
  best: string;
  played: Phrase;
  other: Phrase;
  why: Phrase;
  screen: object;
}

const ICONS = { costly: "bulb", good: "star", unsaid: "log" } as const;

const ofMove = ({ decision: { index, seat, better, move }, ...told }: TurningPoint): Finding => ({
  ...told,
  index,
  seat,
  kind: better ? "costly" : "good",
  best: better ?? move,
});

const ofSilence = ({ signal, said, ...rest }: Unsaid): Finding => ({
  ...rest,
  kind: "unsaid",
  best: signal,
  played: { key: "coach.said_nothing", values: {} },
  other: said,
});

interface Props {
  record: Blob;
  seats: Seat[];
  shown?: Finding;
  onShow: (point: Finding) => void;
}

export function TurningPoints({ record, seats, shown, onShow }: Props) {
  const [found, setFound] = useState<
    Partial<Reviewing & { isWhole: boolean; unsaid: Unsaid | null }>
  >({});
  const [fault, setFault] = useState("");
  const { ahead, done = 0, turning_points = [], unsaid, isWhole } = found;
  const points = [...turning_points.map(ofMove), ...(unsaid ? [ofSilence(unsaid)] : [])];
  points.sort((one, other) => one.index - other.index);

  useEffect(() => {
    let isWanted = !fault;
    async function follow() {
      while (isWanted) {
        const answer = await api.review(record);
        const isWhole = "seats" in answer;
        // The estimate may fall, but a bar that shrinks would only puzzle.
        setFound(({ done = 0 }) => ({
          ...answer,
          isWhole,
          done: isWhole ? 1 : Math.max(done, answer.done ?? 0),
        }));
        if (isWhole && isWanted) return announce(t("coach.done"));
      }
    }
    follow().catch((error) => setFault(faultOf(error)));
    return () => {
      isWanted = false;
    };
  }, [record, fault]);

  const waiting = ahead && !done ? t("coach.ahead", { count: ahead }) : t("coach.thinking");
  return (
    <section class="review">
      <header>
        <h3>{t("coach.title")}</h3>
        {!isWhole && !fault && <progress value={done} aria-label={t("coach.thinking")} />}
      </header>
      <div>
        {points.map((point) => {
          const { index, seat, kind } = point;
          return (
            <button
              key={kind + index}
              type="button"
              class={`finding ${kind}`}
              aria-pressed={index === shown?.index && kind === shown.kind}
              onClick={() => onShow(point)}
            >
              <b>{t("coach.move", { move: index + 1 })}</b>
              <Icon name={ICONS[kind]} />
              <bdi>{seats[seat].name}</bdi>
            </button>
          );
        })}
        {!points.length && !fault && <p>{isWhole ? t("coach.none") : waiting}</p>}
      </div>
      {fault && (
        <div role="alert">
          <p class="fault">{fault}</p>
          <Button name="review" label={t("page.retry")} onClick={() => setFault("")} />
        </div>
      )}
    </section>
  );
}

interface ComparisonProps {
  point: Finding;
  seats: Seat[];
  game: OfGame;
  onRetry: () => unknown;
  onClose: () => unknown;
}

export function Comparison({ point, seats, game, onRetry, onClose }: ComparisonProps) {
  const names = seats.map(({ name }) => name);
  const told = (phrase: Phrase) => say(phrase, names, game);
  const isMistake = point.kind !== "good";
  const isUnsaid = point.kind === "unsaid";
  const better = isUnsaid ? "coach.better_said" : "coach.better";
  const sides = [
    [t(isMistake ? "coach.played" : "coach.well_played"), told(point.played), !isMistake],
    [t(isMistake ? better : "coach.worse"), told(point.other), isMistake],
  ] as const;
  const why = told(point.why);
  const spoken = [...sides.map(([label, move]) => `${label}: ${move}.`), why].join(" ");
  useEffect(() => void announce(spoken), [spoken]);
  return (
    <div class="comparison">
      <dl>
        {sides.map(([label, move, isBetter]) => (
          <div class={isBetter ? "better" : undefined}>
            <dt>{label}</dt>
            <dd>{move}</dd>
          </div>
        ))}
      </dl>
      <p>{why}</p>
      <div>
        {/* Trying again takes the seat that is to move, which here is the partner's. */}
        {!isUnsaid && (
          <Button
            name="retry"
            icon="again"
            kind="primary"
            label={t("coach.retry")}
            onClick={onRetry}
          />
        )}
        <Button name="all-cards" label={t("coach.all_cards")} onClick={onClose} />
      </div>
    </div>
  );
}
