"""A bot that plays on a pile which somebody has asked for says why."""

from kartentisch.protocol import commands
from kartentisch.table import snapshot
from tests.table.evening import ANN, BEN, Evening


def asked_to_leave_everything(people):
    evening = Evening("tippi-toppi", people=people, bots=1).deal().play(None)
    for pile in range(1, 5):
        evening.store(evening.match.attempt(0, evening.match.parse(f"say leave {pile}"), 99))
    return evening.play(None)


def test_everybody_is_told_until_the_next_play_and_after_a_restart():
    evening = asked_to_leave_everything(people=1)
    told = evening.state(ANN)["game"]["excuse"]
    assert told["key"] in ("excuse.meets", "excuse.no_choice")
    assert told["values"] == {"seat": 1}
    assert evening.state(evening.join("Guest", "watcher"))["game"]["excuse"] == told
    restored = snapshot.restore(
        "CODE", evening.table.randomness, snapshot.take(evening.table).state
    )
    assert evening.restarted().match.excuse == restored.match.excuse == evening.match.excuse
    assert evening.play(None).state(ANN)["game"]["excuse"] is None


def test_it_goes_with_a_move_that_is_taken_back():
    evening = asked_to_leave_everything(people=1)
    evening.do(ANN, commands.Undo, seat=0, version=evening.match.version)
    assert (evening.match.moves, evening.match.excuse) == (0, None)


def test_no_words_are_put_into_a_persons_mouth():
    assert asked_to_leave_everything(people=2).state(BEN)["game"]["excuse"] is None
