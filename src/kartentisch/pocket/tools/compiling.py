"""Compiles the engine to WebAssembly: compiling.py FOLDER, into which it installs the package.

`scripts/pocket-engine` runs it in the checkout, with Emscripten and a Python of Pyodide's version.
That Python's headers, with Pyodide's configuration, stand in for Pyodide's own, which npm lacks.
"""

import hashlib
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from filelock import FileLock

_SOURCE, _CACHE = Path("src/kartentisch"), Path("build/pocket-engine")
_PYODIDE = Path("node_modules/pyodide")
_TRASHCAN = Path(__file__).with_name("trashcan.h")
_ROOMS = ("core", "bots", "games")  # all that a search runs through
_OPTIMISATION = "1"  # quicker to compile than 2, and fast enough
# What `emcc -sSIDE_MODULE=2` tells the linker.
_SIDE_MODULE = ["-shared", "--experimental-pic", "--import-memory", "--no-export-dynamic"]
_SIDE_MODULE += ["--unresolved-symbols=import-dynamic", "--strip-all", "--export=__wasm_call_ctors"]
_SIDE_MODULE += ["--export-if-defined=__wasm_apply_data_relocs"]


def compiled() -> Path:
    """The folder with the compiled modules. Whoever asks meanwhile waits for the same work."""
    folder = _CACHE / _digest()
    with FileLock(f"{_CACHE}.lock"):
        if not folder.exists():
            print("Compiling the engine for browsers", file=sys.stderr)
            shutil.rmtree(_CACHE, ignore_errors=True)
            _CACHE.mkdir()
            with tempfile.TemporaryDirectory(dir=_CACHE) as work:
                _compile(Path(work)).rename(folder)
    return folder


def install(engine: Path, folder: Path) -> None:
    """Python prefers a compiled module to the source beside it."""
    unused = shutil.ignore_patterns("__pycache__", "web", "static")
    shutil.copytree(_SOURCE, folder / _SOURCE.name, ignore=unused)
    shutil.copytree(engine, folder, dirs_exist_ok=True)


def _digest() -> str:
    files = [Path("setup.py"), Path(__file__), _TRASHCAN]
    files += [_PYODIDE / "package.json", Path(sys.prefix, "ready")]  # the tools' versions
    files += sorted(file for room in _ROOMS for file in (_SOURCE / room).rglob("*.py"))
    return hashlib.sha256(repr([(it.name, it.read_bytes()) for it in files]).encode()).hexdigest()


def _compile(work: Path) -> Path:
    config = _pyodides_config()
    # mypyc reads these when it is imported, and has no option for them.
    sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = config["SIZEOF_SIZE_T"]
    EXTENSION_SUFFIXES.insert(0, config["EXT_SUFFIX"])
    setup = runpy.run_path("setup.py")
    files = [it for it in setup["compiled_files"]() if it.relative_to(_SOURCE).parts[0] in _ROOMS]
    extensions = setup["translated"](files, _OPTIMISATION, work / "c")
    flags = shlex.split(subprocess.check_output(["emcc", "-fPIC", "--cflags"], text=True))
    flags += ["-DNDEBUG", "-fno-strict-overflow", f"-I{_headers(config, work / 'include')}"]
    build = partial(_build, flags, work / "out", config["EXT_SUFFIX"])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, extensions))
    return work / "out"


def _pyodides_config() -> dict[str, Any]:
    with zipfile.ZipFile(_PYODIDE / "python_stdlib.zip") as library:
        (name,) = (name for name in library.namelist() if name.startswith("_sysconfigdata"))
        module: dict[str, Any] = {}
        exec(library.read(name), module)
    return dict(module["build_time_vars"])


def _headers(config: dict[str, Any], folder: Path) -> Path:
    def as_in_pyodide(line: re.Match[str]) -> str:
        name, value = line[1], config.get(line[1])
        if value is None:
            return line[0]
        return f"#define {name} {value}" if value else ""  # sysconfig has 0 for what is undefined

    shutil.copytree(sysconfig.get_path("include"), folder)
    header = folder / "pyconfig.h"
    macro = r"(?m)^(?:#define|/\* #undef) (\w+) .*$"
    header.write_text(re.sub(macro, as_in_pyodide, header.read_text()))
    with (folder / "Python.h").open("a") as main_header:
        main_header.write(f"#ifndef TRASH_DEEPEST\n{_TRASHCAN.read_text()}#endif\n")
    return folder


def _build(flags: list[str], out: Path, suffix: str, extension: Any) -> None:
    """Without `emcc`, whose two starts for each module would double the time."""
    (source,) = extension.sources
    code, library = f"{source}.o", out / (extension.name.replace(".", "/") + suffix)
    library.parent.mkdir(parents=True, exist_ok=True)
    own = [*extension.extra_compile_args, *(f"-I{folder}" for folder in extension.include_dirs)]
    subprocess.run(["clang", "-c", *flags, *own, source, "-o", code], check=True)
    entry = f"--export=PyInit_{extension.name.rpartition('.')[2]}"
    subprocess.run(["wasm-ld", *_SIDE_MODULE, entry, code, "-o", library], check=True)


if __name__ == "__main__":
    install(compiled(), Path(sys.argv[1]))
