"""Builds the page, and compiles the engine with mypyc. Everything else is in pyproject.toml.

The pocket edition's `compiling.py` imports this, to compile the same modules for browsers.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src/kartentisch")

# A source archive has the finished page, so installing one needs neither Deno nor npm's registry.
HAS_PAGE = Path("PKG-INFO").exists()

# The rest stays interpreted: mypyc breaks msgspec's structs, and users subclass the errors.
CORE = ["bare", "features", "game", "journal", "move", "piles", "rng", "scoring", "shuffling"]
CORE += ["state"]
ADAPTERS = ["_episode", "_episodes", "_layout"]
BOTS = ["learned", "policy", "rollouts"]
NOT_IN_A_GAME = ["__init__", "lesson", "refusals", "screen", "spec", "view", "closeness"]
# These would only make it larger.
NOT_IN_A_GAME += ["coach", "hints", "journey", "puzzles", "stickers", "win_rates"]


def build_page() -> None:
    from deno import find_deno_bin

    # pip puts a build's programs on the PATH, where Deno's package does not look for itself.
    deno = shutil.which("deno") or find_deno_bin()
    # Like pip, trust the system's certificates, or a company's proxy would stop the download.
    environment = {"DENO_TLS_CA_STORE": "system,mozilla", "NO_COLOR": "1", **os.environ}
    steps = {
        "fetch the page's libraries from the npm registry": ["install", "--prod", "--frozen"],
        "build the page": ["run", "--allow-all", str(SOURCE / "web/tools/build.ts")],
    }
    for what, arguments in steps.items():
        command = [deno, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        if done.returncode:
            sys.exit(f"Kartentisch could not {what}:\n{done.stderr}")


class BuildWithPage(build_py):
    def run(self) -> None:
        if not HAS_PAGE:
            build_page()
        # setuptools would ship whatever an earlier build has left, removed modules included.
        compiled = {extension.name for extension in self.distribution.ext_modules or []}
        for left in Path(self.build_lib).glob("kartentisch/**/*.*"):
            module = ".".join(
                [*left.relative_to(self.build_lib).parts[:-1], left.name.split(".")[0]]
            )
            if left.suffix not in (".so", ".pyd") or module not in compiled:
                left.unlink()
        super().run()


class ArchiveWithPage(sdist):
    def run(self) -> None:
        if not HAS_PAGE:
            build_page()
        super().run()


class WholeOrNothing(build_ext):
    """The compiled modules need each other. If one fails, the install is interpreted."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            self.warn(f"Kartentisch will run interpreted, since it could not be compiled: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def compiled_files() -> list[Path]:
    files = [SOURCE / "core" / f"{name}.py" for name in CORE]
    files += [SOURCE / "bots" / f"{name}.py" for name in BOTS]
    files += [SOURCE / "tabletop/state.py"]
    files += [SOURCE / "adapters" / f"{name}.py" for name in ADAPTERS]
    in_games = sorted(SOURCE.glob("games/*/**/*.py"))
    return files + [file for file in in_games if file.stem not in NOT_IN_A_GAME]


def translated(files: list[Path], opt_level: str, folder: Path = Path("build")) -> list[Extension]:
    """Into C: one library with all the code, and for each module a small one that leads there."""
    from mypyc.build import mypycify

    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify(
        [*flags, *map(str, files)],
        opt_level=opt_level,
        debug_level="0",
        group_name="kartentisch.engine",
        target_dir=str(folder),
    )


def extensions() -> list[Extension]:
    # An editable install stays interpreted, so that no stale binary hides an edit.
    building_wheel = "bdist_wheel" in sys.argv
    if not building_wheel or os.environ.get("KARTENTISCH_INTERPRETED"):
        return []
    compiled = translated(compiled_files(), opt_level="3")
    for extension in compiled:
        if sys.platform == "linux":
            # Lets the compiler inline one function into another.
            extension.extra_compile_args.append("-fno-semantic-interposition")
            # The rest keeps the install small. Each module has a library of its own.
            extension.extra_compile_args.append("-fno-asynchronous-unwind-tables")
            extension.extra_link_args += ["-s", "-Wl,-z,noseparate-code"]
    return compiled


if __name__ == "__main__":
    setup(
        ext_modules=extensions(),
        setup_requires=[] if HAS_PAGE else ["deno>=2.9,<3"],
        cmdclass={"build_ext": WholeOrNothing, "build_py": BuildWithPage, "sdist": ArchiveWithPage},
    )
