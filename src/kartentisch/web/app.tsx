/** Starts the page, and picks the screen that the address asks for. */

import "./styles.css";
import games, { loadDiscover } from "all-games";
import { greeters, refreshFamilies } from "./net/families.ts";
import { api, faultOf, Refusal } from "./net/http.ts";
import { link } from "./net/link.ts";
import { moveIn, moveToTheName } from "./net/moving.ts";
import { computer, ownerKey, recognizeOwner } from "./net/owner.ts";
import type { Info } from "./net/protocol.ts";
import { reloadIfUpgraded, reloadWhenReachable } from "./net/recovery.ts";
import { addressOf, hold, ticketFor } from "./net/tickets.ts";
import { loadDiscoverWords } from "./screens/discover/mission.tsx";
import { draftsOf } from "./screens/family/drafts.ts";
import { seatByInvitation } from "./screens/family/going.ts";
import { followLink } from "./screens/family/linking.ts";
import { welcome } from "./screens/family/pairing.tsx";
import { orUnreachable } from "./screens/kits.ts";
import { acceptDrops } from "./screens/replay/files.ts";
import { showDeadEnd, showScreen } from "./screens/screen.tsx";
import { Door, join } from "./screens/start/door.tsx";
import { askAboutPhones } from "./screens/start/phones.tsx";
import { Start } from "./screens/start/start.tsx";
import { Visit } from "./screens/visit.tsx";
import { closeDialogs, confirm } from "./ui/dialog.tsx";
import { startPage } from "./ui/page.tsx";
import { applyTheme } from "./ui/settings.tsx";
import { whenChangedElsewhere } from "./ui/storage.ts";
import { loadWords, loadWordsOf, plainGames, setGameOnTable, t } from "./ui/words.ts";

let visit: Visit | undefined;
let navigations = 0;

async function navigate(info: Info): Promise<void> {
  const navigation = ++navigations;
  visit?.leave();
  visit = undefined;
  closeDialogs();
  const address = new URLSearchParams(location.hash.slice(1));
  if (address.has("owner") || (ownerKey() && !computer.value)) await recognizeOwner();
  const personal = address.get("family")?.replace(/\W/g, "");
  if (personal) {
    const entered = await followLink(personal);
    if (navigation !== navigations) return;
    // The link must not stay in the address.
    history.replaceState(null, "", entered?.seat ? addressOf(entered.seat) : "#");
    await navigate(info);
    return entered && welcome(entered.isStored, entered.names);
  }
  const typed = address.get("t");
  if (!typed) {
    if (address.has("discover")) {
      const parts = Promise.all([loadDiscover(), loadDiscoverWords()]);
      const [{ default: Discover }] = await orUnreachable(parts);
      if (navigation !== navigations) return;
      setGameOnTable();
      return showScreen(() => <Discover {...{ info, address }} />);
    }
    setGameOnTable();
    showScreen(() => <Start info={info} />);
    return address.has("owner") ? askAboutPhones() : undefined;
  }

  const tv = address.has("tv");
  // A link that was pasted into a sentence may have picked up its full stop.
  const key = address.get("key")?.replace(/[^\w-]/g, "");
  const isAnew = address.has("anew");
  if (isAnew) history.replaceState(null, "", addressOf({ code: typed, tv }));
  let ticket = isAnew ? undefined : ticketFor(typed, tv);
  if (!ticket) {
    const summary = await api.find(typed);
    if (navigation !== navigations) return;
    if (!isAnew) ticket = ticketFor(summary.code, tv);
    // A member who cannot sit down is told why, and not asked for a name like a guest.
    if (!ticket && !key) ticket = await seatByInvitation(summary, tv);
    if (!ticket && !key) {
      const onJoined = () => navigate(info).catch(fail);
      if (!tv) return showScreen(() => <Door info={info} found={summary} onJoined={onJoined} />);
      ticket = await join(summary.code, { role: "screen" }, ticketFor(summary.code, false)?.token);
    }
    ticket ??= { code: summary.code, token: key ?? "", tv };
  }
  if (key && key !== ticket.token) {
    const swap = await confirm(() => t("seat.swap"), t("seat.swap.yes"), t("seat.swap.note"));
    if (swap) ticket = { code: ticket.code, token: key, tv };
  }
  if (navigation !== navigations) return;
  hold(ticket);
  visit = new Visit({ ...ticket }, info);
  // The server may have been upgraded while a sleeping phone noticed nothing.
  if (navigation > 1 && link.mayBreak) reloadIfUpgraded(info).catch(faultOf);
}

function fail(error: unknown) {
  faultOf(error); // throws a bug on
  showDeadEnd(() => faultOf(error));
  if (error instanceof Refusal && error.key === "unreachable") reloadWhenReachable();
}

async function begin() {
  const [words, offered] = await Promise.allSettled([loadWords(), api.info()]);
  if (words.status === "rejected" || offered.status === "rejected") return reloadWhenReachable();
  // One of our own games can be played in the terminal before it has a board.
  const playable = offered.value.games.filter(({ name, is_plain }) => is_plain || name in games);
  const info = { ...offered.value, games: playable };
  for (const { name, is_plain } of playable) if (is_plain) plainGames.add(name);
  const ofPackages = await Promise.allSettled([...plainGames].map(loadWordsOf));
  if (ofPackages.some(({ status }) => status === "rejected")) return reloadWhenReachable();
  greeters.push((family) => draftsOf(family).send());
  await refreshFamilies();
  if (await moveToTheName(info)) return;
  if (await moveIn()) await loadWords().then(applyTheme);
  addEventListener("hashchange", () => navigate(info).catch(fail));
  whenChangedElsewhere(["families", "tickets"], refreshFamilies);
  acceptDrops(info);
  await navigate(info);
}

export const startApp = () => startPage(() => begin().catch(fail));
