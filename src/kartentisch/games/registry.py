"""The list of games: our own, and those of other packages. Nothing else names one."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec

from kartentisch.bots.levels import Levels
from kartentisch.bots.spec import BotSpec
from kartentisch.core.errors import quote
from kartentisch.core.features import Fractions
from kartentisch.core.game import begin
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.core.shuffling import Dealer
from kartentisch.core.spec import Spec
from kartentisch.core.view import View, features_of, moves_of
from kartentisch.tabletop.rules import Rules
from kartentisch.tabletop.spec import spec_from

FOLDERS = ("biberbande", "tap_the_stack", "tippi_toppi")
"""In the order of the start page."""

ENTRY_POINTS = "kartentisch.games"

logger = logging.getLogger(__name__)


class MissingGame(ValueError):
    def __init__(self, message: str, game: str = "") -> None:
        super().__init__(message)
        self.game = game


def _own(folder: str) -> tuple[Spec, Levels]:
    package = f"{__package__}.{folder}"
    spec: Spec = import_module(f"{package}.spec").SPEC
    bot = import_module(f"{package}.bot.spec").BOT if find_spec(f"{package}.bot") else BotSpec()
    return spec, Levels(spec, bot)


_GAMES = {spec.name: (spec, levels) for spec, levels in map(_own, FOLDERS)}
OWN_GAMES = tuple(_GAMES)
_FAILURES: dict[str, str] = {}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found: dict[str, EntryPoint] = {}
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        if point.name in found or point.name in OWN_GAMES:
            logger.warning("%s: another game has that name", _not_loaded(point))
        else:
            found[point.name] = point
    return found


def _not_loaded(point: EntryPoint) -> str:
    package = point.dist.name if point.dist else point.module
    return f"The game {point.name} of the package {package} is left out"


def _is_there(name: object) -> bool:
    """A package is loaded only once its game is asked for, since it imports this one."""
    if not isinstance(name, str):
        return False
    if name not in _GAMES and name not in _FAILURES and (point := _entry_points().get(name)):
        try:
            _GAMES[name] = _loaded(point)
        except (Exception, SystemExit) as error:
            _FAILURES[name] = f"{_not_loaded(point)}: {type(error).__name__}: {error}"
            logger.warning("%s", _FAILURES[name])
    return name in _GAMES


def _loaded(point: EntryPoint) -> tuple[Spec, Levels]:
    rules = point.load()
    if not isinstance(rules, Rules) or rules.name != point.name:
        raise TypeError(f"{point.value} must be Rules with the name {point.name!r}")
    spec, bot = spec_from(rules)
    begin(spec, *spec.check(spec.players[0], {}), Dealer(bytes(16)))
    return spec, Levels(spec, bot)


class _Specs(Mapping[str, Spec]):
    def __getitem__(self, name: str) -> Spec:
        if not _is_there(name):
            raise KeyError(name)
        return _GAMES[name][0]

    def __iter__(self) -> Iterator[str]:
        return filter(_is_there, dict.fromkeys([*OWN_GAMES, *_entry_points(), *_GAMES]))

    def __len__(self) -> int:
        return sum(1 for _ in self)


SPECS = _Specs()


def _game(name: object) -> tuple[Spec, Levels]:
    if type(name) is str and name in _GAMES:
        return _GAMES[name]
    if not _is_there(name):
        usual = f"there is no game {quote(name)}; the games are {', '.join(SPECS)}"
        raise MissingGame(_FAILURES.get(str(name), usual), str(name))
    return _GAMES[str(name)]


def spec_of(name: object) -> Spec:
    return _game(name)[0]


def levels_of(name: str) -> Levels:
    return _game(name)[1]


@contextmanager
def added(rules: Rules) -> Iterator[None]:
    """For a while, in place of any other package's game of that name."""
    if rules.name in OWN_GAMES:
        raise ValueError(f"{rules.name} is one of Kartentisch's own games; choose another name")
    spec, bot = spec_from(rules)
    before = _GAMES.get(rules.name)
    _GAMES[rules.name] = spec, Levels(spec, bot)
    try:
        yield
    finally:
        del _GAMES[rules.name]
        _GAMES.update({rules.name: before} if before else {})


def folder_of(name: str) -> Traversable:
    """Of one of our own games: its name with underscores."""
    return files(__package__) / name.replace("-", "_")


@features_of.register
def _features(view: View, with_names: bool) -> tuple[list[float], list[str]]:
    world = spec_of(view.game).imagine(view, Rng(bytes(16)))  # any world gives the same numbers
    bot = levels_of(view.game).bot
    zeros = Fractions(bot.most_features, with_wholes=True, with_names=with_names)
    return zeros.numbers(bot.write_features(world, view.seat or 0, zeros)), zeros.names or []


@moves_of.register
def _moves(view: View) -> tuple[Move, ...]:
    return spec_of(view.game).notation.moves
