/** Biberbande's illustrated rules. */

import { arrow, figureText, Rulebook, sign } from "#web/board/rulebook.tsx";
import type { Translate } from "#web/ui/words.ts";
import { art } from "./art.ts";

export function Rules({ t }: { t: Translate }) {
  const chapters = {
    goal: ["0", "1", sign("cup"), "8", "9"],
    look: ["2", null, null, "7"],
    turn: [null, sign("draw"), "3", arrow(), "9"],
    peek: ["peek", arrow(), null, sign("eye")],
    swap: ["swap", arrow(), null, sign("swap"), null],
    twice: ["twice", arrow(), "8", "1"],
    knock: [sign("bell"), null, null, null, null],
    score: ["1", "0", "4", "2", figureText("= 7")],
    open_ends: [sign("eye"), "3", null, null, "6"],
  };
  return <Rulebook t={t} tint="#2f7d4c" art={art} chapters={chapters} />;
}
