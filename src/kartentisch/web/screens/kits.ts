/** What playing a game takes, fetched when that game is wanted: its board, its words and its moves. */

import games, { loadPlain } from "all-games";
import type { GameUi } from "../board/game-ui.ts";
import { Refusal } from "../net/http.ts";
import { loadMoves, type Moves } from "../net/moves.ts";
import { reloadWhenReachable } from "../net/recovery.ts";
import { loadWordsOf, plainGames, t } from "../ui/words.ts";

export interface Kit {
  ui: GameUi;
  moves: Moves;
}

async function fetchUi(game: string) {
  if (plainGames.has(game)) return (await loadPlain()).default(game);
  const [{ default: ui }] = await Promise.all([games[game].load(), loadWordsOf(game)]);
  return ui;
}

/** So that the deal need not wait. If this fails, the deal asks again. */
export const prefetchKit = (game: string) =>
  void Promise.allSettled([fetchUi(game), loadMoves(game)]);

export const loadUi = (game: string) =>
  orUnreachable(fetchUi(game), game in games || plainGames.has(game));

/** The words of the illustrated rules, and the options' examples. */
export const loadRuleWords = (game: string) =>
  orUnreachable(loadWordsOf(plainGames.has(game) ? game : `${game}.rules`));

export async function orUnreachable<Part>(fetching: Promise<Part>, exists = true) {
  try {
    return await fetching;
  } catch (error) {
    if (!(error instanceof TypeError && exists)) throw error;
    // A browser may never ask again for a script that it did not get, and an upgrade renames them.
    reloadWhenReachable();
    throw new Refusal("unreachable", () => t("page.unreachable"));
  }
}

export async function loadKit(game: string): Promise<Kit> {
  const [ui, moves] = await Promise.all([loadUi(game), loadMoves(game)]);
  return { ui, moves };
}
