/** The one screen that is showing, and the parts that screens are made of. */

import { signal } from "@preact/signals";
import { type ComponentChild, type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Figure } from "../ui/avatar.tsx";
import { Button } from "../ui/controls.tsx";
import { mount, region } from "../ui/rendering.tsx";
import { LanguageSwitch } from "../ui/settings.tsx";
import { has, t } from "../ui/words.ts";
import logo from "./logo.svg";

const page = region("page");
history.scrollRestoration = "manual"; // each screen begins at its top
const shown = signal({ number: 0, view: (): ComponentChild => null });

export function showScreen(view: () => ComponentChild) {
  shown.value = { number: shown.value.number + 1, view };
  if (shown.value.number === 1) mount(page, Screen);
}

function Screen() {
  const { number, view } = shown.value;
  return (
    <Fragment key={number}>
      {view()}
      <Arrival isFirst={number === 1} />
    </Fragment>
  );
}

function Arrival({ isFirst }: { isFirst: boolean }) {
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // What had the focus is gone: a screen reader starts again from the heading.
    if (!isFirst) page.querySelector("h1")?.focus({ preventScroll: true });
  }, [isFirst]);
  return null;
}

export function useTitle(subject?: string) {
  const title = subject ? `${subject} · Kartentisch` : "Kartentisch";
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
}

export function goHome() {
  location.hash = "";
}

/** The book may have a game that is not installed. */
export const titleOf = (game: string) => (has("title", game) ? t("title", {}, game) : game);

export const Heading = ({ text }: { text: string }) => (
  <h1 tabindex={-1} data-key="heading">
    {text}
  </h1>
);

export const Logo = () => <img class="logo" src={logo} alt="" />;

export const Topline = ({ home = "#" }) => (
  <header class="topline">
    <a class="button quiet brand" href={home}>
      <Logo />
      Kartentisch
    </a>
    <LanguageSwitch />
  </header>
);

interface LoneProps {
  class?: string;
  /** The looks of those who peer over the panel. */
  crowd: number[];
  children: ComponentChildren;
}

/** A screen of one panel, for what is neither the start page nor a table. */
export const Lone = ({ class: kind = "", crowd, children }: LoneProps) => (
  <div class={`lone baize ${kind}`}>
    <Topline />
    <main>
      <div class="crowd">
        {crowd.map((look) => (
          <Figure key={look} look={look} />
        ))}
      </div>
      <div class="panel stack">{children}</div>
    </main>
  </div>
);

/** What went wrong, and the ways out. */
export const showDeadEnd = (why: () => string) => showScreen(() => <DeadEnd why={why()} />);

function DeadEnd({ why }: { why: string }) {
  useTitle(t("page.stranded"));
  return (
    <Lone crowd={[4]}>
      <Heading text={t("page.stranded")} />
      <p>{why}</p>
      <div class="actions">
        <Button
          name="retry"
          icon="again"
          label={t("page.retry")}
          onClick={() => location.reload()}
        />
        {location.hash && (
          <Button name="home" icon="home" kind="primary" label={t("page.home")} onClick={goHome} />
        )}
      </div>
    </Lone>
  );
}
