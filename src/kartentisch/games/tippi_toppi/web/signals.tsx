/** Signals that still stand, as little bubbles on the pile, the task or the seat they are about. */

import type { HTMLAttributes } from "preact";
import { Sign } from "#web/board/controls.tsx";
import { matches } from "#web/net/moves.ts";
import { Avatar } from "#web/ui/avatar.tsx";
import { at, numeral, type Pictogram } from "#web/ui/drawing.ts";
import { Svg } from "#web/ui/svg.tsx";
import { COLOURS, symbol } from "./art.ts";
import type { Signal, TippiToppiBoard } from "./board.ts";

export const SIGNS: Record<string, Pictogram> = {
  want: "lay",
  leave: "stop",
  go: "flag",
  can: "tick",
};

type About = Signal & { seat?: number };

const standing = (board: TippiToppiBoard, about: About) =>
  board.screen.signals
    .map(({ seat, move }) => ({ seat, ...board.moves.get(move) }))
    .filter((signal) => matches<About>(signal, about));

/** What the bubbles say, for a label. */
export const saidAbout = (board: TippiToppiBoard, about: About) =>
  standing(board, about)
    .map(({ seat, says, task, wording }) =>
      board.say(task ? `bubble.${says}` : wording.key, { ...wording.values, seat }),
    )
    .join(" ");

const held = (colour: string | null, value: number) =>
  colour
    ? at(32, 32, 1, symbol(colour, COLOURS[colour].paint))
    : numeral(value, 32, 32, 56, "#22346b");

type Props = { board: TippiToppiBoard; about: About } & Omit<
  HTMLAttributes<HTMLSpanElement>,
  "about"
>;

export const Bubbles = ({ board, about, ...attributes }: Props) => (
  <span class="tt-bubbles" {...attributes}>
    {standing(board, about).map(({ seat, says, colour, value, notation }) => (
      <span key={seat + notation} class="tt-bubble" data-says={says}>
        {says === "have" ? (
          <Svg class="kt-icon" size="64 64" markup={held(colour, value)} />
        ) : (
          <>
            <Avatar {...board.scene.seats[seat]} />
            <Sign name={SIGNS[says ?? ""]} />
          </>
        )}
      </span>
    ))}
  </span>
);
