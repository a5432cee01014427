"""Other packages' games may be gone or changed. The book keeps their lines, and reads them."""

from functools import lru_cache
from typing import Any, NoReturn

from kartentisch.core.move import SEAT_LETTERS, Notation
from kartentisch.core.options import Options
from kartentisch.core.scoring import HIGHEST_WINS, LOWEST_WINS
from kartentisch.core.spec import Spec
from kartentisch.core.view import View
from kartentisch.games.registry import OWN_GAMES, SPECS
from kartentisch.protocol.family import Line
from kartentisch.protocol.refusal import require
from kartentisch.table.names import shown_name
from kartentisch.tabletop.rules import NAME
from kartentisch.tabletop.state import SCORES

_MOST_OPTIONS, _LONGEST_WORD = 40, 60


def spec_for(line: Line) -> Spec:
    return SPECS.get(line.game) or _stand_in_for(line)


def spec_in_a_file(line: Line) -> Spec:
    """A package may have changed its rules since, which must not bar the whole file."""
    return SPECS[line.game] if line.game in OWN_GAMES else _stand_in_for(line)


def _stand_in_for(line: Line) -> Spec:
    """It knows from the winners which scores are the good ones."""
    lowest = min((one.score for one in line.players), default=0)
    return _stand_in(line.game, any(one.won and one.score > lowest for one in line.players))


def check(game: str, options: Options) -> None:
    """In a file, these can be held only to what is true of every game."""
    is_short = all(len(str(part)) <= _LONGEST_WORD for pair in options.items() for part in pair)
    are_numbers = all(type(options.get(name, 0)) is int for name in ("limit", "rounds"))
    is_sound = NAME.fullmatch(game) and len(options) <= _MOST_OPTIONS and is_short and are_numbers
    require(is_sound, "bad_family", why="game", game=shown_name(game))


@lru_cache(maxsize=64)
def _stand_in(name: str, highest_wins: bool) -> Spec:
    def unplayable(*_: Any) -> NoReturn:
        raise ValueError(f"the game {name} is not installed")

    return Spec(
        name=name,
        title=name,
        players=range(1, len(SEAT_LETTERS) + 1),
        options=(),
        with_children={},
        scoring=HIGHEST_WINS if highest_wins else LOWEST_WINS,
        score_range=SCORES,
        notation=Notation([], []),
        view_type=View,
        setup=unplayable,
        view=unplayable,
        imagine=unplayable,
        refusal=unplayable,
    )
