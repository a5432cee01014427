/** What a package's own script draws in the middle of the plain board. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Props } from "./view.tsx";

export async function middleOf(game: string) {
  const address = new URL(`api/games/${game}/board.js`, document.baseURI).href;
  const { default: draw } = await import(address);
  return function Middle({ board }: Props) {
    const element = useRef<HTMLDivElement>(null);
    const { screen, moves } = board.scene;
    useLayoutEffect(() => {
      const play = (move: string) => board.sender.send(move);
      draw(element.current, { screen, moves, play, t: board.t });
    }, [board, screen, moves]);
    return <div ref={element} />;
  };
}
