/** A shower of confetti, which falls once. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { calm } from "../../board/motion.ts";
import { colourOf } from "../../ui/avatar.tsx";
import { range } from "../../ui/range.ts";

const SCRAPS = 60;

export const Confetti = () =>
  !calm() && range(SCRAPS).map((index) => <Scrap key={index} index={index} />);

function Scrap({ index }: { index: number }) {
  const scrap = useRef<HTMLElement>(null);
  const [left] = useState(() => Math.random() * 100);
  const [hasLanded, setLanded] = useState(false);
  useLayoutEffect(() => {
    const [drift, turns] = [Math.random() * 160 - 80, Math.random() * 4];
    const transform = `translate(${drift}px, 105vh) rotate3d(1, 1, 1, ${turns}turn)`;
    const timing = {
      duration: 2200 + Math.random() * 1400,
      delay: Math.random() * 1000,
      easing: "ease-in",
    };
    scrap.current?.animate({ transform }, timing).addEventListener("finish", () => setLanded(true));
  }, []);
  const background = index % 3 ? colourOf(index) : "var(--gold)";
  return !hasLanded && <i ref={scrap} class="confetti" style={{ left: `${left}%`, background }} />;
}
