/** Asking again and again, for as long as a component shows. */

import { useLayoutEffect, useRef } from "preact/hooks";

/** Asks at once, and then so long after each answer. A hidden page goes on, for its tab's title. */
export function usePolling(ask: () => Promise<unknown>, milliseconds: number) {
  const latest = useRef(ask);
  latest.current = ask;
  useLayoutEffect(() => {
    let [timer, isOver] = [0, false];
    async function poll() {
      await latest.current();
      if (!isOver) timer = setTimeout(poll, milliseconds);
    }
    poll();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [milliseconds]);
}
