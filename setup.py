"""Compiles the engine with mypyc when a wheel is built. Everything else is in pyproject.toml."""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup

SOURCE = Path("src/kartentisch")

# The rest stays interpreted: mypyc breaks msgspec's structs, and users subclass the errors.
CORE = ["dice", "game", "journal", "mind", "move", "numbers", "piles", "shuffling", "state"]
NOT_IN_A_GAME = ["__init__", "lesson", "refusals", "screen", "spec", "view", "closeness", "sweeps"]


def extensions() -> list[Extension]:
    # An editable install stays interpreted, so that no stale binary hides an edit.
    building_wheel = "bdist_wheel" in sys.argv
    if not building_wheel or os.environ.get("KARTENTISCH_INTERPRETED"):
        return []
    from mypyc.build import mypycify

    files = [SOURCE / "core" / f"{name}.py" for name in CORE]
    files += [
        file for file in sorted(SOURCE.glob("games/*/*.py")) if file.stem not in NOT_IN_A_GAME
    ]
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    compiled: list[Extension] = mypycify(
        [*flags, *map(str, files)], opt_level="3", debug_level="0", group_name="kartentisch.engine"
    )
    for extension in compiled:
        extension.optional = True  # without a C compiler the install succeeds, interpreted
        if sys.platform == "linux":  # lets the compiler inline one function into another
            extension.extra_compile_args.append("-fno-semantic-interposition")
    return compiled


setup(ext_modules=extensions())
