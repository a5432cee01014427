"""`kartentisch league`."""

import json as jsonlib
import sys
from pathlib import Path

from kartentisch.analysis.league import running
from kartentisch.cli.errors import UserError, users_errors
from kartentisch.cli.options import (
    Cluster,
    GameName,
    OptionList,
    Switch,
    Workers,
    game_named,
    options_from,
)
from kartentisch.cli.plots import drawer
from kartentisch.cli.progress import progress_bar


def league(
    game: GameName,
    /,
    *,
    bots: str,
    deals: int | None = None,
    players: int | None = None,
    anchors: str | None = None,
    margin: float = 0.03,
    folder: Path | None = None,
    seed: int | None = None,
    option: OptionList = None,
    think: float | None = None,
    patience: float = 10,
    workers: Workers = None,
    cluster: Cluster = None,
    json: Switch = False,
    plot: Path | None = None,
) -> None:
    """Rate bots against each other and the rungs. Of two, test whether the first is better.

    After an interruption, the same command goes on.

    Parameters
    ----------
    bots
        Levels, `module:name` or `path/to/file.py:name`, with commas between.
    deals
        Each pair plays each one twice. By default 100, and for a test 20,000 at most.
    players
        By default two. With more, the two bots of a pair take every second seat.
    anchors
        The rungs to rate against, with commas between. By default 1,4,8, and for two bots none.
    margin
        The lead that a test is to find: with 0.03 it tells 53% of the wins from 50%.
    folder
        For results and records. By default one in `league`, and another once a bot's file changes.
    seed
        Chooses the deals. By default it follows from the bots and the options.
    think
        Seconds for each decision. By default bots do a fixed amount of work.
    patience
        A bot that takes more seconds over a decision loses the game.
    json
        Print JSON.
    plot
        Also draw the ratings into this file: .png, .svg, .pdf or .jpg. It replaces only a plot.
    """
    spec = game_named(game)
    keywords = options_from(spec, option)
    keywords.update(players=players, anchors=_numbers(anchors), margin=margin, folder=folder)
    keywords.update(seed=seed, think=think, patience=patience, workers=workers, cluster=cluster)
    draw = None if plot is None else drawer(plot)
    done = 0

    def progress(so_far: int, planned: int) -> None:
        nonlocal done
        show(done := so_far, planned)

    try:
        with users_errors(ValueError, OSError), progress_bar(spec.title) as show:
            result = running.league(spec.name, bots, deals, progress=progress, **keywords)
    except KeyboardInterrupt:
        advice = "The same command goes on, and with that many --deals it shows their result."
        print(f"Interrupted after {done} deals. {advice}", file=sys.stderr)
        raise
    for forfeits in result.forfeits.values():
        print(forfeits.traceback, end="", file=sys.stderr)
    print(jsonlib.dumps(result.to_json()) if json else result)
    if draw is not None:
        draw(result)


def _numbers(text: str | None) -> list[int] | None:
    if text is None:
        return None
    try:
        return [int(it.removeprefix("rung")) for it in text.lower().replace(",", " ").split()]
    except ValueError:
        raise UserError(f"--anchors takes rungs from 1 to 8, such as 1,4,8, not {text}") from None
