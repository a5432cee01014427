/** A game's illustrated rules. */

import games from "all-games";
import { openDialog } from "../ui/dialog.tsx";
import { t } from "../ui/words.ts";
import { titleOf } from "./screen.tsx";

export function openRules(game: string) {
  const { Rules } = games[game];
  openDialog({
    kind: "rules wide",
    title: () => t("rules.of", { game: titleOf(game) }),
    body: () => <Rules t={(key, values) => t(key, values, game)} />,
  });
}
