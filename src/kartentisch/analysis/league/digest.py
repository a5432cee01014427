"""Telling whether a bot, or a game's rules, are still what they were in an earlier run."""

import inspect
import io
import pickle
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any


def digest_of(thing: object) -> str:
    """It follows the data in `thing`, and the files that define its classes and functions."""
    pickled = io.BytesIO()
    try:
        _Describer(pickled).dump(thing)
    except (pickle.PicklingError, TypeError, RecursionError):  # as for a lock or an open file
        return digest_of(type(thing))
    return blake2b(pickled.getvalue(), digest_size=8).hexdigest()


def file_of(code: Any) -> Path | None:
    """Of a class or a function, or else of an object's class."""
    with suppress(TypeError, OSError):
        is_code = isinstance(code, type | FunctionType)
        file = Path(inspect.getsourcefile(code if is_code else type(code)) or "")
        return file.resolve() if file.is_file() else None
    return None


class _Describer(pickle.Pickler):
    """Writes what code is, where a pickle would have only its name. Nothing reads it back."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._seen: set[int] = set()

    def persistent_id(self, it: Any) -> object:
        if isinstance(it, ModuleType):
            return it.__name__
        if isinstance(it, set | frozenset):  # whose order differs from run to run
            return sorted(map(repr, it))
        if isinstance(it, CodeType):
            return it.co_code, it.co_consts, it.co_names
        if not isinstance(it, type | FunctionType):
            return None
        if id(it) in self._seen:
            return it.__qualname__
        self._seen.add(id(it))
        file = file_of(it)
        # A notebook's code has no file.
        parts: list[object] = []
        parts += [] if file else [one for one in vars(it).values() if isinstance(one, FunctionType)]
        if isinstance(it, FunctionType):
            parts += [it.__defaults__, *(cell.cell_contents for cell in it.__closure__ or ())]
            parts += [] if file else [it.__code__]
        return it.__qualname__, file and file.read_bytes(), parts
