/** A game's rules in its own words: each `rules.<name>`, under its `rules.<name>.title`. */

import { Rulebook } from "../board/rulebook.tsx";
import { keysUnder, type Translate } from "../ui/words.ts";
import { usualArt } from "./deck.ts";

export const rulesOf =
  (game: string) =>
  ({ t }: { t: Translate }) => {
    const keys = keysUnder("rules.", game);
    const chapters = keys.filter((key) => /^\w+$/.test(key) && key !== "credit");
    return (
      <Rulebook t={t} tint="transparent" art={usualArt} chapters={{}}>
        {chapters.map((name) => (
          <div key={name}>
            {keys.includes(`${name}.title`) && <h3>{t(`rules.${name}.title`)}</h3>}
            <p>{t(`rules.${name}`)}</p>
          </div>
        ))}
        {!chapters.length && <p>{t("plain.no_rules")}</p>}
      </Rulebook>
    );
  };
