/** The picture on a game's box. */

import games from "all-games";
import { plainGames } from "../ui/words.ts";

export const Cover = ({ game }: { game: string }) => (
  <img
    class="cover"
    src={plainGames.has(game) ? `api/games/${game}/cover.svg` : games[game]?.cover}
    alt=""
    width={320}
    height={200}
  />
);
