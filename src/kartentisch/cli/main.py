"""The entry point. Commands load when called, so that each pays only for its own imports."""

import sys
from importlib.metadata import version

from cyclopts import App

from kartentisch.cli.errors import UserError

_OWN_FLAGS = ("--help", "-h", "--version")


def main() -> None:
    app = App(name="kartentisch", version=lambda: version("kartentisch"))
    for name in ("serve", "backup"):
        app.command(f"kartentisch.cli.{name}:{name}", name=name)
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in _OWN_FLAGS):
        words = ["serve", *words]
    try:
        app(words)
    except UserError as error:
        sys.exit(f"kartentisch: {error}")
