/** Builds the page into `server/static/`. Deno runs it; `--watch` keeps building. */

import { copyFileSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { argv, chdir, exit } from "node:process";
import * as esbuild from "esbuild";
import { transform } from "lightningcss";
import { manualPage } from "./manual.ts";
import { typeface } from "./typeface.ts";

const OUT = "server/static";
export const PART = "part-";
const FLOOR = { safari: [15, 4], chrome: [94, 0], firefox: [102, 0] };
export const LANGUAGES = ["de", "en"];
const NOT_FOR_GUESTS = /(terminal|alert|computer)\./;
/** The parts of a game's words that are fetched when its rules are opened. */
const ON_REQUEST = ["rules", "options"];

/** The part of anybody's words that is fetched for Discover, or for a mission. */
const DISCOVER = "discover";

const PACKAGE = join(import.meta.dirname as string, "../..");

chdir(PACKAGE);

export const read = (file: string) => readFileSync(file, "utf8");
const gameOf = (file: string) => basename(dirname(dirname(file))).replaceAll("_", "-");
const manualIn = (language: string) => `../../docs/manual.${language}.md`;
const catalogues = (language: string) => ({
  shared: globSync(`locales/*.${language}.json`).filter((file) => !NOT_FOR_GUESTS.test(file)),
  games: globSync(`games/*/locales/*.${language}.json`).sort(),
});

/** By file: the shared sentences under "", and a game's under its name. The first is every page's. */
export function wordFiles(language: string) {
  const { shared, games } = catalogues(language);
  const files: Record<string, Record<string, object>> = {};
  for (const source of [...shared.sort(), ...games]) {
    const owner = shared.includes(source) ? "" : gameOf(source);
    const [part] = basename(source).split(".");
    const nameOf = (...parts: string[]) => ["words", ...parts, language, "json"].join(".");
    const ofRules = nameOf(owner, "rules");
    let name = nameOf();
    if (owner && part !== "about") name = ON_REQUEST.includes(part) ? ofRules : nameOf(owner);
    if (part === DISCOVER) name = nameOf(DISCOVER);
    files[name] ??= {};
    if (owner) files[ofRules] ??= {};
    files[name][owner] = { ...files[name][owner], ...JSON.parse(read(source)) };
  }
  return files;
}

function writeWords(language: string) {
  const files = wordFiles(language);
  const owners = JSON.parse(read(`locales/computer.${language}.json`));
  files[`computer.${language}.json`] = { "": { ...Object.values(files)[0][""], ...owners } };
  for (const [name, words] of Object.entries(files)) {
    writeFileSync(join(OUT, name), JSON.stringify(words));
  }
}

function lowered(css: Uint8Array) {
  const versions = Object.entries(FLOOR).map(([name, [a, b]]) => [name, (a << 16) | (b << 8)]);
  const targets = Object.fromEntries(versions);
  return transform({ filename: "main.css", code: css, minify: true, targets }).code;
}

/** In the page itself, because a browser asks for the icon again whenever the address changes. */
const icon = () => `data:image/svg+xml,${encodeURIComponent(read("web/screens/logo.svg"))}`;

export function html() {
  const boot = esbuild
    .transformSync(read("web/boot.js"), { minify: true, target: "es5" })
    .code.trim();
  return read("web/index.html")
    .replace("logo.svg", icon())
    .replace("boot.js", () => boot);
}

export function writeManual(folder: string) {
  for (const language of LANGUAGES) {
    const markdown = read(manualIn(language));
    const home = JSON.parse(read(`locales/page.${language}.json`))["page.home"];
    const page = manualPage({ markdown, language, home, icon: icon() });
    writeFileSync(join(folder, `manual.${language}.html`), page);
  }
  const styles = { entryPoints: ["web/manual.css"], outdir: folder, write: false } as const;
  const { outputFiles } = esbuild.buildSync({ ...options, ...styles, plugins: [] });
  // The typeface's files come with the page.
  writeBundles(outputFiles.filter(({ path }) => path.endsWith(".css")));
}

/** The page hands on other people's work: these are their names, each with its licence's file. */
export const fromNpm = (...more: string[]) =>
  ["preact", "@preact/signals", "@fontsource/lexend", ...more].map((name) => [
    name,
    `../../node_modules/${name}/LICENSE`,
  ]);

export const licences = (works: string[][]) =>
  works.map(([name, file]) => `# ${name}\n\n${read(file)}`).join("\n");

export function writeBundles(files: esbuild.OutputFile[]) {
  for (const { path, contents } of files) {
    if (!path.endsWith(".css")) writeFileSync(path, contents);
    // A part's styles are the page's over again.
    else if (!basename(path).startsWith(PART)) writeFileSync(path, lowered(contents));
  }
}

function writeMain(files: esbuild.OutputFile[]) {
  for (const earlier of globSync(join(OUT, `${PART}*`))) rmSync(earlier);
  mkdirSync(OUT, { recursive: true });
  writeBundles(files);
  writeFileSync(join(OUT, "licences.txt"), licences(fromNpm()));
  LANGUAGES.forEach(writeWords);
  writeManual(OUT);
  const page = html();
  // What all games share would otherwise be asked for only once `main.js` has come.
  const main = files.find(({ path }) => basename(path) === "main.js")?.text ?? "";
  const preloads = (main.match(new RegExp(`${PART}\\w+\\.js`, "g")) ?? [])
    .map((part) => `<link rel="modulepreload" href="${part}">`)
    .join("");
  writeFileSync(join(OUT, "index.html"), page.replace("</head>", `${preloads}$&`));
  const owners = page
    .replace("main.js", "computer.js")
    .replace("</head>", '<link rel="stylesheet" href="computer.css">$&')
    .replace("<body", '$& data-words="computer"');
  writeFileSync(join(OUT, "computer.html"), owners);
  for (const file of globSync("web/{manifest.webmanifest,icon-*.png}"))
    copyFileSync(file, join(OUT, basename(file)));
}

/** Provides the module "all-games": the parts that load later. So no shared file names a game. */
export const allGames: esbuild.Plugin = {
  name: "all-games",
  setup(build) {
    build.onResolve({ filter: /^all-games$/ }, ({ path }) => ({ path, namespace: path }));
    build.onResolve({ filter: /^board:/ }, ({ path }) => ({
      path: path.slice(6),
      namespace: "board",
    }));
    build.onLoad({ filter: /^/, namespace: "board" }, ({ path }) => {
      // With the whole page behind each board, all that they share becomes one part.
      const page = build.initialOptions.splitting ? 'import "./web/app.tsx";' : "";
      const contents = `${page} export { default } from ${JSON.stringify(`./${path}`)};`;
      return { contents, resolveDir: "." };
    });
    build.onLoad({ filter: /^/, namespace: "all-games" }, () => {
      const files = globSync("games/*/web/index.ts").sort();
      const covers = files.map((file, n) => {
        return `import c${n} from ${JSON.stringify(`./${dirname(file)}/cover.svg`)};`;
      });
      const entries = files.map((file, n) => {
        const board = JSON.stringify(`board:${file}`);
        return `"${gameOf(file)}": { cover: c${n}, load: () => import(${board}) }`;
      });
      const words = LANGUAGES.flatMap((language) => Object.values(catalogues(language)).flat());
      const manual = ["web/manual.css", ...LANGUAGES.map(manualIn)];
      return {
        contents: `${covers.join("")} export default { ${entries.join()} };
          export const loadPlain = () => import("board:web/plain/index.ts");
          export const loadOnRequest = () => import("board:web/screens/on-request.ts");
          export const loadDiscover = () => import("board:web/screens/discover/index.tsx");`,
        resolveDir: ".",
        watchFiles: ["web/index.html", "web/boot.js", ...words, ...manual],
      };
    });
  },
};

/**
 * Provides the module "discoveries": each game's `web/discover.ts`. It gets a copy of the game's art,
 * since what it shared with the board would be one more file in everybody's first load.
 */
const discoveries: esbuild.Plugin = {
  name: "discoveries",
  setup(build) {
    build.onResolve({ filter: /^discoveries$/ }, ({ path }) => ({ path, namespace: path }));
    build.onLoad({ filter: /^/, namespace: "discoveries" }, () => {
      const files = globSync("games/*/web/discover.ts").sort();
      const imports = files.map((file, n) => `import d${n} from ${JSON.stringify(`./${file}`)};`);
      const entries = files.map((file, n) => `"${gameOf(file)}": d${n}`);
      return { contents: `${imports.join("")} export default { ${entries} };`, resolveDir: "." };
    });
    for (const namespace of ["discoveries", "copy"]) {
      build.onResolve({ filter: /^\.\//, namespace }, ({ path, resolveDir }) => ({
        path: join(resolveDir, path),
        namespace: "copy",
      }));
    }
    build.onLoad({ filter: /^/, namespace: "copy" }, ({ path }) => {
      return { contents: read(path), loader: "ts", resolveDir: dirname(path), watchFiles: [path] };
    });
  },
};

