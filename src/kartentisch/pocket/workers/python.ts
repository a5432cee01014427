/**
 * Starts Python, with Kartentisch in it. A version's first start saves its memory once all is
 * imported, and later ones restore that, in half the time. It is too large to download.
 */

import "./without-gc.ts";
import { unzipSync } from "fflate";
import { loadPyodide, type PyodideConfig, version } from "pyodide";
import { cacheOf } from "../shared/messages.ts";

/** `tools/stage.ts` fills it in: Pyodide's list of packages, without the packages. */
declare const LOCKFILE: string;

/** Of Emscripten's module, which Pyodide's types leave out. */
interface Heap {
  HEAP8: Int8Array;
  growMemory(bytes: number): void;
  _sbrk(more: number): number;
}

const beside = (file: string) => new URL(file, import.meta.url).href;

const HOME = "/home/pyodide/";
const PYODIDE = beside(`../pyodide-${version}/`);
const CACHE = cacheOf(beside("."));
// What Python found out about the browser is part of it.
const MEMORY = beside(`memory?${encodeURIComponent(navigator.userAgent)}`);

// A saved memory has imported all of it.
const CODE = /\.(pyc|so)$/;
// Each compiled module has a tiny library, which is of no use after its import.
const ONLY_LEADS_TO_THE_ENGINE = /^kartentisch\/.*\//;

const emscripten = import(`${PYODIDE}pyodide.asm.mjs`);
const files = fetch(beside("engine.zip"))
  .then((response) => response.arrayBuffer())
  .then((archive) => Object.entries(unzipSync(new Uint8Array(archive))));

export async function importPython(module: string) {
  try {
    const saved = await caches.match(MEMORY, { cacheName: CACHE });
    const pyodide = await (saved ? start(restoring(saved)) : firstStart());
    return pyodide.pyimport(module);
  } catch (error) {
    await replaceMemory(); // in case that is to blame
    throw error;
  }
}

/** Pyodide would read all of it before it began to link its WebAssembly. This does both at once. */
function restoring(saved: Response): PyodideConfig {
  const memory = new Uint8Array(Number(saved.headers.get("Content-Length")));
  let filled = 0;
  function write(chunk: Uint8Array) {
    memory.set(chunk, filled);
    filled += chunk.length;
  }
  const reading = saved.body?.pipeTo(new WritableStream({ write }));
  return {
    _loadSnapshot: memory,
    createPyodideModule: async (settings) =>
      (await Promise.all([withCompiledModules(settings), reading]))[0],
  };
}

async function firstStart() {
  const pyodide = await start({ _makeSnapshot: true });
  pyodide.runPython("import kartentisch.pocket.browser, kartentisch.pocket.thinker");
  const whole = pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>;
  const { HEAP8, _sbrk } = (pyodide as unknown as { _module: Heap })._module;
  const memory = whole.subarray(0, whole.length - HEAP8.length + _sbrk(0)); // the rest is unused
  const response = new Response(memory, { headers: { "Content-Length": `${memory.length}` } });
  replaceMemory(response).catch(() => {}); // full storage only slows the next start
  return pyodide;
}

async function replaceMemory(memory?: Response) {
  if (!(await caches.has(CACHE))) return; // no service worker would ever clear it away
  const cache = await caches.open(CACHE);
  await cache.delete(MEMORY, { ignoreSearch: true });
  if (memory) await cache.put(MEMORY, memory);
}

async function start(settings: PyodideConfig) {
  const pyodide = await failingLoudly(() =>
    loadPyodide({
      indexURL: PYODIDE,
      stdLibURL: beside("stdlib.zip"),
      lockFileContents: LOCKFILE,
      createPyodideModule: withCompiledModules,
      ...settings,
    }),
  );
  // Python's own unpacking is many times slower.
  for (const [name, content] of await files) {
    if (settings._loadSnapshot && CODE.test(name)) continue;
    pyodide.FS.mkdirTree(HOME + name.replace(/[^/]*$/, ""));
    pyodide.FS.writeFile(HOME + name, content);
  }
  return pyodide;
}

/** Linked before Python runs, they lie where a saved memory expects them. */
const withCompiledModules: Required<PyodideConfig>["createPyodideModule"] = async (settings) => {
  const { default: create } = await emscripten;
  const addresses = new Map(
    (await files)
      .filter(([name]) => name.endsWith(".so") && !ONLY_LEADS_TO_THE_ENGINE.test(name))
      .map(([name, content]) => [HOME + name, URL.createObjectURL(new Blob([content]))]),
  );
  const dynamicLibraries = [...addresses.keys()];
  const locateFile = (path: string) => addresses.get(path) ?? PYODIDE + path;
  const module = await create(Object.assign(settings, { dynamicLibraries, locateFile }));
  // Pyodide asks for room for a saved memory, but gets only what a new one begins with.
  const { INITIAL_MEMORY = 0 } = settings;
  const heap = module as unknown as Heap;
  if (INITIAL_MEMORY > heap.HEAP8.length) heap.growMemory(INITIAL_MEMORY);
  return module;
};

/** Pyodide waits for ever if the browser has refused its WebAssembly. */
function failingLoudly<T>(load: () => Promise<T>) {
  return new Promise<T>((resolve, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => {
      const instantiating = instantiateStreaming(...given);
      instantiating.catch(reject);
      return instantiating;
    };
    load().then(resolve, reject);
  });
}
