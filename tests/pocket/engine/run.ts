/** Runs pytest in Pyodide, for `scripts/test-pocket-engine`: run.ts LIBRARIES ARGUMENTS. */

import { dirname } from "node:path";
import { argv, cwd, exit } from "node:process";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [LIBRARIES, ...ARGUMENTS] = argv.slice(2);

const pyodide = await loadPyodide({
  indexURL: dirname(fileURLToPath(import.meta.resolve("pyodide/package.json"))),
  env: { PYTHONPYCACHEPREFIX: "/tmp/bytecode" },
});
pyodide.mountNodeFS("/libraries", LIBRARIES);
pyodide.mountNodeFS("/checkout", cwd());
pyodide.FS.chdir("/checkout");
pyodide.pyimport("site").addsitedir("/libraries");
const plugins = ["-p", "tests.pocket.engine.plugin", "-p", "no:cacheprovider"];
exit(Number(pyodide.pyimport("pytest").main(pyodide.toPy(["--quiet", ...plugins, ...ARGUMENTS]))));
