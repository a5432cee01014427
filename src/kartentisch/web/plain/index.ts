/** The board of every game that comes from another package. */

import "./board.css";
import type { GameUi } from "../board/game-ui.ts";
import { defineGame } from "../board/presenter.tsx";
import { api } from "../net/http.ts";
import { animate, showdown } from "./animation.ts";
import { PlainBoard } from "./board.ts";
import { usualArt } from "./deck.ts";
import { middleOf } from "./middle.tsx";
import { rulesOf } from "./rules.tsx";
import { viewWith } from "./view.tsx";

const dressed = new Map<string, GameUi>();

export default async function plainUi(game: string) {
  if (dressed.has(game)) return dressed.get(game) as GameUi;
  const { pictures, has_board } = await api.dress(game);
  const own = new Map(Object.entries(pictures));
  const art = (card: string | null) => own.get(card ?? "back") ?? usualArt(card);
  const View = viewWith(has_board ? await middleOf(game) : undefined);
  const ui = defineGame({ art, Board: PlainBoard, View, animate, showdown, Rules: rulesOf(game) });
  dressed.set(game, ui);
  return ui;
}
