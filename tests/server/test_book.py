"""The family's book, its cups, the score pad, and the files that it goes into."""

import csv
import json

import pytest

import kartentisch as kt
from tests.server.families import Device, play_a_game


@pytest.fixture
def mama(server):
    device = Device.founding(server)
    device.add("Papa", here=True).add("Lina", here=True)
    return device


def standings(device, game="biberbande"):
    found = device.get("/book")["tally"][game]["standings"]
    return [found.get(str(member["id"])) for member in device.get()["members"]]


def imported(server, data):
    answer = server.http.post("api/families/import", content=data).json()
    return Device(server, answer["token"]) if "token" in answer else answer


def test_a_finished_game_can_be_looked_back_on_unless_its_cards_are_in_play(server):
    mama = Device.founding(server)
    host, _ = play_a_game(mama, mama.add("Papa"))
    mama.get()
    (line,) = mama.get("/book")["lines"]
    scores = host.game["result"]["scores"]
    assert [player["score"] for player in line["players"]] == scores
    assert list(kt.replay(mama.get(f"/book/{line['key']}")).scores) == scores
    host.do("start", same_deal=True)
    refused = mama.get(f"/book/{line['key']}")
    assert refused["key"] == "record_in_play" and host.code in refused["message"]
    assert [game["record"] for game in mama.export["games"]] == [None]


def test_wins_places_bests_and_who_beats_whom(mama):
    me, papa, lina = members = mama.members
    mama.write_on_pad([[5, 9, 1], [5, 1, 20]], members)
    mama.write_on_pad([[7, 3, 12, 0]], members, guests=["Tom"])
    mine, his, _ = standings(mama)
    assert mine == {
        "games": 2,
        "wins": 1,
        "places": [1, 0, 1, 0],
        "best": 7,
        "bests": {
            "rounds=2": {"options": {"rounds": 2}, "score": 10},
            "rounds=1": {"options": {"rounds": 1}, "score": 7},
        },
        "beats": {str(lina): 2},
        "recent": [10, 7],
        "ladder": None,
    }
    assert (his["wins"], his["beats"]) == (1, {str(lina): 2, str(me): 1})
    for level, done, team in [(14, 14, [me, papa]), (12, 12, [papa, me]), (20, 9, [me, papa])]:
        mama.write_on_pad([[done]], team, "tippi-toppi", level=level)
    assert mama.get("/book")["tally"]["tippi-toppi"]["teams"] == [
        {"members": [me, papa], "hardest": 14, "options": {}}
    ]


def test_a_cup_runs_over_any_games_and_follows_a_correction(mama):
    members = mama.members
    mama.write_on_pad([[1, 2, 3]], members)
    mama.do("start_cup", name="Advent", games=2)
    assert mama.refusal("start_cup", name="Another", games=2) == "cup_running"
    mama.write_on_pad([[1, 2, 3]], members, "tap-the-stack")
    mama.write_on_pad([[12]], members[1:], "tippi-toppi")
    mama.write_on_pad([[1, 2, 3]], members)
    assert list(mama.get()["cup"]["points"].values()) == [3, 4, 3]
    mama.do("correct_line", key=mama.get("/book")["lines"][2]["key"])
    mama.do("write_points", round=0, player=2, points=0), mama.do("close_pad", keep=True)
    book = mama.get("/book")
    assert (book["games"], list(book["cups"][0]["points"].values())) == (4, [2, 3, 5])


def test_the_pad_names_the_round_whose_points_are_missing_and_loses_nothing(mama):
    mama.do("open_pad", game="biberbande", members=mama.members[:2])
    for number, player in [(0, 0), (0, 1), (1, 0)]:
        mama.do("write_points", round=number, player=player, points=4)
    refused = mama.request("POST", body={"type": "close_pad", "keep": True}).json()
    assert (refused["key"], refused["values"]) == ("points_missing", {"round": 2})
    assert mama.get()["pad"]["rounds"] == [[4, 4], [4, None]]
    assert mama.refusal("write_points", round=0, player=2, points=1) == "no_seat"


def test_a_removed_member_leaves_the_book(server):
    mama = Device.founding(server)
    papa = mama.add("Hieronymus")
    play_a_game(mama, papa)
    mama.get(), mama.do("remove_member", member=papa.members[0])
    assert papa.get()["key"] == "not_family"
    assert "Hieronymus" not in json.dumps([mama.get("/export"), mama.get("/book")])
    assert (standings(mama)[0]["games"], standings(mama)[0]["beats"]) == (1, {})


@pytest.mark.parametrize(("language", "delimiter"), [("de", ";"), ("en", ",")])
def test_the_spreadsheet_keeps_names_as_text(mama, language, delimiter):
    names = ["=1+1", "007", "@Oma", 'Zoë; "a", b', "Mai 5", "Wahr", "-x", "李雷"]
    mama.write_on_pad([list(range(9))], mama.members[:1], guests=names)
    data = mama.request("GET", f"/export?csv={language}").content
    assert data.startswith(b"\xef\xbb\xbf")
    head, *rows = csv.reader(data.decode("utf-8-sig").splitlines(), delimiter=delimiter)
    assert head[0] == {"de": "Datum", "en": "Date"}[language]
    plain = ("Mama", 'Zoë; "a", b', "李雷")
    assert [row[2] for row in rows] == [n if n in plain else f"'{n}" for n in ["Mama", *names]]
    assert [row[3:5] for row in rows[:2]] == [["1", "0"], ["2", "1"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_family_moves_to_another_server_whole(mama, own_server, encoding):
    mama.do("start_cup", name="Zoës Pokal", games=3)
    mama.write_on_pad([[1, 2, 3]], mama.members)
    play_a_game(mama)
    mama.get()
    saved = mama.get("/export")
    there = imported(own_server, json.dumps(saved, indent=2, ensure_ascii=False).encode(encoding))
    assert (there.get("/export"), there.get("/book")) == (saved, mama.get("/book"))
    assert there.members == mama.members[:1]
    there.do("add_member", name="Oma", animal=1)
    assert len({member["id"] for member in there.get()["members"]}) == 4


@pytest.mark.parametrize(
    ("change", "key", "cause"),
    [
        ({"format": "kartentisch"}, "not_a_family", ""),
        ({"version": 3}, "family_too_new", ""),
        ({"members": []}, "bad_family", "no grown-up"),
        ({"name": ""}, "name_empty", ""),
        ({"options": {"Skat?": {}}}, "bad_family", "Skat?"),
        ({"games": [{"key": "x"}]}, "bad_family", "$.games[0].key"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(server, mama, change, key, cause):
    refused = imported(server, json.dumps(mama.get("/export") | change))
    assert refused["key"] == key and cause in refused["message"]
    assert "line 1" in imported(server, json.dumps(mama.get("/export"))[:50])["message"]
