/** What lies over the board: the hand-over of a shared device, or the ending. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/controls.tsx";
import { Lead } from "../../ui/leading.ts";
import { sound } from "../../ui/sound.ts";
import { announce } from "../../ui/voice.tsx";
import { t } from "../../ui/words.ts";
import { Confetti } from "./confetti.tsx";
import { Ending, verdict } from "./ending.tsx";
import { HandOver } from "./hand-over.tsx";
import type { Interludes } from "./interludes.ts";
import type { InPlay, Play } from "./play.ts";
import { sumsAloud } from "./scores.tsx";

export function Overlay({ play, interludes }: InPlay & { interludes: Interludes }) {
  const { coveredFor } = play.table;
  // A game may be taken up again before the board has said so.
  const isStale = !play.game.result && ["ending", "peeking"].includes(interludes.showing);
  const showing = coveredFor !== null ? "handover" : isStale ? "nothing" : interludes.showing;
  const handTo = play.table.state.you.hand_to ?? coveredFor ?? interludes.handTo;
  const overlay = useRef<HTMLDivElement>(null);
  const hadFocus = overlay.current?.contains(document.activeElement);
  const now = showing === "handover" ? `handover ${handTo}` : showing;
  const shown = useRef("nothing");
  useLayoutEffect(() => {
    if (shown.current === now) return;
    shown.current = now;
    const start =
      overlay.current?.querySelector<HTMLElement>("h2[tabindex], .primary") ??
      (hadFocus ? document.querySelector<HTMLElement>(".area .board button:enabled") : null);
    start?.focus({ preventScroll: true });
  });
  const { finished, counted } = interludes;
  useLayoutEffect(() => void (finished || play.narrator.resume()));
  const isOver = showing === "ending" || showing === "peeking";
  return (
    <div ref={overlay} class="interlude" hidden={showing === "nothing"} data-showing={showing}>
      {showing === "handover" && (
        <HandOver key={handTo} table={play.table} seat={handTo} interludes={interludes} />
      )}
      {showing === "ending" && <Ending play={play} peek={() => interludes.show("peeking")} />}
      {showing === "peeking" && (
        <Button
          name="result"
          icon="trophy"
          kind="primary"
          label={t("ending.back")}
          onClick={() => interludes.show("ending")}
        />
      )}
      {counted && showing === "nothing" && play.table.hasListener && (
        <Lead say={sumsAloud(play, counted)} at="read" />
      )}
      {isOver && <Celebration play={play} />}
    </div>
  );
}

/** Does something once, when the component first shows. */
function useOnce(action: () => void) {
  const first = useRef(action);
  useLayoutEffect(() => first.current(), []);
}

/** Whether one of this device's players has won. A device with none is glad for any person. */
function isWonHere({ game, table }: Play) {
  const isHere = (id: number) => table.state.you.people.includes(id);
  const winners = (game.result?.winners ?? [])
    .map((seat) => game.seats[seat])
    .filter((id) => table.person(id).bot === null);
  return game.seats.some(isHere) ? winners.some(isHere) : winners.length > 0;
}

function Celebration({ play }: InPlay) {
  const isWon = isWonHere(play);
  useOnce(() => {
    announce(verdict(play));
    if (isWon) sound("win");
  });
  return isWon && <Confetti />;
}
