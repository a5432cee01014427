"""Cards that a seat has not seen leave no trace in anything that it is given."""

import pytest

import kartentisch as kt
from kartentisch.core.events import Event
from kartentisch.core.journal import Entry
from kartentisch.testing import GameFault
from kartentisch.testing.cases import Case
from kartentisch.testing.secrecy import secrecy
from tests.games.helpers import every_game, every_setup, walked

EARLY = {"steps": 12, "care": 1}


@every_setup
def test_cards_that_a_seat_has_not_seen_leave_no_trace(name, players, options):
    assert secrecy(Case(name, players, options, seed=4), **EARLY)


@every_game
@pytest.mark.skipif(kt.COMPILED, reason="a compiled method cannot be replaced")
def test_that_fails_for_each_secret_event_that_is_made_public(name, monkeypatch):
    game, honest = walked(kt.new_game(name, 3, seed=4), 4, EARLY["steps"], 1), Entry.witnessed_by
    secret = {
        own.kind for own, told in zip(game.events(0), game.events(None), strict=True) if own != told
    }
    assert secret
    for kind in secret:

        def leaky(entry, witness, kind=kind):
            return honest(entry, entry.seat if entry.kind == kind else witness)

        monkeypatch.setattr(Entry, "witnessed_by", leaky)
        with pytest.raises(GameFault, match="a card that its view hides"):
            secrecy(Case(name, 3, {}, seed=4), **EARLY)


def test_of_a_secret_event_the_others_get_no_field_but_kind_seat_and_place():
    filled = dict.fromkeys(Event.__struct_fields__, (1,)) | {"kind": "k", "seat": 0, "place": 2}
    entry = Entry(None, "k", 0, 2, Event(**filled), True)
    assert entry.witnessed_by(0) == Event(**filled)
    assert entry.witnessed_by(1) == Event("k", seat=0, place=2)
