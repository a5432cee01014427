/** The score as a chart: a line for each player over the rounds, or the team's over the moves. */

import { colourOf } from "../kit/avatar.js";
import { h, svg } from "../kit/dom.js";
import { t } from "../kit/words.js";

/** @import {Seat} from "../board/contract.js" */
/** @import {Frame} from "../net/protocol.js" */

const PLOT = { left: 32, right: 306, top: 10, bottom: 150 };
/** Lines differ by more than colour. */
const DASHES = ["none", "8 5", "1 6", "12 5 1 5", "4 5", "16 5"];

/**
 * @param {Frame[]} frames
 * @param {Seat[]} seats
 * @param {boolean} cooperative
 */
export function scoreChart(frames, seats, cooperative) {
  const rounds = frames.flatMap(({ events }) => events.filter(({ kind }) => kind === "round_end"));
  const lines = cooperative
    ? [frames.map(({ screen }) => screen.scores[0])]
    : seats.map((_, seat) => [0, ...rounds.map(({ scores }) => scores?.[seat] ?? 0)]);
  const steps = Math.max(1, lines[0].length - 1);
  const highest = Math.max(1, ...lines.map((line) => line.at(-1) ?? 0));
  const unit = roundStep(highest / 4);
  const top = Math.ceil(highest / unit) * unit;
  /** @param {number} step */
  const x = (step) => (PLOT.left + ((PLOT.right - PLOT.left) * step) / steps).toFixed(1);
  /** @param {number} score */
  const y = (score) => (PLOT.bottom - ((PLOT.bottom - PLOT.top) * score) / top).toFixed(1);

  const grid = multiples(unit, top).map(
    (score) =>
      `<path class="grid" d="M${PLOT.left} ${y(score)}H${PLOT.right}"/>` +
      `<text x="${PLOT.left - 6}" y="${y(score)}" dy="4" text-anchor="end">${score}</text>`,
  );
  const axis = multiples(roundStep(steps / 6), steps).map(
    (step) => `<text x="${x(step)}" y="${PLOT.bottom + 18}" text-anchor="middle">${step}</text>`,
  );
  const curves = lines.map((line, seat) => {
    const path = line.map((score, step) => `${step ? "L" : "M"}${x(step)} ${y(score)}`).join("");
    const end = `cx="${x(line.length - 1)}" cy="${y(line.at(-1) ?? 0)}"`;
    return `${stroke(path, seat)}<circle ${end} r="4.5" fill="${colourOf(seat)}"/>`;
  });
  const picture = svg(
    `<svg viewBox="0 0 320 174" role="img">${[...grid, ...axis, ...curves].join("")}</svg>`,
  );
  const names = cooperative ? [t("chart.team")] : seats.map(({ name }) => name);
  const told = lines.map(
    (line, seat) => `${names[seat]}: ${(cooperative ? [...new Set(line)] : line).join(", ")}`,
  );
  picture.setAttribute("aria-label", told.join(". "));
  const legend = lines.map((line, seat) =>
    h(
      "li",
      null,
      svg(
        `<svg class="key" viewBox="0 0 32 8" aria-hidden="true">${stroke("M2 4h28", seat)}</svg>`,
      ),
      h("bdi", null, names[seat]),
      h("b", null, line.at(-1)),
    ),
  );
  return h(
    "section",
    { class: "chart stack" },
    h("h3", null, t(cooperative ? "chart.moves" : "chart.rounds")),
    picture,
    h("ul", { class: "plain" }, legend),
  );
}

/** @type {(path: string, seat: number) => string} */
const stroke = (path, seat) =>
  `<path class="curve" d="${path}" stroke="${colourOf(seat)}" stroke-dasharray="${DASHES[seat % DASHES.length]}"/>`;

/** @type {(unit: number, most: number) => number[]} */
const multiples = (unit, most) =>
  Array.from({ length: Math.floor(most / unit) + 1 }, (_, n) => n * unit);

/**
 * The first of 1, 2, 5, 10, 20, 50 … that is at least `rough`.
 * @param {number} rough
 */
function roundStep(rough) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(rough)));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}
