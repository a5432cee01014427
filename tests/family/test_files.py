"""Whatever a family can become comes back from its file, and a file can make nothing else."""

import copy
import json

import pytest

from tests.family.one_device import bergers, finished
from tests.server.families import Device, as_bytes


@pytest.fixture(scope="module")
def saved(server):
    home = bergers(server)
    finished(home.open(members=home.members[:2]))
    home.write_on_pad([[1, 2, 3]], home.members)
    return home.export


def refusal(server, saved):
    return server.http.post("api/families/import", content=as_bytes(saved)).json()


def test_a_class_that_has_lost_a_member_comes_back(server):
    teacher = Device.founding(server)
    home = teacher.do("add_members", names=[f"Kind {number}" for number in range(17)])
    ids = [member["id"] for member in home["members"]]
    teacher.write_on_pad([[1, 2, 3]], [ids[3], *ids[-2:]])
    teacher.do("remove_member", member=ids[3])
    there = Device.importing(server, teacher.export)
    assert (there.export, there.book) == (teacher.export, teacher.book)


def test_a_deal_in_play_holds_back_only_its_record_and_a_later_file_brings_it(server):
    home = bergers(server)
    table = finished(home.open(members=home.members[:2]))
    table.do("start", same_deal=True)
    assert [it["same_deal"] for it in home.get()["tables"]] == [True]
    there = Device.importing(server, home.export)
    (line,) = there.book["lines"]
    assert there.get(f"/book/{line['key']}")["key"] == "no_record"
    table.do("end")
    assert there.merge(home.export)["corrected"] == 1
    assert there.get(f"/book/{line['key']}") == home.get(f"/book/{line['key']}")


def test_a_book_of_many_batches_comes_back_whatever_the_order_of_its_fields(server, saved):
    games = [
        saved["games"][1] | {"key": f"{number:016x}", "number": number} for number in range(230)
    ]
    many = saved | {"games": [saved["games"][0] | {"played_at": 1}, *games]}
    text = json.dumps(many | {"games": many["games"][::-1] * 2}, indent=8, sort_keys=True)
    assert Device.importing(server, text.encode("utf-16")).export == many


def test_what_a_file_has_beyond_a_family_is_not_stored(server, saved):
    padded = copy.deepcopy(saved)
    game = padded["games"][0]
    for part in (padded, padded["members"][0], game, game["players"][0], game["record"]):
        part["stowaway"] = "x" * 100_000
    assert Device.importing(server, padded).export == saved


def at_a_table(saved):
    return saved["games"][0]


def on_paper(saved):
    return saved["games"][1]


DAMAGE = {
    "a move lost": (lambda it: at_a_table(it)["record"]["moves"].pop(3), "record", "game 1"),
    "no ending": (lambda it: at_a_table(it)["record"]["moves"].pop(), "record", "Biberbande"),
    "no record": (lambda it: at_a_table(it).update(record={"x": 1}), "record", "game 1"),
    "a long date": (lambda it: at_a_table(it)["record"].update(date="x" * 99), "record", ""),
    "other scores": (lambda it: at_a_table(it)["players"][0].update(score=1), "record", ""),
    "a wrong sum": (lambda it: on_paper(it)["players"][0].update(score=0), "result", "Game 2"),
    "a gap": (lambda it: on_paper(it).update(rounds=[[1, None, 3]]), "result", "Game 2"),
    "a short round": (lambda it: on_paper(it).update(rounds=[[1]]), "result", "Game 2"),
    "one player": (lambda it: at_a_table(it)["players"].pop(), "result", "Game 1"),
    "a level": (lambda it: on_paper(it).update(level=3), "result", "Game 2"),
    "a rung": (lambda it: at_a_table(it)["players"][0].update(rung=8), "result", "Game 1"),
    "a stranger": (lambda it: on_paper(it)["players"][0].update(member=99), "member", "Game 2"),
    "another game": (lambda it: on_paper(it).update(game="Skat?"), "game", "Skat?"),
    "a bad name": (lambda it: it["members"][1].update(name="Pa\npa"), "name", "Pa\ufffdpa"),
    "a long name": (lambda it: on_paper(it)["players"][0].update(name="M (" * 20), "name", "M ("),
    "a name twice": (lambda it: it["members"][1].update(name="MAMA"), "twice", "MAMA"),
    "an id twice": (lambda it: it["members"][1].update(id=1), "field", "$.members[1]"),
    "no games": (lambda it: it.pop("games"), "field", "$.games"),
    "too much": (lambda it: it.update(stowaway="x" * 2**21), "too_large", "line 1"),
    "an empty seat": (
        lambda it: on_paper(it)["amendments"].append(
            {"type": "replaced", "id": "0" * 16, "at": 1, "seat": 3, "player": None}
        ),
        "result",
        "Game 2",
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused_with_the_place_and_changes_nothing(server, saved, damage):
    edit, why, said = DAMAGE[damage]
    edit(damaged := copy.deepcopy(saved))
    ours = Device.founding(server)
    before = ours.export
    refused = ours.merge(damaged)
    assert (refused["key"], refused["values"]["why"]) == ("bad_family", why)
    assert said in refused["message"] and ours.export == before


def test_a_damaged_game_that_is_taken_out_no_longer_holds_up_its_book(server, saved):
    damaged = copy.deepcopy(saved)
    at_a_table(damaged).update(record={"x": 1}, taken_out=True)
    assert Device.importing(server, damaged).export["games"] == [on_paper(saved)]


def test_a_guest_s_oddest_name_comes_back(server):
    home = Device.founding(server)
    home.write_on_pad([[1, 2, 3]], home.members, guests=["\u3164 (2)", "W" * 24])
    assert Device.importing(server, home.export).book == home.book


@pytest.mark.parametrize(
    ("content", "key", "why"),
    [
        (b"SQLite format 3\0\x10\0\xff" + bytes(99), "not_a_family", "backup"),
        (b"\x89PNG\r\n", "not_a_family", None),
        (b"", "not_a_family", None),
        (b'{"game": "biberbande"}', "not_a_family", None),
        ('{"name": "Müller"}'.encode("cp1252"), "bad_family", "encoding"),
        (b'{"name": "M', "bad_family", "cut_off"),
        (b'{"name": tru', "bad_family", "cut_off"),
        (b'{"name": "M",}', "bad_family", "json"),
        (b'{"name": "M" "games": []}', "bad_family", "json"),
        (b'{"games": [' + b"[]," * 2**20 + b"[]]}", "bad_family", "field"),
        (b'{"options": [' + b"[]," * 2**20 + b"[]]}", "bad_family", "too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_export_is_told_what_it_is(server, content, key, why):
    refused = refusal(server, content)
    assert refused["key"] == key and why in (None, refused["values"].get("why"))
