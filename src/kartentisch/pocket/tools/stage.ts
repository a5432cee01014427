/** Builds the site's files into a folder, for `publish.ts`: stage.ts LIBRARIES FOLDER. */

import { copyFileSync, globSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { argv } from "node:process";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { loadPyodide, version } from "pyodide";
import {
  fromNpm,
  html,
  LANGUAGES,
  licences,
  options,
  PART,
  read,
  wordFiles,
  writeBundles,
  writeManual,
} from "../../web/tools/build.ts";

const [LIBRARIES, OUT] = argv.slice(2);
const APP = join(OUT, "app");
const PYODIDE = dirname(fileURLToPath(import.meta.resolve("pyodide/package.json")));

const TOO_OLD =
  "This browser is too old for this edition of Kartentisch. It needs Safari 16.4, Chrome 112 or " +
  'Firefox 114. <span lang="de">Dieser Browser ist zu alt für diese Ausgabe von Kartentisch. Sie ' +
  "braucht Safari 16.4, Chrome 112 oder Firefox 114.</span>";

const json = (file: string) => JSON.parse(read(file));

async function packPython() {
  const pyodide = await loadPyodide({ indexURL: PYODIDE, env: { PYTHONDONTWRITEBYTECODE: "1" } });
  const mounts = { "/libraries": LIBRARIES, "/out": APP };
  for (const [inside, outside] of Object.entries(mounts)) pyodide.mountNodeFS(inside, outside);
  const release = read("../../pyproject.toml").match(/^version = (".*")/m)?.[1];
  pyodide.runPython(`${read("pocket/tools/packing.py")}\npack(${release})`);
}

async function bundle() {
  const { info } = json(join(PYODIDE, "pyodide-lock.json"));
  const usual = { ...options, outdir: OUT, write: false } as const;
  const page = await esbuild.build({
    ...usual,
    entryPoints: { "app/main": "pocket/page/main.tsx" },
    splitting: true,
    chunkNames: `app/${PART}[hash]`,
  });
  const workers = await esbuild.build({
    ...usual,
    entryPoints: {
      "app/worker": "pocket/workers/worker.ts",
      "app/thinker": "pocket/workers/thinker.ts",
      sw: "pocket/workers/sw.ts",
    },
    define: { LOCKFILE: JSON.stringify(JSON.stringify({ info, packages: {} })) },
    external: ["node:*", "ws"], // which Pyodide imports only outside a browser
  });
  writeBundles([...page.outputFiles, ...workers.outputFiles]);
}

function writeWords(language: string) {
  const files = Object.entries(wordFiles(language));
  Object.assign(files[0][1][""], ...globSync(`pocket/locales/*.${language}.json`).map(json));
  for (const [name, words] of files) writeFileSync(join(APP, name), JSON.stringify(words));
}

function writePage() {
  const page = html()
    .replace(/"main\./g, '"app/main.')
    .replace("<body", '$& data-words="app/words"')
    .replace('"healthz"', '"sw.js"')
    .replace(/(id="too-old".*?>).*(<\/p>)/, `$1${TOO_OLD}$2`);
  writeFileSync(join(OUT, "index.html"), page);
  const manifest = { ...json("web/manifest.webmanifest"), start_url: "./" };
  writeFileSync(join(OUT, "manifest.webmanifest"), JSON.stringify(manifest));
  for (const icon of globSync("web/icon-*.png")) copyFileSync(icon, join(OUT, basename(icon)));
}

function copyPyodide() {
  mkdirSync(join(OUT, `pyodide-${version}`));
  for (const file of ["pyodide.asm.mjs", "pyodide.asm.wasm"]) {
    copyFileSync(join(PYODIDE, file), join(OUT, `pyodide-${version}`, file));
  }
}

/** The site hands on other people's work. */
function writeLicences() {
  const files = [
    ["Kartentisch", "../../LICENSE"],
    ...fromNpm("idb", "fflate"),
    ...globSync("*.dist-info/**/LICENSE*", { cwd: LIBRARIES })
      .sort()
      .map((file) => [file.split(".dist-info")[0], join(LIBRARIES, file)]),
  ];
  const pyodide = `# Pyodide ${version}\n\nMozilla Public License 2.0, and for its Python the PSF License.
Its source and these licences are at https://github.com/pyodide/pyodide/tree/${version}\n`;
  writeFileSync(join(OUT, "licences.txt"), [licences(files), pyodide].join("\n"));
}

rmSync(OUT, { recursive: true, force: true });
mkdirSync(APP, { recursive: true });
await bundle();
await packPython();
LANGUAGES.forEach(writeWords);
writePage();
writeManual(OUT);
copyPyodide();
writeLicences();
await esbuild.stop();
