/** Cards fly between places. The engine notes each as a `take` and then a `put`. */

import type { Counting, ShowdownUi } from "../board/game-ui.ts";
import type { GameEvent, Heap, PlainScreen } from "../net/protocol.ts";
import type { PlainBoard } from "./board.ts";

const CARD_MS = 340;
const DEALT_MS = 30;
const SUM_MS = 450;

/** Each board's latest `take`, and whether a deal is under way. */
const taken = new WeakMap<PlainBoard, GameEvent>();
const dealing = new WeakSet<PlainBoard>();

function heapOf({ screen: { heaps } }: PlainBoard, { place, seat }: GameEvent) {
  const name = [...new Set(heaps.map((heap) => heap.place))][(place ?? 0) - 1];
  return heaps.find((heap) => heap.place === name && heap.seat === (seat ?? null));
}

export function animate(board: PlainBoard, event: GameEvent) {
  if (event.kind === "deal") {
    board.sound("shuffle");
    board.motion.ring();
    dealing.add(board);
  } else if (event.kind === "move") dealing.delete(board);
  else if (event.kind === "take") taken.set(board, event);
  else if (event.kind === "put") carry(board, taken.get(board) as GameEvent, event);
}

/** A page gets a spectator's events, so it finds its own cards by what has come and gone. */
function carry(board: PlainBoard, take: GameEvent, put: GameEvent) {
  const [source, target] = [heapOf(board, take), heapOf(board, put)];
  if (!source || !target) return;
  const card = put.card ?? take.card;
  const staying = board.inSight(source).map(({ spot }) => spot);
  const gone = [...board.spots.values()].find(
    (spot) =>
      spot.name.startsWith(`${board.spotOf(source).name}:${card ?? ""}`) &&
      spot.top &&
      !staying.includes(spot),
  );
  const arrival = board.inSight(target).find((it) => !it.spot.top && (card ?? it.card) === it.card);
  if (board.isFanned(target) && !arrival) return;
  const to = arrival?.spot ?? board.spotOf(target);
  const face = arrival?.card ?? (target.cards.length ? card : null);
  board.motion.hold(
    [source, target].flatMap((heap) => board.inSight(heap).map(({ spot }) => spot)),
  );
  board.motion.carry(gone ?? board.spotOf(source), to, { face, fresh: !gone, ms: CARD_MS });
  if (dealing.has(board)) return board.motion.wait(DEALT_MS);
  board.sound("card");
  if (target.seat === null) board.motion.ring(to);
  board.motion.wait(CARD_MS / 2);
}

export const showdown: ShowdownUi<PlainScreen, PlainBoard> = {
  table({ hands, round }, later) {
    const place = later.heaps.find(({ seat }) => seat !== null)?.place;
    const shown = (cards: string[], seat: number): Heap[] =>
      place ? [{ place, seat, spread: true, count: cards.length, cards }] : [];
    const shared = later.heaps.filter(({ seat }) => seat === null && later.round === round);
    return { heaps: [...shared, ...hands.flatMap(shown)], facts: {} };
  },
  *steps({ round, events, close, lay, count }: Counting<PlainScreen, PlainBoard>) {
    yield close(events);
    yield lay({}) + SUM_MS;
    for (const [seat, points] of round.points.entries()) {
      count(seat, points);
      yield SUM_MS;
    }
  },
};
