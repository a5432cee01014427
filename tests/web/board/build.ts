/** Bundles `alone.tsx` as the page is bundled, into the folder that is given. */

import { argv } from "node:process";
import { build } from "esbuild";
import { options } from "#web/tools/build.ts";

await build({ ...options, entryPoints: [`${import.meta.dirname}/alone.tsx`], outdir: argv[2] });
