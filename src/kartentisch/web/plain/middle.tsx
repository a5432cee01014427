/** What a package's own script draws in the middle of the plain board. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Props } from "./view.tsx";

export async function middleOf(game: string) {
  const address = new URL(`api/games/${game}/board.js`, document.baseURI).href;
  // The game can be played without it.
  const complain = (error: unknown) => console.warn(`The board of ${game} has failed:`, error);
  const draw = (await import(address).catch(complain))?.default;
  return function Middle({ board }: Props) {
    const element = useRef<HTMLDivElement>(null);
    const { screen, moves } = board.scene;
    useLayoutEffect(() => {
      const play = (move: string) => board.sender.send(move);
      try {
        draw?.(element.current, { screen, moves, play, t: board.t });
      } catch (error) {
        complain(error);
      }
    }, [board, screen, moves]);
    return <div ref={element} />;
  };
}
