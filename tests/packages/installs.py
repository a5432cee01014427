"""Packages as pip leaves them, in a folder for the `PYTHONPATH`."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples/crazy-eights"


def install(site, package, games, source=""):
    info = site / f"{package}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    points = "".join(f"{name} = {value}\n" for name, value in games.items())
    (info / "entry_points.txt").write_text(f"[kartentisch.games]\n{points}")
    if source:
        (site / f"{package}.py").write_text(source, encoding="utf-8")


def install_the_example(site):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    install(site, "example", project["entry-points"]["kartentisch.games"])
    shutil.copytree(EXAMPLE / "crazy_eights", site / "crazy_eights")
    return site


def environment_with(site):
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))}


def python(site, *arguments, typed=""):
    how = {"env": os.environ | environment_with(site), "cwd": site, "encoding": "utf-8"}
    return subprocess.run([sys.executable, *arguments], capture_output=True, input=typed, **how)
