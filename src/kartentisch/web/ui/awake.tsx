/** Keeps a phone or a television from going to sleep during a game. */

import { useLayoutEffect, useRef } from "preact/hooks";

/** The wake lock needs a secure context. On plain HTTP a playing video has the same effect. */
export const KeepAwake = () => ("wakeLock" in navigator ? <Lock /> : <Film />);

function Lock() {
  useLayoutEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser lets go whenever the page is hidden.
    const request = () => {
      if (!document.hidden) lock = navigator.wakeLock.request("screen").catch(() => undefined);
    };
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      lock?.then((held) => held?.release());
    };
  }, []);
  return null;
}

function Film() {
  const video = useRef<HTMLVideoElement>(null);
  useLayoutEffect(() => {
    const film = video.current as HTMLVideoElement;
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const context = canvas.getContext("2d");
    film.srcObject = canvas.captureStream?.() ?? null;
    context?.fillRect(0, 0, 2, 2);
    const play = () => film.play().catch(() => {});
    play();
    document.addEventListener("visibilitychange", play);
    return () => document.removeEventListener("visibilitychange", play);
  }, []);
  return (
    <div class="awake" aria-hidden="true">
      <video ref={video} muted loop playsInline tabindex={-1} />
    </div>
  );
}
