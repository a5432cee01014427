"""Generated input against the parsers, and generated evenings against a table."""

import contextlib
import json
import random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kartentisch.core.errors import IllegalMove
from kartentisch.games.registry import SPECS
from kartentisch.limits import Limits
from kartentisch.protocol import commands
from kartentisch.protocol.encoding import encode
from kartentisch.protocol.refusal import Refusal
from kartentisch.runtime.codes import ALPHABET, code_in, new_code
from kartentisch.server.wire import decode, id_in, refused
from kartentisch.table import lobby, log, seating
from kartentisch.table.dispatch import handle
from kartentisch.table.names import checked_name, label_for
from kartentisch.table.projection import Projector, Viewer
from kartentisch.table.request import Request, Situation
from kartentisch.table.state import Table
from tests.server.seeded import SeededRandomness

LIMITS = Limits(moves_per_game=60)
DECODER = msgspec.json.Decoder(commands.ClientMessage)
KINDS = [kind for kind in commands.ClientMessage.__args__ if issubclass(kind, commands.Command)]
FOR_THE_SOCKET = (
    commands.Show,
    commands.Nudge,
    commands.React,
    commands.AskHint,
    commands.Hurry,
    commands.Audible,
)
FIELDS = sorted({name for kind in KINDS for name in kind.__struct_fields__})

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)
almost_commands = st.builds(
    lambda kind, fields: json.dumps(
        {"type": kind.__struct_config__.tag, "id": "x", **fields}
    ).encode(),
    st.sampled_from(KINDS),
    st.dictionaries(st.sampled_from(FIELDS), anything, max_size=4),
)


@given(st.binary() | almost_commands)
def test_any_bytes_are_a_message_or_get_a_refusal(data):
    try:
        assert isinstance(decode(data, DECODER, LIMITS), commands.ClientMessage)
    except Refusal as refusal:
        assert json.loads(encode(refused(refusal, id_in(data))))["key"] == "malformed"


@given(st.text(st.characters()))
def test_any_name_is_kept_as_typed_and_told_apart_or_is_refused(typed):
    with contextlib.suppress(Refusal):
        name = checked_name(typed)
        assert name == typed.strip() == json.loads(encode(name))
        assert label_for(name, [name, f"{name} (2)"]) == f"{name} (3)"


@given(st.text())
def test_any_text_is_a_code_or_none(text):
    assert set(code_in(text) or "") <= set(ALPHABET)


def test_f11_codes_have_no_look_alikes():
    for alike in ("0OQ", "1I", "2Z", "5S", "8B", "6G", "UV"):
        assert len(set(alike) & set(ALPHABET)) <= 1
    assert code_in(new_code().lower())


def some_command(table, rng):
    """A device, and a command of any kind with plausible fields. Half are moves."""
    match = table.match
    seat = rng.randrange(len(match.seats) if match else 2)
    moves = [*match.game.legal_moves(seat), *match.game.legal_signals(seat)[:2]] if match else []
    game = rng.choice(list(SPECS))
    fields = {
        "id": str(rng.random()),
        "seat": rng.choice([seat] * 9 + [7]),
        "move": str(rng.choice(moves or ["timeup", "draw", "?"])),
        "version": match.version if match else 0,
        "round": 1,
        "token": f"{rng.getrandbits(128):032x}",
        "people": [*table.people][::-1],
        "person": rng.choice([*table.people, 99]),
        "name": rng.choice(["Mia", "Robi", ""]),
        "granted": rng.random() < 0.8,
    }
    optional = {
        "game": game,
        "options": rng.choice([SPECS[game].with_children, {"speed": True}]),
        "first": fields["person"],
        "role": rng.choice(["player", "watcher"]),
        "level": "easy",
        **{name: rng.random() < 0.3 for name in ("same_deal", "paused", "locked", "hints", "undo")},
    }
    fields |= {name: value for name, value in optional.items() if rng.random() < 0.4}
    kinds = [kind for kind in KINDS if kind not in FOR_THE_SOCKET]
    kind = rng.choice(kinds + [commands.Play] * 16 + [commands.Looked] * 4)
    own = table.person_at(seat).device if match and rng.random() < 0.7 else None
    return own or rng.choice([*table.devices, 99]), msgspec.convert(fields, kind)


def states_of(table):
    viewers = [Viewer(device) for device in table.devices]
    return Projector(table).states(viewers, Situation(), None)


@pytest.mark.parametrize("seed", range(12))
def test_any_evening_keeps_the_table_whole_and_its_log_replays(seed):
    rng, table, rows = random.Random(seed), Table("CODE", SeededRandomness(seed)), []

    def store(entries, *by):
        rows.append(log.encode(log.Step(0, entries, *by)))
        table.apply(log.decode(rows[-1]))

    store([lobby.chosen("biberbande", {})])
    for turn in range(2000):
        with contextlib.suppress(Refusal, IllegalMove):
            if len(table.devices) < 2 or rng.random() < 0.02:
                role = rng.choice(["player", "player", "player", "watcher", "screen"])
                table.locked = False
                joined = seating.join(table, "Mia", role, rng.random() < 0.1, str(turn), LIMITS)
                store([log.Adjusted(locked=False), *joined])
            device, command = some_command(table, rng)
            situation = Situation(frozenset(table.devices), (0, 1), host_away=True)
            store(handle(Request(table, device, situation, LIMITS), command), device, command.id)
        for seat in table.bot_seats()[:1]:
            for move in table.match.game.legal_moves(seat)[:1]:
                store(table.match.attempt(seat, move, LIMITS.moves_per_game))
        people = [member.id for member in table.people.values() if member.is_person]
        assert table.host in people and table.true_host in people if people else table.host is None
        assert len({member.label for member in table.people.values()}) == len(table.people)
        if match := table.running:
            assert all(table.people[id_].role != "gone" for id_ in match.seats)
        if turn % 20 == 0:
            states_of(table)
    replayed = Table("CODE", SeededRandomness(seed + 1))
    for row in rows:
        replayed.apply(log.decode(row))
    assert table.games and states_of(replayed) == states_of(table)


def test_no_id_is_looked_for_in_a_message_that_would_overflow_a_browsers_stack():
    assert id_in(b'{"id": "1", "x": %s}' % (b"[" * 70 + b"]" * 70)) == "1"
    assert id_in(b'{"id": "1", "x": %s}' % (b"[" * 200 + b"]" * 200)) is None
