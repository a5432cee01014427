"""Leagues, and the sequential test."""

import math
import random
from pathlib import Path
from statistics import NormalDist, fmean

import psutil
import pytest

import kartentisch as kt
from kartentisch.analysis.league import elo
from kartentisch.analysis.league.box import Box
from kartentisch.analysis.league.digest import digest_of
from kartentisch.analysis.league.sequential import ERROR_RATE, SequentialTest
from tests.cli.cluster import local_cluster
from tests.cli.conftest import run  # noqa: F401
from tests.server.running import until

BOT = """import os, time
import kartentisch as kt

class Bot:
    def __init__(self, seed):
        self.level, self.is_odd = kt.bot({level!r}, seed=seed), seed % 3 == 0

    def choose(self, view):
        print("thinking")
        if self.is_odd:
            {odd}
        return self.level.choose(view)
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(folder, level="easy", odd="pass"):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "bot.py").write_text(BOT.format(level=level, odd=odd))
    return f"{folder}/bot.py:Bot"


def league(bots, deals=None, **more):
    return kt.league("biberbande", bots, deals, **{"rounds": 1, "workers": 1, **more})


def test_two_versions_of_one_file_meet_and_the_test_stops_when_it_knows():
    new, old = written("new", "medium"), written("old", "random")
    result = league([new, old], margin=0.1)
    assert (result.test.verdict, list(result.ratings)) == ("better", [new, old])
    assert result.deals < 100 and result.ratings[new].elo.low < result.ratings[new].elo.mean - 20
    assert f"{new} is better than {old}." in str(result)
    assert league([old, new], margin=0.1).test.verdict == "not better"
    written("new", "random")
    same = league([new, old], margin=0.1)
    assert (same.test.verdict, same.test.share.mean, same.records) == ("not better", 0.5, [])
    assert f"{new} is not better than {old}" in str(same)
    assert same.folder != result.folder


def test_ratings_are_anchored_to_the_rungs_and_the_widest_deals_are_kept():
    result = league("medium,random", 40, anchors=[1, 7])
    ratings = result.ratings
    assert ratings["rung1"].elo.mean == 0
    assert ratings["random"].elo.high < ratings["medium"].elo.low
    assert ratings["random"].rung.mean < 2 < 5 < ratings["medium"].rung.mean
    games = [kt.replay(kt.read_record(Path(file).read_bytes())) for file in result.records]
    assert len(games) == 10 == len(list(Path(result.folder).glob("deal-*")))
    assert games[0].record()["shuffles"][0] == games[1].record()["shuffles"][0]
    gaps = [
        abs(a.scores[0] - a.scores[1] - b.scores[0] + b.scores[1])
        for a, b in zip(games[::2], games[1::2], strict=True)
    ]
    assert gaps == sorted(gaps, reverse=True) and gaps[-1] > 20


def test_an_interrupted_league_goes_on_to_the_same_result():
    def interrupt(done, planned):
        if done == 7:
            raise KeyboardInterrupt

    whole = league("easy,random", 12, anchors=[1], folder="whole")
    with pytest.raises(KeyboardInterrupt):
        league("easy,random", 12, anchors=[1], folder="parts", progress=interrupt)
    lines = Path("parts/deals.jsonl")
    assert len(lines.read_text().splitlines()) == 7
    lines.write_bytes(lines.read_bytes() + b'{"deal":7,"sha')
    parts = league("easy,random", 12, anchors=[1], folder="parts", workers=2)
    assert (whole.earlier, parts.earlier) == (0, 7)
    assert (parts.ratings, len(parts.records)) == (whole.ratings, len(whole.records))
    with pytest.raises(ValueError, match="was begun with options"):
        league("easy,random", 12, anchors=[1], folder="parts", rounds=2)


@pytest.mark.parametrize(
    ("odd", "cause"),
    [
        ("1 / 0", "it raised ZeroDivisionError"),
        ("os._exit(7)", "it crashed, with exit code 7"),
        ("time.sleep(600)", "it hung"),
        ("return 'peek 9'", "'peek 9', which is not legal"),
    ],
)
def test_a_bot_that_fails_loses_that_game_and_is_named(odd, cause):
    patience = 3 if "sleep" in odd else 60
    result = league({"mine": written("it", odd=odd), "easy": "easy"}, 2, seed=1, patience=patience)
    forfeits = result.forfeits["mine"]
    assert (list(result.forfeits), result.deals) == (["mine"], 2)
    assert 0 < forfeits.games < 4 and cause in forfeits.cause
    assert result.test.share.mean < 0.5
    assert f"mine lost by a fault: {forfeits.games}" in str(result)
    assert not kt.replay(kt.read_record(Path(forfeits.record).read_bytes())).is_over


def test_teams_and_policies_play_too():
    policy = kt.policy_bot(lambda features, mask: list(mask).index(True), "tippi-toppi", 2)
    bots = {"medium": "medium", "policy": policy}
    result = kt.league("tippi-toppi", bots, margin=0.2, workers=1, talk="silent")
    assert (result.test.verdict, result.options["tasks"], result.forfeits) == ("better", 20, {})


def test_on_a_cluster_it_gives_the_same_result_without_the_bots_files(tmp_path, monkeypatch):
    bots = [written("new", "medium"), written("old")]
    here, packed = league(bots, 6, folder="here"), Box.packed

    def packed_and_gone(box):
        """As on another machine."""
        sent = packed(box), box.digest()
        monkeypatch.setattr(box, "digest", lambda: sent[1])
        min(tmp_path.glob("*/bot.py")).unlink()
        return sent[0]

    monkeypatch.setattr(Box, "packed", packed_and_gone)

    with local_cluster(tmp_path) as address:
        there = league(bots, 6, folder="there", cluster=address)
        until(
            lambda: (
                not [
                    it for it in psutil.Process().children(True) if "box.serve" in str(it.cmdline())
                ]
            )
        )
    assert (there.test, there.forfeits) == (here.test, {})


def test_the_command_prints_ratings_and_draws_them(run):  # noqa: F811
    ran = run(
        "league biberbande --bots medium --anchors 1,rung7 --deals 8 --workers 1 --plot a.svg"
    )
    assert "rung7 (anchor)" in ran.out and "Elo (95%)" in ran.out
    assert "rung7" in Path("a.svg").read_text(encoding="utf-8")
    assert "no module 'nowhere'" in run("league biberbande --bots nowhere:Bot,easy").err
    Path("slip.py").write_text("class Bot:\n    def chose(self, view): ...")
    assert "slip.py:Bot cannot play" in run("league biberbande --bots slip.py:Bot,easy").err
    assert "--anchors takes" in run("league biberbande --bots easy --anchors hard").err


def test_a_bot_is_the_same_as_before_only_with_the_same_code_and_data():
    def closure(number):
        return lambda seed: number

    def in_a_notebook(source):
        exec(f"class Bot:\n def choose(self, view): return {source}", names := {})
        return names["Bot"]

    def all_kinds():
        policies = [kt.policy_bot(closure(it), "biberbande", 2) for it in (1, 2)]
        cells = map(in_a_notebook, ("'draw'", "'knock'"))
        return list(map(digest_of, [written, league, closure(1), closure(2), *policies, *cells]))

    assert all_kinds() == all_kinds()
    assert len(set(all_kinds())) == 8


def test_elo_is_recovered_from_exact_shares():
    true = {"a": 0, "b": 100, "c": 350}
    pairs = [("b", "a"), ("c", "a"), ("c", "b")]
    shares = [1 / (1 + 10 ** ((true[other] - true[one]) / 400)) for one, other in pairs]
    assert elo.fit(pairs, [shares] * 10_000, "a") == pytest.approx(true, abs=0.5)
    assert [elo.rung_at(it, {1: 0, 4: 100, 8: 300}) for it in (-9, 50, 200, 999)] == [1, 2.5, 6, 8]


@pytest.mark.parametrize("luck", [0, 0.6])
def test_the_sequential_test_keeps_its_error_rates_with_fewer_deals_than_a_fixed_one(luck):
    """In the share `luck` of the deals the cards decide, and the two games cancel out."""
    rng, margin, contests = random.Random(1), 0.05, 1000

    def contest(share):
        test, chance = SequentialTest(margin), 0.5 + (share - 0.5) / (1 - luck)
        while test.verdict == "undecided":
            wins = (rng.random() < chance) + (rng.random() < chance)
            test.add(0.5 if rng.random() < luck else wins / 2)
        return test

    fixed = (2 * NormalDist().inv_cdf(1 - ERROR_RATE) / margin) ** 2 * (1 - luck) / 8
    for share, wrong in [(0.5, "better"), (0.5 + margin, "not better")]:
        tests = [contest(share) for _ in range(contests)]
        errors = fmean(test.verdict == wrong for test in tests)
        assert errors < ERROR_RATE + 2 * math.sqrt(ERROR_RATE * (1 - ERROR_RATE) / contests)
        assert fmean(test.deals for test in tests) < 0.65 * fixed
