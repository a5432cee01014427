"""The entry point. Commands load when called, so that each pays only for its own imports."""

import io
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from importlib.metadata import version

from cyclopts import App, CycloptsError

from kartentisch.analysis.entrants import BotFailed
from kartentisch.analysis.extras import MissingExtra
from kartentisch.cli.errors import UserError
from kartentisch.cli.records import after_failure

_COMMANDS = {
    "serve": "Open the table for browsers. Plain `kartentisch` does this too.",
    "owner": "Print the link to the owner's page of the running server.",
    "play": "Play against bots in the terminal.",
    "replay": "Check a record and narrate it.",
    "review": "Grade the decisions of a finished game.",
    "simulate": "Play a tournament of bots.",
    "rate": "Place a bot among the eight rungs.",
    "league": "Rate bots against each other, or test whether one is better.",
    "dataset": "Write games' decisions as arrays to learn from.",
    "join": "Seat a bot at a table.",
    "backup": "Copy the database, even while it is in use.",
    "restore": "Put a backup in the database's place.",
}
_OWN_FLAGS = ("--help", "-h", "--version")
_BAD_USAGE, _INTERRUPTED, _BROKEN_PIPE = 2, 130, 141


def main(arguments: list[str] | None = None, *, from_desktop: bool = False) -> None:
    app = App(
        name="kartentisch",
        help="A card table for families, and an engine for game AI.",
        version=lambda: version("kartentisch"),
    )
    for place, (name, summary) in enumerate(_COMMANDS.items()):
        app.command(f"kartentisch.cli.{name}:{name}", name=name, help=summary, sort_key=place)
    words = sys.argv[1:] if arguments is None else arguments
    if not words or (words[0].startswith("-") and words[0] not in _OWN_FLAGS):
        words = ["serve", *words]
    reporting = _reporting(words[0], from_desktop)
    _accept_any_text()
    try:
        try:
            with reporting:
                command, given, _ = app.parse_args(words, exit_on_error=False, print_error=True)
                command(*given.args, **given.kwargs)
        finally:
            sys.stdout.flush()
    except CycloptsError:
        sys.exit(_BAD_USAGE)
    except BotFailed as failure:
        sys.exit(f"{failure.traceback}kartentisch: {failure}{after_failure(failure)}")
    except (UserError, MissingExtra) as error:
        sys.exit(f"kartentisch: {error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        sys.exit(_BROKEN_PIPE)


def _reporting(command: str, from_desktop: bool) -> AbstractContextManager[None]:
    """Nobody reads what a server prints if it was started by a double click, or by `pythonw`."""
    is_unread = not sys.stderr or (from_desktop and not sys.stderr.isatty())
    if command != "serve" or not is_unread:
        return nullcontext()
    from kartentisch.cli.windowless import windowless

    return windowless()


def _accept_any_text() -> None:
    """Names come in any script. A file or a pipe gets UTF-8, and a console what it can show.

    With no console, Windows gives a program no streams at all.
    """
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        stream = getattr(sys, name) or open(os.devnull, mode)  # noqa: PTH123, SIM115
        setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")
