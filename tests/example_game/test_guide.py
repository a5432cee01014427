"""Follows docs/built-in-games.md, in a copy of the checkout, with the game in `higher/`."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/built-in-games.md").read_text(encoding="utf-8")
NEEDED = [
    "src",
    "tests",
    "benchmarks",
    "docs",
    "examples",
    "pyproject.toml",
    "package.json",
    "deno.lock",
    "tsconfig.json",
]


def copy_of_the_checkout(folder):
    for name in NEEDED:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    shutil.copytree(ROOT / "node_modules", folder / "node_modules", symlinks=True)
    return folder


@pytest.mark.usefixtures("browser")
def test_the_guide_s_steps_add_a_game_that_passes_the_shared_tests(tmp_path):
    checkout = copy_of_the_checkout(tmp_path)
    games = checkout / "src/kartentisch/games"
    shutil.copytree(Path(__file__).with_name("higher"), games / "higher")
    registry = (games / "registry.py").read_text(encoding="utf-8")
    (games / "registry.py").write_text(registry.replace("FOLDERS = (", 'FOLDERS = ("higher", '))
    programs = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    environment = os.environ | {"PYTHONPATH": str(checkout / "src"), "PATH": programs}

    def run(command):
        done = subprocess.run(command, cwd=checkout, env=environment, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()
        return done.stdout.decode()

    (commands,) = re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
    shared = run(["bash", "-ec", commands])
    assert int(re.search(r"(\d+) passed", shared)[1]) > 50
    run([sys.executable, "-m", "pytest", "-q", "tests/example_game/own_tests.py"])
