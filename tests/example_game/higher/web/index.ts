import { defineGame } from "#web/board/presenter.tsx";
import cover from "./cover.svg";
import { art, HigherBoard, Rules, View } from "./view.tsx";

export default defineGame({ cover, art, Board: HigherBoard, View, Rules });
