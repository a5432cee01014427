"""A message that is put together from shared parts is the one that the seat's own view gives."""

import json
import random

import pytest
from msgspec.structs import replace

import kartentisch as kt
from kartentisch.core.bare import BareGame
from kartentisch.games.registry import SPECS
from kartentisch.protocol import commands
from kartentisch.table import log
from kartentisch.table.projection import Projector, Viewer
from tests.games.helpers import every_game, every_setup, walk
from tests.server.changes import merged
from tests.table.evening import ANN, BEN, CLEO, Evening


@every_setup
def test_screens_made_without_views_are_those_of_the_views(name, players, options):
    for game in walk(kt.new_game(name, players, seed=3, **options), seed=3, limit=600, care=0.9):
        public = game.unchecked.public_screen()
        assert public == game.view(None).screen()
        for seat in range(players):
            for aid in (False, True):
                assert game.unchecked.own_screen(seat, aid, public) == game.view(seat).screen(aid)


@every_game
@pytest.mark.parametrize("aid", [False, True])
def test_a_game_without_a_short_cut_gets_its_screens_from_views(name, aid):
    game = kt.new_game(name, 2, seed=3)
    bare = game.unchecked
    spec = replace(bare.spec, public_screen=None, own_screen=None)
    plain = BareGame(spec, bare.options, bare.state, bare.dealer)
    assert plain.public_screen() == game.view(None).screen()
    assert plain.own_screen(1, aid, plain.public_screen()) == game.view(1).screen(aid)


def steps_of(evening):
    """A whole game, in which everybody reads and looks when they must. Yields after each step."""
    match, bot, chance = evening.match, kt.bot("medium", seed=1), random.Random(1)
    yield
    while not match.result:
        seat = chance.choice(match.game.to_move)
        if match.unread:
            evening.store([log.RevealRead([min(match.unread)])])
        elif match.looks:
            evening.store([log.LookEnded(min(match.looks))])
        elif match.game.legal_signals(seat) and chance.random() < 0.3:
            evening.store(match.attempt(seat, chance.choice(match.game.legal_signals(seat)), 10**4))
        else:
            evening.store(match.attempt(seat, bot.choose(match.game.view(seat)), 10**4))
        yield


@every_game
def test_each_device_gets_what_its_own_view_has_and_nothing_of_anothers(name):
    evening = Evening(name, people=4, **SPECS[name].with_children)
    watcher = evening.join("Wanda", "watcher")
    evening.do(ANN, commands.Edit, person=BEN, aid=True)
    evening.table.people[CLEO].remote = True
    evening.do(ANN, commands.Start)
    table, game_of = evening.table, lambda: evening.match.game
    devices = [ANN, BEN, watcher, CLEO, 4]
    viewers = [Viewer(device, changes) for device in devices for changes in (False, True)]
    projector, states = Projector(table), {}
    for _ in steps_of(evening):
        messages = projector.states(viewers, evening.situation, None)
        for viewer, message in zip(viewers, map(json.loads, messages), strict=True):
            is_whole = message["type"] == "state"
            state = states[viewer] = message if is_whole else merged(states[viewer], message)
            seat = None if viewer.device == watcher else evening.match.seats.index(viewer.device)
            view, shown = game_of().view(seat), state["game"]
            is_held = seat is not None and table.is_held(seat)
            assert state["you"] == evening.state(viewer.device)["you"]
            assert state["you"]["seat"] == seat
            assert shown["screen"] == view.screen(aid=viewer.device == BEN).to_json()
            assert shown["view"] == (view.to_json() if viewer.device == CLEO else None)
            assert shown["legal_moves"] == ([] if is_held else list(map(str, view.legal_moves)))
            assert shown["legal_signals"] == list(map(str, view.legal_signals))
    assert game_of().is_over


def test_a_device_that_loses_its_seat_is_shown_that_hand_no_more():
    evening = Evening("tap-the-stack", people=2)
    evening.deal()
    projector, ben = Projector(evening.table), Viewer(BEN)

    def hands():
        state = json.loads(*projector.states([ben], evening.situation, None))
        return [place["hand"] is not None for place in state["game"]["screen"]["places"]]

    assert hands() == [False, True]
    evening.store([log.Seated(evening.join("Cleo", "watcher"), 1)])
    assert hands() == [False, False]
