/** A game's illustrated rules, loaded when somebody asks. */

import { Dialog } from "../kit/dialog.js";
import { notice } from "../kit/voice.js";
import { loadWords, t } from "../kit/words.js";

/** @import {RulesModule} from "../board/contract.js" */

/** @param {string} game */
export async function openRules(game) {
  try {
    /** @type {[RulesModule, ...unknown[]]} */
    const [{ rules }] = await Promise.all([
      import(`../games/${game}/rules.js`),
      loadWords("", "board"),
      loadWords(game, "game", "rules"),
    ]);
    const page = await rules((key, values) => t(key, values, game));
    if (document.querySelector("dialog.rules")) return;
    new Dialog(
      "rules wide",
      () => t("rules.of", { game: t("title", {}, game) }),
      () => page,
    );
  } catch {
    notice(t("page.unreachable"), "bad");
  }
}
