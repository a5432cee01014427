"""The journey's 40 missions. `scripts/benchmark journey --tune` finds their lengths."""

from fnmatch import fnmatch

from kartentisch.core.missions import Mission
from kartentisch.core.options import Options
from kartentisch.games.tippi_toppi.tasks import TASK_DECKS, TASK_NAMES

_GENTLE: Options = {"positions": "at_least", "stuck": "skip", "open_hands": True}
_COLOURS: Options = {"task_set": "colours"}
_SIMPLE: Options = {"simple_tasks": True}
_SUMS: Options = {"task_set": "sums"}
_OPEN: Options = {"open_hands": True}
_SKIP: Options = {"stuck": "skip"}
_FREE: Options = {"talk": "free"}
_SILENT: Options = {"talk": "silent"}

_PLACES = "adjacent_* apart_* alternate_[go]* alternate_pink alternate_purple"
_RARE = "double_* sum_orange_11 sum_pink_10 run_3* sum_purple_9 distinct_both"
_EACH_KIND = (
    "total_20 three_purple equal_pink_purple run_4* double_green_purple only_orange_purple"
    " sum_purple_9 alternate_purple all_odd distinct_both apart_green all_above_4 adjacent_pink"
)


def _mission(name: str, lengths: str, idea: str, options: Options, hand: int = 4) -> Mission:
    """`idea` has patterns of tasks' names. The others follow, with each kind in its turn."""
    deck = TASK_DECKS[str(options.get("task_set", "all")), bool(options.get("simple_tasks"))]
    names = [TASK_NAMES[task] for task in deck]
    own = [it for pattern in idea.split() for it in names if fnmatch(it, pattern)]
    kinds = [it.partition("_")[0] for it in names]
    turns = {it: kinds[:at].count(kinds[at]) for at, it in enumerate(names) if it not in own}
    more = sorted(turns, key=turns.__getitem__)
    counts = tuple(map(int, lengths.split()))
    return Mission(name, options | {"hand": hand}, tuple(dict.fromkeys(own)), tuple(more), counts)


MISSIONS = (
    # The meadow
    _mission("neighbours", "6 6 6 6", "adjacent_*", _COLOURS | _GENTLE, hand=5),
    _mission("threes", "6 7 7 7", "three_*", _COLOURS | _GENTLE, hand=5),
    _mission("gaps", "5 8 8 8", "apart_*", _COLOURS | _OPEN | _SKIP),
    _mission("leapfrog", "5 9 9 9", "alternate_*", _COLOURS | _OPEN | _SKIP),
    _mission("two_colours", "4 10 10 10", "only_*", _COLOURS | _OPEN | _SKIP),
    _mission("green", "7 11 11 11", "*green*", _COLOURS | _OPEN | _SKIP),
    _mission("rainbow", "8 12 12 11", "distinct_* apart_*", _COLOURS | _OPEN | _SKIP),
    _mission("hidden", "7 13 13 13", "adjacent_* apart_*", _COLOURS | _FREE | _SKIP),
    # The forest
    _mission("no_skipping", "6 14 14 13", "apart_* three_*", _COLOURS | _FREE),
    _mission("few_words", "7 13 14 13", "alternate_* only_*", _COLOURS),
    _mission("tall_and_small", "8 14 16 16", "all_* distinct_values", _SIMPLE | _OPEN),
    _mission("stairs", "11 16 17 17", "run_* distinct_values distinct_both", _SIMPLE | _OPEN),
    _mission("odd_and_even", "10 16 19 18", "all_even all_odd alternate_parity", _FREE),
    _mission("totals", "13 17 19 19", "total_*", _FREE),
    _mission("small_sums", "13 19 20 20", "sum_*_[2-7]", _FREE),
    _mission("scales", "13 18 19 19", "equal_*", _OPEN),
    # The river
    _mission("pink", "13 18 19 18", "*pink*", {}),
    _mission("large_sums", "10 16 18 20", "sum_*_1? sum_*_9 total_18 total_20", _FREE),
    _mission("silence", "8 12 12 14", "adjacent_* three_*", _COLOURS | _SILENT),
    _mission("doubles", "13 19 19 20", "double_*", _OPEN),
    _mission("light_luggage", "8 15 16 17", "apart_* distinct_*", _SIMPLE | _OPEN | _SKIP, hand=3),
    _mission("orange", "13 17 19 19", "*orange*", {}),
    _mission("all_different", "16 21 22 23", "distinct_* run_4* alternate_parity", {}),
    _mission("long_way", "17 23 24 25", _PLACES, {"positions": "at_least"}, hand=5),
    # The mountains
    _mission("purple", "15 19 20 21", "*purple*", {}),
    _mission("only_sums", "16 20 20 20", "sum_* total_*", _SUMS),
    _mission("opposites", "10 16 17 18", "all_* only_*", {}),
    _mission("footholds", "10 15 16 16", _PLACES, _COLOURS, hand=3),
    _mission("fog", "17 22 24 24", "total_* all_* run_* *_values *_parity", {}),
    _mission("cave", "15 19 20 20", "total_* sum_*", _SILENT),
    _mission("crystals", "13 20 22 23", _RARE, _OPEN),
    _mission("rope_bridge", "6 15 17 16", "three_* total_* apart_*", _FREE, hand=3),
    # The sky
    _mission("full_hands", "19 26 27 27", f"{_RARE} equal_* all_*", {}, hand=6),
    _mission("balloon", "16 21 23 24", "equal_* double_*", {}),
    _mission("crowds", "12 18 19 19", "three_* only_* distinct_colours", {}),
    _mission("moon", "12 15 16 17", "alternate_* run_*", _SILENT, hand=3),
    _mission("rescue", "9 14 15 17", "sum_* three_*", _SKIP, hand=3),
    _mission("comet", "23 25 27 27", "run_* all_* distinct_* total_*", _SILENT, hand=5),
    _mission("rarest", "15 20 23 24", f"{_RARE} all_even all_?????_4 total_10", {}),
    _mission("home", "17 23 25 26", _EACH_KIND, {}),
)
