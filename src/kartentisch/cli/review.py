"""`kartentisch review`."""

import json as jsonlib

from rich.console import Console

from kartentisch import COMPILED
from kartentisch.analysis.entrants import checked_think
from kartentisch.analysis.review import Decision, Review
from kartentisch.analysis.review import review as grade
from kartentisch.cli.display import Display
from kartentisch.cli.errors import users_values
from kartentisch.cli.narration import Narrator
from kartentisch.cli.options import RecordFile, Switch
from kartentisch.cli.records import load
from kartentisch.cli.words import Language, Words

_INTERPRETED_THINK = 0.2  # the fixed amount of work would take seconds a decision


def review(
    file: RecordFile, /, *, think: float | None = None, lang: Language = None, json: Switch = False
) -> None:
    """Grade each decision of a finished game on what its player could know then.

    Parameters
    ----------
    think
        Seconds for each decision. By default a fixed amount of work, which repeats exactly,
        or 0.2 seconds where the engine is not compiled.
    json
        Print every decision's grade as JSON.
    """
    record, game = load(file)
    words = Words(game.name, lang)
    if think is None and not COMPILED:
        think = _INTERPRETED_THINK
    with users_values(), Console(stderr=True).status(words("terminal.reviewing")):
        result = grade(record, think=checked_think(think))
    if json:
        print(jsonlib.dumps(result.to_json()))
    else:
        tell(result, Display(Narrator(words, game.players, record.get("names"))))


def tell(result: Review, display: Display) -> None:
    words = display.narrator.words
    for seat in result.seats:
        name = display.narrator.names[seat.seat]
        counts = {"count": seat.mistakes, "decisions": seat.decisions}
        display.say(words("terminal.review.seat", name=name, **counts), "bold")
        for decision in seat.costliest:
            display.say(words.fill("terminal.review.costly", _blanks(decision)))
        for decision in seat.best:
            display.say(words.fill("terminal.review.good", _blanks(decision)))
        display.say()
    display.say(words("terminal.review.unit"), "dim")


def _blanks(decision: Decision) -> dict[str, object]:
    figures = {name: round(getattr(decision, name)) for name in ("cost", "error", "gain")}
    return {
        "number": decision.index + 1,
        "move": decision.move,
        "better": decision.better,
    } | figures
