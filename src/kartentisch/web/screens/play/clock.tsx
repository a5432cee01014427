/** Shows the server's clock. Only the server decides when time is up. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Clock as Reading } from "../../net/protocol.ts";
import { Icon } from "../../ui/icons.tsx";
import { announce } from "../../ui/voice.tsx";
import { t } from "../../ui/words.ts";

const CALLED_OUT = [120, 60, 30, 10];
const HURRY = 30;
const TICK_MS = 250;

/** `at` is when it showed `left`, by `performance.now()`. */
export function Clock({ left, running, at }: Reading & { at: number }) {
  const [, tick] = useState(0);
  const passed = running ? (performance.now() - at) / 1000 : 0;
  const seconds = Math.max(0, Math.ceil(left - passed));
  const before = useRef(seconds);
  useLayoutEffect(() => {
    if (seconds < before.current && CALLED_OUT.includes(seconds))
      announce(t("play.seconds", { seconds }));
    before.current = seconds;
    const timer = running ? setTimeout(() => tick((ticks) => ticks + 1), TICK_MS) : 0;
    return () => clearTimeout(timer);
  });
  return (
    <p class={seconds <= HURRY ? "clock hurry" : "clock"} role="timer">
      <Icon name="clock" />
      <span>{`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}</span>
    </p>
  );
}