/** Makes a script of each style sheet that a game or Discover imports. */
const gameStyles: esbuild.Plugin = {
  name: "game-styles",
  setup(build) {
    const filter = /[\\/](games[\\/]\w+[\\/]web|discover|plain)[\\/][\w-]+\.css$/;
    build.onLoad({ filter }, async ({ path }) => {
      const sheet = { entryPoints: [path], plugins: [], outdir: OUT, write: false };
      const { outputFiles } = await esbuild.build({ ...options, ...sheet });
      const css = new TextDecoder().decode(lowered(outputFiles[0].contents));
      const contents = `import { addStyles } from "./web/ui/rendering.tsx";
        addStyles(${JSON.stringify(css)});`;
      return { contents, resolveDir: PACKAGE, watchFiles: [path] };
    });
  },
};

export const options = {
  absWorkingDir: PACKAGE,
  bundle: true,
  format: "esm",
  minify: true,
  charset: "utf8",
  target: Object.entries(FLOOR).map(([name, version]) => name + version.join(".")),
  supported: { nesting: true }, // lowering styles is left to Lightning CSS
  loader: { ".svg": "dataurl", ".woff2": "file" },
  assetNames: "[name]",
  jsx: "automatic",
  jsxImportSource: "preact",
  plugins: [allGames, discoveries, gameStyles, typeface],
} satisfies esbuild.BuildOptions;

async function bundle(more: esbuild.BuildOptions, write: (files: esbuild.OutputFile[]) => void) {
  const writer: esbuild.Plugin = {
    name: "write",
    setup: (build) =>
      build.onEnd(({ errors, outputFiles = [] }) => {
        if (!errors.length) write(outputFiles);
      }),
  };
  const page = await esbuild.context({
    ...options,
    ...more,
    outdir: OUT,
    write: false,
    logLevel: "info",
    plugins: [...options.plugins, writer],
  });
  if (argv.includes("--watch")) await page.watch();
  else await page.rebuild().then(page.dispose, () => exit(1));
}

if (import.meta.main) {
  const inParts = { splitting: true, chunkNames: `${PART}[hash]` };
  await bundle({ entryPoints: ["web/main.tsx"], ...inParts }, writeMain);
  await bundle({ entryPoints: ["web/computer.tsx"] }, writeBundles);
}
