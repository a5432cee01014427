/** The score as a chart: a line for each player over the rounds, or the team's over the moves. */

import { Fragment } from "preact";
import type { Seat } from "../../board/contract.ts";
import type { Frame } from "../../net/protocol.ts";
import { colourOf } from "../../ui/avatar.tsx";
import { range } from "../../ui/range.ts";
import { t } from "../../ui/words.ts";

const PLOT = { left: 32, right: 306, top: 10, bottom: 150 };
/** Lines differ by more than colour. */
const DASHES = ["none", "8 5", "1 6", "12 5 1 5", "4 5", "16 5"];

interface Props {
  frames: Frame[];
  seats: Seat[];
  cooperative: boolean;
}

export function ScoreChart({ frames, seats, cooperative }: Props) {
  const rounds = frames.flatMap(({ events }) => events.filter(({ kind }) => kind === "round_end"));
  const lines = cooperative
    ? [frames.map(({ screen }) => screen.scores[0])]
    : seats.map((_, seat) => [0, ...rounds.map(({ scores }) => scores?.[seat] ?? 0)]);
  const names = cooperative ? [t("chart.team")] : seats.map(({ name }) => name);
  const told = lines.map(
    (line, seat) => `${names[seat]}: ${(cooperative ? [...new Set(line)] : line).join(", ")}`,
  );
  return (
    <section class="chart stack">
      <h3>{t(cooperative ? "chart.moves" : "chart.rounds")}</h3>
      <Plot lines={lines} label={told.join(". ")} />
      <ul class="plain">
        {lines.map((line, seat) => (
          <li>
            <svg class="key" viewBox="0 0 32 8" aria-hidden="true">
              <Curve path="M2 4h28" seat={seat} />
            </svg>
            <bdi>{names[seat]}</bdi>
            <b>{line.at(-1)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Plot({ lines, label }: { lines: number[][]; label: string }) {
  const steps = Math.max(1, lines[0].length - 1);
  const highest = Math.max(1, ...lines.map((line) => line.at(-1) ?? 0));
  const unit = roundStep(highest / 4);
  const top = Math.ceil(highest / unit) * unit;
  const x = (step: number) => (PLOT.left + ((PLOT.right - PLOT.left) * step) / steps).toFixed(1);
  const y = (score: number) => (PLOT.bottom - ((PLOT.bottom - PLOT.top) * score) / top).toFixed(1);
  return (
    <svg viewBox="0 0 320 174" role="img" aria-label={label}>
      {multiples(unit, top).map((score) => (
        <Fragment key={score}>
          <path class="grid" d={`M${PLOT.left} ${y(score)}H${PLOT.right}`} />
          <text x={PLOT.left - 6} y={y(score)} dy="4" text-anchor="end">
            {score}
          </text>
        </Fragment>
      ))}
      {multiples(roundStep(steps / 6), steps).map((step) => (
        <text key={step} x={x(step)} y={PLOT.bottom + 18} text-anchor="middle">
          {step}
        </text>
      ))}
      {lines.map((line, seat) => (
        <>
          <Curve
            path={line.map((score, step) => `${step ? "L" : "M"}${x(step)} ${y(score)}`).join("")}
            seat={seat}
          />
          <circle cx={x(line.length - 1)} cy={y(line.at(-1) ?? 0)} r="4.5" fill={colourOf(seat)} />
        </>
      ))}
    </svg>
  );
}

const Curve = ({ path, seat }: { path: string; seat: number }) => (
  <path
    class="curve"
    d={path}
    stroke={colourOf(seat)}
    stroke-dasharray={DASHES[seat % DASHES.length]}
  />
);

const multiples = (unit: number, most: number) =>
  range(Math.floor(most / unit) + 1).map((n) => n * unit);

/** The first of 1, 2, 5, 10, 20, 50 … that is at least `rough`. */
function roundStep(rough: number) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(rough)));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}
