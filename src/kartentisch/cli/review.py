"""`kartentisch review`."""

import json as jsonlib

from rich.console import Console
from rich.text import Text

from kartentisch.analysis.entrants import checked_think
from kartentisch.analysis.findings import Decision, TurningPoint, Unsaid
from kartentisch.analysis.review import Reviewer
from kartentisch.cli.display import Display
from kartentisch.cli.errors import users_errors
from kartentisch.cli.narration import Narrator
from kartentisch.cli.options import Language, RecordFile, Switch
from kartentisch.cli.records import load
from kartentisch.locales.words import Words


def review(
    file: RecordFile, /, *, think: float | None = None, lang: Language = None, json: Switch = False
) -> None:
    """Tell a finished game's turning points, judged on what each player could know then.

    Parameters
    ----------
    think
        Seconds for each decision. By default a fixed amount of work, which repeats exactly.
    json
        Print every decision's grade as JSON.
    """
    game, notes = record = load(file)
    narrator = Narrator(Words(game.name, lang, game.options), game.players, notes.names)
    with users_errors(ValueError):
        reviewer = Reviewer(record)
        _work(reviewer, checked_think(think), narrator)
    if json:
        print(jsonlib.dumps(reviewer.whole().to_json()))
    else:
        _tell(reviewer, Display(narrator))


def _work(reviewer: Reviewer, think: float | None, narrator: Narrator) -> None:
    """Meanwhile, standard error shows how far it has got and what it has found."""
    shown = -1
    with Console(stderr=True).status("") as status:
        for share in reviewer.steps(think):
            if (percent := round(100 * share)) > shown:
                shown, lines = percent, [narrator.words("terminal.reviewing", percent=percent)]
                for point in reviewer.so_far().turning_points:
                    lines += [_heading(point.decision, narrator), *_verdict(point, narrator)]
                status.update(Text("\n".join(lines)))


def _tell(reviewer: Reviewer, display: Display) -> None:
    narrator, result = display.narrator, reviewer.whole()
    for seat in result.seats:
        counts = {"count": seat.mistakes, "decisions": seat.decisions}
        display.say(
            narrator.words("terminal.review.seat", name=narrator.names[seat.seat], **counts)
        )
    for point in result.turning_points:
        display.say()
        display.say(_heading(point.decision, narrator), "bold")
        display.table(reviewer.view_at(point.decision.index).screen(aid=True))
        for line in _verdict(point, narrator):
            display.say(line)
    if unsaid := result.unsaid:
        said, why = (narrator.say(told.key, told.values) for told in (unsaid.said, unsaid.why))
        display.say()
        display.say(_heading(unsaid, narrator), "bold")
        display.say(f"  {narrator.words('coach.better_said')}: {said} ({unsaid.signal})\n  {why}")
    elif not result.turning_points:
        display.say(narrator.words("coach.none"))


def _heading(point: Decision | Unsaid, narrator: Narrator) -> str:
    name = narrator.names[point.seat]
    return narrator.words("terminal.review.point", move=point.index + 1, name=name)


def _verdict(point: TurningPoint, narrator: Narrator) -> list[str]:
    words, decision = narrator.words, point.decision
    labels = ("played", "better") if decision.better else ("well_played", "worse")
    played, other, why = (
        narrator.say(told.key, told.values) for told in (point.played, point.other, point.why)
    )
    figures = {
        "chance": round(decision.cost + decision.gain),
        "points": decision.points_cost + decision.points_gain,
    }
    return [
        f"  {words(f'coach.{labels[0]}')}: {played} ({decision.move})",
        f"  {words(f'coach.{labels[1]}')}: {other} ({point.other_move})",
        f"  {why} {words.fill(f'terminal.review.{decision.basis}', figures)}",
    ]
