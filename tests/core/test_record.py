import json
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import kartentisch as kt
from tests.games.helpers import walked

SAMPLES = sorted(Path(__file__).with_name("records").glob("*.json"))


def record():
    return walked(kt.new_game("biberbande", 2, seed=1), seed=1).record() | {"names": ["Zoë", "Mia"]}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_released_record_still_gives_its_result(path):
    saved = kt.read_record(path.read_bytes())
    game = kt.replay(saved)
    assert (game.is_over, list(game.scores)) == (True, saved["scores"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_opens_however_it_was_saved(encoding):
    text = json.dumps(record(), indent="\t", sort_keys=True, ensure_ascii=False)
    assert kt.read_record(text.replace("\n", "\r\n").encode(encoding)) == record()


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_a_record_in_another_encoding_is_told_how_to_save_it(encoding):
    with pytest.raises(kt.BadRecord, match="save it with the encoding UTF-8") as caught:
        kt.read_record(json.dumps(record(), ensure_ascii=False).encode(encoding))
    assert caught.value.key == "record_encoding"


def test_retyped_moves_give_the_same_game():
    retyped = record()
    retyped["moves"] = [[seat, f" {move.upper()} "] for seat, move in retyped["moves"]]
    assert kt.replay(retyped).record()["moves"] == record()["moves"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_that_is_cut_off_anywhere_says_where(encoding):
    data = json.dumps(record(), indent=1, ensure_ascii=False).encode(encoding)
    for length in range(8, len(data) - 2, 7):
        with pytest.raises(kt.BadRecord, match=r"cut off at line \d+, column \d+"):
            kt.read_record(data[:length])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"[1]", "JSON object"),
        (b'{"a": 1,\n "b" 2}', "line 2, column 6"),
        (b'{"players": 2, "players": 3}', "'players' stands twice"),
        (b"[" * 100_000, "nested too deeply|cut off"),
        (b'{"a": ' + b"9" * 5000 + b"}", "too long"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_record_says_why(data, message):
    with pytest.raises(kt.BadRecord, match=message):
        kt.read_record(data)


def test_brackets_in_a_text_or_side_by_side_are_not_nested():
    flat = {"names": ['\\"' + "[" * 500, "{" * 500], "moves": [[]] * 500}
    assert kt.read_record(json.dumps(flat)) == flat
    with pytest.raises(kt.BadRecord, match="nested too deeply"):
        kt.read_record('{"names": "' + "]" * 500 + '", "moves": ' + "[" * 500 + "]" * 500 + "}")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "pgn"}, "format"),
        ({"version": 2}, "version must be 1, not 2; a newer Kartentisch"),
        ({"version": True}, "version"),
        ({"game": "uno"}, "no game 'uno'"),
        ({"players": "2"}, "players"),
        ({"players": 9}, "players"),
        ({"options": {"seed": 1}}, "no option 'seed'"),
        ({"shuffles": []}, r"shuffles\[0\] is missing"),
        ({"shuffles": [["1"]]}, r"shuffles\[0\] is not an order"),
        ({"shuffles": [[1]]}, r"shuffles\[0\]\[0\]"),
        ({"moves": []}, "shuffles has 2 entries, but the moves use only 1"),
        ({"moves": None}, "moves"),
        ({"moves": [[0, "draw"], [0, "draw"]]}, r"move 2 \(moves\[1\]\)"),
        ({"moves": [[1, "draw"]]}, "move 1 .* A's turn"),
        ({"moves": [[None, "draw"]]}, "move 1 .* needs a seat"),
        ({"moves": ["draw"]}, "move 1 .* pair"),
    ],
    ids=str,
)
def test_a_bad_record_names_the_field_or_the_move(change, message):
    with pytest.raises(kt.BadRecord, match=message):
        kt.replay(record() | change)


def test_an_imagined_game_has_no_record():
    with pytest.raises(ValueError, match="no record"):
        kt.imagine(kt.new_game("biberbande", 2).view(0)).record()


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner),
    max_leaves=6,
)
GOOD = record()


@settings(max_examples=200)
@given(st.sampled_from(["format", "version", "game", "players", "shuffles", "moves"]), JSON)
def test_any_other_value_in_a_field_is_a_bad_record(field, value):
    if value != GOOD[field]:
        with pytest.raises(kt.BadRecord):
            kt.replay(GOOD | {field: value})


@settings(max_examples=200)
@given(st.binary(max_size=40))
@example(b"\x00\x05\xd8\x00\x00A\x00")
def test_any_bytes_are_a_bad_record(data):
    with pytest.raises(kt.BadRecord):
        kt.replay(kt.read_record(data))


@pytest.mark.parametrize("path", ["game.json", Path("game.json")])
def test_a_path_is_not_taken_for_a_record(path):
    with pytest.raises(kt.BadRecord, match="content"):
        kt.read_record(path)
