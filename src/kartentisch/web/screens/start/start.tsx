/** The start page: the games, this browser's unfinished tables, and a field for a code. */

import { families, shutOut } from "../../net/families.ts";
import { api, faultOf } from "../../net/http.ts";
import { link } from "../../net/link.ts";
import { computer } from "../../net/owner.ts";
import type { GameOffer, Info } from "../../net/protocol.ts";
import { useUpgrades } from "../../net/recovery.ts";
import { addressOf } from "../../net/tickets.ts";
import { Figure } from "../../ui/avatar.tsx";
import { Ask, Button, Tool } from "../../ui/controls.tsx";
import { Icon, type IconName } from "../../ui/icons.tsx";
import { LanguageSwitch, openSettings } from "../../ui/settings.tsx";
import { listed, t } from "../../ui/words.ts";
import { Cover } from "../cover.tsx";
import { discover } from "../discover/address.ts";
import { childAlone } from "../family/child-mode.ts";
import { ChildStart } from "../family/child-start.tsx";
import { useFollowingFromStart, useTablesOf } from "../family/following.ts";
import { openWaysIn } from "../family/joining.tsx";
import { FamilyPanel } from "../family/panel.tsx";
import { useFilePicker } from "../family/parts.tsx";
import { ShutOutLine } from "../family/shut-out.tsx";
import { tablesOf } from "../family/tables.tsx";
import { lookBack } from "../fetched.ts";
import { ManualLink } from "../manual-link.tsx";
import { openRules } from "../rules/illustrated.tsx";
import { Heading, Logo, titleOf, useTitle } from "../screen.tsx";
import { openAtOnce, openTable, ownFamily } from "./create.tsx";
import { learn, playABot } from "./opponents.tsx";
import { Unfinished, useUnfinished } from "./unfinished.tsx";

const CROWD = [3, 1, 0, 5, 2, 4, 7];
const ROBOT = 5;

export function Start({ info }: { info: Info }) {
  const unfinished = useUnfinished();
  useTablesOf(families.value);
  useFollowingFromStart();
  useUpgrades(info);
  const turns = [
    ...families.value.flatMap((family) => tablesOf(family, "turn")),
    ...unfinished.seats.map(({ summary }) => summary).filter(({ your_turn }) => your_turn),
  ];
  useTitle(
    turns.length
      ? `${t("play.your_turn")} · ${listed([...new Set(turns.map(({ game }) => titleOf(game)))])}`
      : undefined,
  );
  const child = childAlone();
  if (child)
    return <ChildStart key={child.id} family={families.value[0]} child={child} info={info} />;
  return (
    <div class="start" data-family={families.value.length > 0 || undefined}>
      <header class="wall">
        <div class="topline">
          {link.canInvite && (
            <Button
              name="to-code"
              icon="link"
              kind="quiet"
              label={t("start.to_code")}
              onClick={() => document.getElementById("code")?.focus()}
            />
          )}
          {computer.value && (
            <a class="button quiet" href="computer.html" data-key="computer">
              <Icon name="laptop" />
              {t("start.computer")}
            </a>
          )}
          <LanguageSwitch />
          <Tool name="settings" icon="gear" label={t("settings.title")} onClick={openSettings} />
        </div>
        <div class="brand">
          <Logo />
          <Heading text="Kartentisch" />
        </div>
        <p>{t("start.tagline")}</p>
        <div class="crowd">
          {CROWD.map((look) => (
            <Figure key={look} look={look} rung={look === ROBOT ? 2 : null} />
          ))}
        </div>
      </header>
      <main class="baize">
        {families.value.map((family) => (
          <FamilyPanel key={family.token} family={family} info={info} />
        ))}
        {shutOut.value.map((out) => (
          <ShutOutLine key={out.token} {...out} />
        ))}
        <Unfinished {...unfinished} />
        {ownFamily() && <Entrance />}
        <div class="boxes">
          {info.games.map((offer) => (
            <Box key={offer.name} info={info} offer={offer} />
          ))}
        </div>
        <Extras info={info} />
        {!link.canInvite && (
          <p class="small-print" data-key="several-phones">
            {t("start.several_phones")}
          </p>
        )}
        <p class="small-print">
          <ManualLink />
        </p>
        <p class="small-print">{t("start.small_print")}</p>
      </main>
    </div>
  );
}

function Box({ info, offer }: { info: Info; offer: GameOffer }) {
  const { name: game, players, cooperative } = offer;
  const [fewest, most] = players;
  return (
    <section class="box panel" data-game={game} aria-label={titleOf(game)}>
      <Cover game={game} />
      <div class="blurb">
        <h2>{titleOf(game)}</h2>
        <p>{t("tagline", {}, game)}</p>
        <p class="facts">
          <Icon name="people" />
          {t(cooperative ? "start.together" : "start.players", { fewest, most })}
        </p>
      </div>
      <div class="actions">
        <Button
          name={`open:${game}`}
          icon="people"
          kind="primary"
          label={t("start.open")}
          onClick={() => openTable(info, game)}
        />
        <Button
          name={`quick:${game}`}
          icon="bot"
          label={t("start.quick")}
          onClick={() => playABot(info, offer)}
        />
        {offer.has_lesson && (
          <Button
            name={`learn:${game}`}
            icon="learn"
            label={t("start.learn")}
            onClick={() => learn(info, game)}
          />
        )}
        <Button
          name={`rules:${game}`}
          icon="book"
          label={t("rules.title")}
          onClick={() => openRules(offer)}
        />
      </div>
    </section>
  );
}

function Extras({ info }: { info: Info }) {
  const { pick, field } = useFilePicker((file) => lookBack(file, info));
  return (
    <div class="extras">
      {!families.value.length && <Entrance />}
      {link.canInvite && (
        <div class="panel">
          <Ask
            name="code"
            label={t("start.code")}
            action={t("door.join")}
            input={{ autocapitalize: "characters", enterkeyhint: "go" }}
            onSubmit={goTo}
          />
        </div>
      )}
      <Extra name="new-family" icon="people" onClick={() => openWaysIn(info)} />
      {link.canInvite && (
        <Extra
          name="tv"
          icon="tv"
          onClick={() => openAtOnce(info, { game: info.games[0].name, role: "screen" })}
        />
      )}
      <Extra name="record" icon="upload" onClick={pick} />
      {field}
    </div>
  );
}

const Entrance = () => <Extra name="discover" icon="star" onClick={() => discover()} />;

type ExtraProps = { name: string; icon: IconName; onClick: () => unknown };

const Extra = ({ name, icon, onClick }: ExtraProps) => (
  <button type="button" class="panel extra" data-key={name} onClick={onClick}>
    <Icon name={icon} />
    <b>
      {t(`start.${name}`)}
      <small>{t(`start.${name}.note`)}</small>
    </b>
  </button>
);

/** `pasted` is a code, an invitation or a private link. */
async function goTo(pasted: string) {
  const [personal] = pasted.match(/#family=\w+/) ?? [];
  if (personal) return void location.assign(personal);
  const [key] = pasted.match(/&key=[\w-]+/) ?? [""];
  try {
    location.hash = addressOf(await api.find(pasted.replace(key, ""))) + key;
  } catch (error) {
    return faultOf(error);
  }
}
