"""What a release says about its games."""

from typing import get_args

from kartentisch.bots.levels import NamedLevel
from kartentisch.core.move import fields_of
from kartentisch.core.spec import Spec
from kartentisch.games.registry import SPECS, levels_of
from kartentisch.protocol import bodies
from kartentisch.protocol.commands import PROTOCOL
from kartentisch.protocol.encoding import encode
from kartentisch.table.names import CHARACTERS
from kartentisch.tabletop.spec import PlainSpec


def moves(game: str) -> bytes:
    """Every move of a game, as JSON."""
    spec = SPECS[game]
    return encode(
        [bodies.MoveInfo(str(m), fields_of(m), spec.wording(m)) for m in spec.notation.moves]
    )


def info(version: str, page: str = "") -> bodies.Info:
    """A server adds what it alone knows."""
    return bodies.Info(
        protocol=PROTOCOL,
        version=version,
        needs_password=False,
        games=list(map(_offer, SPECS.values())),
        page=page,
        instance="",
        lasting_page=None,
        characters=CHARACTERS,
    )


def _offer(spec: Spec) -> bodies.GameOffer:
    def starts_a_clock(switch: str) -> bool:
        return spec.clock(spec.check(spec.players[0], {switch: True})[1]) is not None

    levels = levels_of(spec.name)
    switches = [option.name for option in spec.options if option.default is False]
    return bodies.GameOffer(
        name=spec.name,
        title=spec.title,
        players=(spec.players[0], spec.players[-1]),
        options=spec.options,
        clock_options=list(filter(starts_a_clock, switches)),
        with_children=spec.with_children,
        rule_sets=spec.rule_sets,
        cooperative=spec.cooperative,
        highest_wins=spec.scoring.highest_wins,
        memory_game=spec.memory_game,
        difficulty=spec.difficulty,
        bot_wins=levels.bot.win_rates,
        rungs={level: levels.rung_of(level) for level in get_args(NamedLevel)},
        has_puzzles=spec.puzzler is not None,
        missions=len(spec.missions),
        has_lesson=spec.lesson is not None,
        is_plain=isinstance(spec, PlainSpec),
    )
