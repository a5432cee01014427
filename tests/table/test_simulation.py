"""A short run of the simulation in `scripts/soak`, and proof that its checks can fail."""

from collections import Counter

import pytest
from crazy_eights import RULES

from benchmarks.simulation.checks import Broken
from benchmarks.simulation.world import World
from kartentisch.games.registry import added
from kartentisch.table import dispatch, projection, seating, snapshot
from kartentisch.table.match import Match
from tests.packages import orchard


def test_nothing_is_lost_doubled_leaked_or_stuck():
    counts = Counter()
    wanted = ("undos", "restarts", "repeats", "clock ticks", "bots that failed", "ways on", "games")
    for seed in range(12):  # three are usually enough, but any change of the table deals anew
        World.run(seed, 3000, counts)
        if seed >= 2 and min(counts[name] for name in wanted) >= 5:
            break
    assert min(counts[name] for name in wanted) >= 5, counts


def all_cards_open(moment, you, own_fields=projection._Moment.own_fields):
    return own_fields(moment, you) | {"screen": moment.match.game.view(0).screen(aid=True)}


def forgetful(*arguments, restore=snapshot.restore):
    table = restore(*arguments)
    if table.latest:
        table.latest.taken_back = 0
    return table


@pytest.mark.parametrize(
    ("owner", "name", "fault", "found"),
    [
        (dispatch, "may_be_stored", lambda *_: False, "twice|repeat"),
        (projection._Moment, "own_fields", all_cards_open, "leaks"),
        (projection._Moment, "changed_since", lambda *_: {}, "add up|go on"),
        (snapshot, "restore", forgetful, "restart"),
        (seating, "next_host", lambda *_: None, "go on"),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, owner, name, fault, found):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(Broken, match=found):
        for seed in range(10):
            World.run(seed, 3000, Counter())


def test_the_same_holds_for_games_from_packages(monkeypatch):
    played, play = Counter(), Match.play

    def counted(match, *arguments):
        played[match.spec.name] += 1
        play(match, *arguments)

    monkeypatch.setattr(Match, "play", counted)
    with added(RULES), added(orchard.RULES):
        for seed in range(12):
            if min(played[RULES.name], played[orchard.RULES.name]) < 50:
                World.run(seed, 1000, Counter())
    assert min(played[RULES.name], played[orchard.RULES.name]) >= 50, played
