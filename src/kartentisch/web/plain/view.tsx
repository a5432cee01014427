/** The plain table: each seat's places, the shared ones in the middle, and a button for each move. */

import type { FunctionComponent } from "preact";
import type { Offer } from "../board/board.ts";
import { Action, Cards } from "../board/controls.tsx";
import { Layout } from "../board/layout.tsx";
import type { Heap } from "../net/protocol.ts";
import { Svg } from "../ui/svg.tsx";
import { has } from "../ui/words.ts";
import { buttonOf, type Lying, type PlainBoard } from "./board.ts";
import { pip } from "./deck.ts";

export interface Props {
  board: PlainBoard;
}

/** In pixels: what a finger needs of each card in a fan. */
const FINGER = 44;
const MOST_BACKS = 5;
/** Cards that nobody taps lie closer, so many to a row. */
const ACROSS_AFAR = 8;
const SUITS = ["clubs", "diamonds", "hearts", "spades"];

export const viewWith =
  (Middle?: FunctionComponent<Props>) =>
  ({ board }: Props) => {
    const placesOf = (seat: number | null) =>
      board.screen.heaps
        .filter((heap) => heap.seat === seat)
        .map((heap) => <Place key={heap.place} board={board} heap={heap} />);
    const centre = (
      <div class="plain-places">
        {placesOf(null)}
        <Facts board={board} />
        {Middle && <Middle board={board} />}
      </div>
    );
    return (
      <Layout
        variant="plain"
        seat={(seat) => <div class="kt-row plain-places">{placesOf(seat)}</div>}
        centre={centre}
        bottom={board.me !== null && <Buttons board={board} />}
      />
    );
  };

function labelOf(board: PlainBoard, { place, seat }: Heap, card: string) {
  const isTheirs = seat !== null && seat !== board.me;
  const values = { name: board.nameOf(seat), place: board.t(`place.${place}`), card };
  return board.t(isTheirs ? "plain.theirs" : "plain.own", values);
}

function offerOf(board: PlainBoard, heap: Heap, lying: Lying, what: string): Offer {
  const moves = board.movesWith(lying.card);
  const label = labelOf(board, heap, what) + (moves.length ? `, ${board.t("board.playable")}` : "");
  const isOwn = heap.seat === board.me;
  if (!isOwn && !moves.length) return { label };
  const isChosen = board.choice?.spot === lying.spot;
  function tap() {
    if (isChosen && moves.length === 1) board.sender.send(moves[0].notation);
    else board.choose(isChosen ? null : lying);
  }
  const usable = isOwn ? moves.length > 0 : undefined;
  return { label, tap, usable, chosen: Number(isChosen), shows: lying.card };
}

function Place({ board, heap }: Props & { heap: Heap }) {
  if (board.isFanned(heap) && heap.count) return <Fans board={board} heap={heap} />;
  const [top] = board.inSight(heap);
  const count = board.t("plain.cards", { count: heap.count });
  const what = top ? `${board.cardName(top.card)}, ${count}` : count;
  const offer = top ? offerOf(board, heap, top, what) : { label: labelOf(board, heap, what) };
  const backs = Math.min(heap.count, heap.spread ? MOST_BACKS : 1);
  return (
    <Cards
      spot={board.spotOf(heap)}
      class={heap.spread ? "plain-backs" : "plain-pile"}
      faces={top ? [top.card] : Array(backs).fill(null)}
      beneath={heap.spread ? 0 : Math.max(0, heap.count - 1)}
      badge={heap.count && !top ? heap.count : undefined}
      offer={offer}
      tappable={!!offer.tap}
    />
  );
}

function Fans({ board, heap }: Props & { heap: Heap }) {
  const cards = board.inSight(heap);
  const isNear = board.me !== null && (heap.seat === board.me || heap.seat === null);
  const room = Math.floor((board.width * (board.shape === "tall" ? 1 : 0.8) - 36) / FINGER);
  const rows = Math.ceil(cards.length / (isNear ? Math.max(3, room) : ACROSS_AFAR));
  const across = Math.ceil(cards.length / rows);
  return (
    <div class="plain-fans" data-near={isNear || undefined} style={{ "--across": across }}>
      {cards.map((lying, at) => {
        const offer = offerOf(board, heap, lying, board.cardName(lying.card));
        const count = Math.min(across, cards.length - (at - (at % across)));
        return (
          <Cards
            key={lying.spot}
            spot={lying.spot}
            fan={{ index: at % across, count, bend: rows > 1 ? 0.3 : 0.7 }}
            faces={[lying.card]}
            offer={offer}
            tappable={!!offer.tap}
          />
        );
      })}
    </div>
  );
}

const Suit = ({ name }: { name: unknown }) =>
  SUITS.includes(name as string) ? (
    <Svg
      class="kt-icon"
      size="52 52"
      markup={`<g transform="translate(26 26)">${pip(String(name)[0])}</g>`}
    />
  ) : null;

/** Those that the game has words for. Their place stays while they are empty. */
function Facts({ board }: Props) {
  const { game, facts } = board.screen;
  const worded = Object.entries(facts).filter(([name]) => has(`fact.${name}`, game));
  if (!worded.length) return null;
  return (
    <div class="plain-facts">
      {worded.map(
        ([name, value]) =>
          !!value && (
            <p key={name}>
              <Suit name={value} />
              {board.t(`fact.${name}`, { value, count: value })}
            </p>
          ),
      )}
    </div>
  );
}

const Buttons = ({ board }: Props) => (
  <div class="plain-moves">
    {board.buttons.map((move) => (
      <Action
        key={move.notation}
        name={buttonOf(move)}
        offer={{
          icon: move.card ? "lay" : "next",
          label: board.say(`button.${move.verb}`, move.wording.values),
          shows: move.notation,
          tap: () => board.sender.send(move.notation),
        }}
      />
    ))}
  </div>
);
