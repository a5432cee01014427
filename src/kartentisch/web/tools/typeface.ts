/** Takes from the typeface what the page needs: its Western letters, and outlines for the cards. */

import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import opentype from "opentype.js";
import subset from "subset-font";

const TYPEFACE = "@fontsource/lexend/files/lexend-latin-700-normal.woff";
const ON_CARDS = "0123456789AIJKNOQTU";
const HEIGHT = 100;

const between = (first: number, last: number) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, n) => first + n));
const ON_THE_PAGE = `${between(0x20, 0x7e)}${between(0xc0, 0xff)}\u00a0·„“”‚‘’–—…−`;

/** A third smaller than the package's file. */
const trimmed = (file: string) =>
  subset(readFileSync(file), ON_THE_PAGE, {
    targetFormat: "woff2",
    keepFeatures: ["kern"],
    noHinting: true,
  });

/** A card is an image, and an image cannot use the page's typeface. */
function outlines() {
  const font = opentype.parse(readFileSync(new URL(import.meta.resolve(TYPEFACE))));
  const size = (HEIGHT * font.unitsPerEm) / font.tables.os2.sCapHeight;
  const entries = [...ON_CARDS].map((character) => {
    const glyph = font.charToGlyph(character);
    const { x1, x2 } = glyph.getPath(0, 0, size).getBoundingBox();
    const path = glyph.getPath(-x1, HEIGHT / 2, size);
    const outline = path.toPathData({ decimalPlaces: 1, flipY: false });
    return [character, { outline, width: Math.round(x2 - x1) }];
  });
  return Object.fromEntries(entries);
}

/** Trims the typeface's files, and provides the module "glyphs". */
export const typeface: Plugin = {
  name: "typeface",
  setup(build) {
    build.onLoad({ filter: /\.woff2$/ }, async ({ path }) => ({
      contents: await trimmed(path),
      loader: "file",
    }));
    build.onResolve({ filter: /^glyphs$/ }, ({ path }) => ({ path, namespace: path }));
    build.onLoad({ filter: /^/, namespace: "glyphs" }, () => ({
      contents: `export default ${JSON.stringify(outlines())};`,
    }));
  },
};
