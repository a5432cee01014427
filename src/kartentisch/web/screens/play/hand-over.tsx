/** Covered cards, and the one way to uncover them. */

import { useLayoutEffect, useState } from "preact/hooks";
import { Figure } from "../../ui/avatar.tsx";
import { Button } from "../../ui/controls.tsx";
import { closeDialogs } from "../../ui/dialog.tsx";
import { Hold } from "../../ui/hold.tsx";
import { Lead } from "../../ui/leading.ts";
import { announce } from "../../ui/voice.tsx";
import { t } from "../../ui/words.ts";
import { askAGrownUp } from "../family/gate.tsx";
import type { AtTable } from "../table/table.ts";
import type { Interludes } from "./interludes.ts";

interface Props extends AtTable {
  seat: number;
  interludes: Interludes;
}

export function HandOver({ table, seat, interludes }: Props) {
  const { label: name, avatar, aloud, child } = table.players[seat];
  const isShared = table.state.you.seats.length > 1;
  const isLocked = !child && table.hasChild;
  const title = t(isShared ? "handover.title" : "handover.covered", { name });
  const label = t("handover.yes", { name });
  const [taps, setTaps] = useState(0);

  useLayoutEffect(() => void announce(title), [title]);
  useLayoutEffect(() => {
    // A grown-up's dialogs are not handed to a child, and a sum unlocks one hand-over only.
    if (table.hasChild) closeDialogs(({ lasting }) => !lasting);
    return () => closeDialogs(({ kind }) => kind.endsWith("gate"));
  }, [table]);

  useLayoutEffect(
    () => () => {
      interludes.takenBy = null;
    },
    [interludes],
  );

  async function uncover() {
    interludes.takenBy = seat;
    if (!isShared || (await table.send({ type: "show", seat }))) table.cover(null);
  }

  const how = t("handover.hold");
  return (
    <section class="handover">
      <Figure look={avatar} />
      <div class="panel stack">
        <h2 tabindex={-1}>{title}</h2>
        {isLocked ? (
          <>
            <p>{t("handover.note")}</p>
            <Button
              name="unlock"
              icon="lock"
              kind="primary big"
              label={label}
              onClick={() => askAGrownUp(uncover)}
            />
          </>
        ) : (
          <>
            <p>
              {t("handover.note")} <b>{how}</b>
            </p>
            <Hold
              name="hand-over"
              icon="cards"
              label={label}
              onHeld={uncover}
              onTap={() => setTaps((taps) => taps + 1)}
            />
          </>
        )}
      </div>
      {aloud && !isLocked ? (
        <Lead say={taps ? how : `${title}. ${how}`} at="hand-over" occasion={taps} />
      ) : (
        table.hasListener && <Lead say={`${title}.`} />
      )}
    </section>
  );
}
