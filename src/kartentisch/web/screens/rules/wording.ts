/** A game's options, as they differ from the box and in a few words. */

import type { GameOffer, Option, Options, Value } from "../../net/protocol.ts";
import { has, t } from "../../ui/words.ts";

/** Every option. One whose default is the number of players has the fewest without `players`. */
export function inForce(
  { options: all, players: [fewest] }: GameOffer,
  options: Options,
  players = 0,
) {
  const defaults = all.map((it) => [it.name, it.default ?? Math.max(players, fewest)]);
  return { ...Object.fromEntries(defaults), ...options } as Options;
}

/** Those that have an effect and are not the default, which may be the number of `players`. */
export function changed(offer: GameOffer, options: Options, players?: number): Options {
  const differs = ({ name, default: usual, replaced_by: other }: Option) =>
    options[name] !== undefined && options[name] !== (usual ?? players) && !options[other ?? ""];
  return Object.fromEntries(offer.options.filter(differs).map(({ name }) => [name, options[name]]));
}

export function valueInWords(game: string, name: string, value: Value) {
  const key = `option.${name}.${value}`;
  return has(key, game) ? t(key, {}, game) : String(value);
}

function ruleInWords(game: string, name: string, value: Value) {
  const key = [`rule.${name}.${value}`, `rule.${name}`].find((it) => has(it, game));
  if (key) return t(key, { count: value }, game);
  const label = has(`option.${name}`, game) ? t(`option.${name}`, {}, game) : name;
  return value === true ? label : `${label}: ${valueInWords(game, name, value)}`;
}

/** In one line, which is empty for the rules of the box. */
export const rulesInWords = (game: string, changes: Options) =>
  Object.entries(changes)
    .map(([name, value]) => ruleInWords(game, name, value))
    .join(" · ");

/** For whoever is about to play. */
export function rulesHere(offer: GameOffer, options: Options, players?: number) {
  const rules = rulesInWords(offer.name, changed(offer, options, players));
  return rules && t("rules.here", { rules });
}
