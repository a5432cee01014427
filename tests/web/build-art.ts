/** Bundles `art.tsx` as the page is bundled, to standard output. */

import { stdout } from "node:process";
import { build } from "esbuild";
import { options } from "#web/tools/build.ts";

const entryPoints = [`${import.meta.dirname}/art.tsx`];
const { outputFiles } = await build({ ...options, entryPoints, write: false });
stdout.write(outputFiles[0].contents);
