"""Packs the site's Python. `stage.ts` runs it inside Pyodide, whose bytecode it needs.

Compiling at each start would take several times as long as all the rest.
"""

import importlib
import importlib.util
import marshal
import sys
import types
import zipfile
from collections.abc import Iterator
from pathlib import Path

_LIBRARIES, _OUT = Path("/libraries"), Path("/out")
_PACKAGE = _LIBRARIES / "kartentisch"
_ENTRIES = ("kartentisch.pocket.browser", "kartentisch.pocket.thinker")
_UNICODE = [f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_be", "_le")]
_IMPORTED_LATER = [
    f"encodings.{name}" for name in ("ascii", "cp1252", "latin_1", "utf_8_sig", *_UNICODE)
]
# Slow to import, and of use only with threads: the library's front, and what Starlette imports.
_LEFT_EMPTY = ("kartentisch", "anyio", "anyio.abc", "anyio.to_thread")
# Compiled modules too, since one that another imports has a `__file__` that does not exist.
_DATA = ("locales/*.json", "games/**/*.json", "games/**/*.xz", "**/*.so")
_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)  # PEP 552


def pack(version: str) -> None:
    sys.path.insert(0, str(_LIBRARIES))
    sys.modules.update({name: types.ModuleType(name) for name in _LEFT_EMPTY})
    sys.modules["kartentisch"].__path__ = [str(_PACKAGE)]
    for name in (*_ENTRIES, *_IMPORTED_LATER):
        importlib.import_module(name)
    loaded = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    _write_zip(_OUT / "stdlib.zip", _standard_library(loaded))
    _write_zip(_OUT / "engine.zip", _engine(set(map(Path, loaded))))
    _write_answers(_OUT / "api", version)


def _standard_library(loaded: set[str]) -> Iterator[tuple[str, bytes]]:
    """What a start needs, compiled. And as source what it may import later, in a rare case."""
    path = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(path) as archive:
        for name in (name for name in archive.namelist() if not name.endswith("/")):
            package = name.rpartition("/")[0].replace("/", ".")
            if f"{path}/{name}" in loaded:
                yield _compiled(name, archive.read(name), optimize=2)
            elif not package or (package in sys.modules and package != "encodings"):
                yield name, archive.read(name)


def _engine(loaded: set[Path]) -> Iterator[tuple[str, bytes]]:
    for name in _LEFT_EMPTY:
        yield _compiled(f"{name.replace('.', '/')}/__init__.py", b"")
    data = {file for kind in _DATA for file in _PACKAGE.glob(kind)}
    for file in sorted(file for file in loaded | data if file.is_relative_to(_LIBRARIES)):
        name = file.relative_to(_LIBRARIES).as_posix()
        if file.suffix == ".py":
            yield _compiled(name, file.read_bytes())
        elif file.exists():
            yield name, file.read_bytes()


def _compiled(name: str, source: bytes, optimize: int = 0) -> tuple[str, bytes]:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return f"{name}c", importlib.util.MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code)


def _write_zip(path: Path, files: Iterator[tuple[str, bytes]]) -> None:
    """Not compressed, for a quick start, and with no dates, so that a build repeats."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content)


def _write_answers(folder: Path, version: str) -> None:
    """Of the routes that never change, so that the start page need not wait for Python."""
    from kartentisch.protocol.encoding import encode
    from kartentisch.server import offers

    info = offers.info(version)
    answers = {f"games/{game.name}/moves": offers.moves(game.name) for game in info.games}
    for route, answer in {"info": encode(info), **answers}.items():
        (folder / route).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{route}.json").write_bytes(answer)
