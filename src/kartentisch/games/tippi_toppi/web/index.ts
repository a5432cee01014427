import "./board.css";
import "./goals.css";
import { defineGame } from "#web/board/presenter.tsx";
import { animate } from "./animation.ts";
import { art } from "./art.ts";
import { TippiToppiBoard } from "./board.ts";
import cover from "./cover.svg";
import { mood } from "./moods.ts";
import { Rules } from "./rules.tsx";
import { View } from "./view.tsx";

export default defineGame({ cover, art, Board: TippiToppiBoard, View, animate, mood, Rules });
