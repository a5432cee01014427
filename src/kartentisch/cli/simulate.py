"""`kartentisch simulate`."""

import json as jsonlib
from pathlib import Path

from kartentisch.analysis import tournament
from kartentisch.analysis.results import Tournament
from kartentisch.cli.errors import users_errors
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
from kartentisch.core.game import MOVE_LIMIT


def simulate(
    game: GameName,
    /,
    *,
    bots: str = "medium,easy",
    players: int | None = None,
    games: int = 200,
    seed: int | None = None,
    option: OptionList = None,
    think: float | None = None,
    workers: Workers = None,
    cluster: Cluster = None,
    move_limit: int = MOVE_LIMIT,
    json: Switch = False,
    plot: Path | None = None,
) -> None:
    """Play a tournament of bots, on all cores. Ctrl-C prints what it has so far.

    Parameters
    ----------
    bots
        Levels (random, easy, medium, hard, yardstick, rung1 to rung8) or `module:name`, with
        commas between.
        The last one fills the remaining seats. In a cooperative game each is a team of its own.
    players
        By default one for each bot; two in a cooperative game.
    games
        How many games each bot plays.
    seed
        Repeats a tournament, on any number of workers. By default a new one, which is printed.
    think
        Seconds for each decision. By default bots do a fixed amount of work.
    move_limit
        A game that reaches this many moves counts as unfinished.
    json
        Print JSON, with a row for each game.
    plot
        Also draw the result into this file: .png, .svg, .pdf or .jpg. It replaces only a plot.
    """
    spec = game_named(game)
    options = options_from(spec, option)
    draw = None if plot is None else drawer(plot)

    def report(result: Tournament) -> None:
        print(jsonlib.dumps(result.to_json()) if json else result)
        if draw is not None:
            draw(result)

    try:
        with users_errors(ValueError), progress_bar(spec.title) as progress:
            result = tournament.simulate(
                spec.name,
                bots,
                games,
                players=players,
                seed=seed,
                workers=workers,
                think=think,
                move_limit=move_limit,
                cluster=cluster,
                progress=progress,
                **options,
            )
    except tournament.Interrupted as interruption:
        report(interruption.tournament)
        raise
    report(result)
