/** The end of a game: who won, the sheet, the evening's tally, and what to do next. */

import { colourOf, figure } from "../kit/avatar.js";
import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { notice } from "../kit/voice.js";
import { has, listed, t } from "../kit/words.js";
import { faultOf, request } from "../net/http.js";
import { openAtOnce } from "../start/create.js";
import { openRecord } from "../start/records.js";
import { goHome } from "../start/stage.js";
import { tally } from "../table/tally.js";
import { scoreSheet } from "./scores.js";

/** @import {Result} from "../net/protocol.js" */
/** @import {Play} from "./play.js" */

const CONFETTI = 60;

/** @param {Play} play */
const resultOf = ({ game }) => /** @type {Result} */ (game.result);

/** @param {Play} play */
export function verdict(play) {
  const { ending, winners } = resultOf(play);
  const { offer, players } = play.table;
  if (ending !== "finished") return t("ending.unfinished");
  if (offer.cooperative)
    return t(winners.length ? "ending.all_win" : "ending.all_lose", { count: players.length });
  return t("ending.wins", {
    names: listed(winners.map((seat) => players[seat].label)),
    count: winners.length,
  });
}

/**
 * @param {Play} play
 * @param {() => void} peek puts the ending aside, to show the cards as they lie
 */
export function ending(play, peek) {
  const { game, table, board } = play;
  const { ending: how, reason } = resultOf(play);
  const why =
    game.lesson && how === "finished"
      ? "lesson.end"
      : how === "finished"
        ? `end.${reason}`
        : `ending.${how}`;
  const cards = game.reveal && board.reveal({ kind: "round_end", ...game.reveal }, table.seats);
  const stage = h(
    "section",
    { class: "verdict" },
    h("h2", { tabindex: -1, "data-key": "verdict" }, verdict(play)),
    has(why) && h("p", null, t(why)),
    podium(play),
    !table.ticket.tv && [whatNext(play), afterwards(play, peek)],
  );
  const panels = h(
    "div",
    { class: "stack" },
    !(table.ticket.tv && cards) &&
      h("section", { class: "panel stack" }, h("h2", null, t("scores.title")), scoreSheet(table)),
    tally(table),
    cards && h("section", { class: "panel stack" }, h("h2", null, t("ending.last_round")), cards),
  );
  return h(
    "div",
    { class: "ending baize", tabindex: 0, role: "group", "aria-label": t("ending.back") },
    h("div", null, stage, panels),
  );
}

/** @param {Play} play */
function podium(play) {
  const { scores, winners, ending: how } = resultOf(play);
  const { players, offer } = play.table;
  const ranked = !offer.cooperative && how === "finished";
  const steps = [...players.entries()]
    .sort(([a], [b]) => scores[a] - scores[b])
    .map(([seat, { avatar, bot, label }], index) => {
      const rank = scores.filter((score) => score < scores[seat]).length;
      const won = winners.includes(seat);
      // The winner stands in the middle, the others to the left and right in turn.
      const style = {
        "--rank": ranked ? rank : 2,
        order: ranked ? (index % 2 ? -index : index) : 0,
      };
      return h(
        "li",
        { class: won ? "winner" : null, style },
        won && icon("crown"),
        figure(avatar, { bot: bot !== null }),
        h("p", null, h("bdi", null, label), !offer.cooperative && h("b", null, scores[seat])),
      );
    });
  return h("ol", { class: "plain podium" }, steps);
}

/** @param {Play} play */
function whatNext({ table, game }) {
  const { you, table: info } = table.state;
  if (game.lesson) {
    const forReal = () => openAtOnce(table.info, { game: game.name, start: "quick" });
    return h(
      "div",
      { class: "actions" },
      button("for-real", "bot", t("ending.for_real"), forReal, "primary big"),
      button("home", "home", t("page.home"), goHome),
    );
  }
  if (!you.host) {
    const takeOver = () => table.send({ type: "make_host", person: table.mine[0].id });
    return h(
      "div",
      { class: "stack" },
      info.host !== null &&
        h("p", null, t("ending.waiting", { name: table.person(info.host).label })),
      info.host_away && button("be-host", "crown", t("strip.be_host"), takeOver),
    );
  }
  return h(
    "div",
    { class: "actions" },
    button(
      "rematch",
      "again",
      t("ending.rematch"),
      () => table.send({ type: "start" }),
      "primary big",
    ),
    button("other-game", "gear", t("ending.other_game"), () => table.send({ type: "configure" })),
    button("same-deal", "cards", t("ending.same_deal"), () =>
      table.send({ type: "start", same_deal: true }),
    ),
  );
}

/**
 * @param {Play} play
 * @param {() => void} peek
 */
function afterwards({ table, game }, peek) {
  const { code, token } = table.ticket;
  /** @type {(use: (record: File) => unknown) => () => Promise<unknown>} */
  const withRecord = (use) => () =>
    request(`tables/${code}/games/${game.number}`, undefined, token).then(
      (record) =>
        use(new File([JSON.stringify(record)], `${game.name}-${code}-${game.number}.json`)),
      (error) => notice(faultOf(error), "bad"),
    );
  const lookBack = withRecord((record) => openRecord(record, table.info, table.seats));
  return h(
    "div",
    { class: "afterwards" },
    button("look-back", "chart", t("ending.look_back"), lookBack, "quiet"),
    button("peek", "eye", t("ending.peek"), peek, "quiet"),
    button("download", "download", t("ending.download"), withRecord(save), "quiet"),
  );
}

/** @param {File} file */
function save(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLElement} over */
export function confetti(over) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let index = 0; index < CONFETTI; index++) {
    const style = {
      left: `${Math.random() * 100}%`,
      background: index % 3 ? colourOf(index) : "var(--gold)",
    };
    const scrap = over.appendChild(h("i", { class: "confetti", style }));
    const transform = `translate(${Math.random() * 160 - 80}px, 105dvh) rotate3d(1, 1, 1, ${Math.random() * 4}turn)`;
    const timing = {
      duration: 2200 + Math.random() * 1400,
      delay: Math.random() * 1000,
      easing: "ease-in",
    };
    scrap.animate({ transform }, timing).onfinish = () => scrap.remove();
  }
}
