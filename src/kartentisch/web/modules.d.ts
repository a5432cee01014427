/** What `tools/build.ts` provides besides TypeScript. */

declare module "*.css";

declare module "*.svg" {
  const address: string;
  export default address;
}

declare module "all-games" {
  type GameUi = import("./board/game-ui.ts").GameUi;
  /** By each game's name: the address of its `web/cover.svg`, and its `web/index.ts`. */
  const games: Record<string, { cover: string; load(): Promise<{ default: GameUi }> }>;
  export default games;
  export const loadPlain: () => Promise<typeof import("./plain/index.ts")>;
  export const loadOnRequest: () => Promise<typeof import("./screens/on-request.ts")>;
  export const loadDiscover: () => Promise<typeof import("./screens/discover/index.tsx")>;
}

declare module "discoveries" {
  /** By each game's name. */
  const discoveries: Record<string, import("./board/discoveries.ts").Discoveries>;
  export default discoveries;
}

declare module "glyphs" {
  /** The digits and the letters on cards, from 0 to their `width` and from -50 to 50. */
  const glyphs: Record<string, { outline: string; width: number }>;
  export default glyphs;
}
