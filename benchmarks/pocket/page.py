"""The page: its weight, its start, and whether a bot freezes the page."""

import contextlib
import itertools
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import psutil

from tests.pocket import sites

FIRST_STARTS, LATER_STARTS = 4, 10
_SLICE_SECONDS = 0.01

# Taps as soon as there is something to tap, and notes when the cards lie on the table.
_FIRST_DEAL = """
window.times = {};
new MutationObserver(() => {
  const button = document.querySelector('[data-key^="quick:"]');
  if (button && !times.start) { times.start = performance.now(); button.click(); }
  const opponent = document.querySelector('[data-key="play-bot"]');
  if (opponent && !times.asked) { times.asked = true; opponent.click(); }
  if (document.querySelector(".board [data-spot]")) times.deal ??= performance.now();
}).observe(document, {childList: true, subtree: true});
"""
_LONGEST_FRAME = """() => new Promise((resolve) => {
  let longest = 0, last = performance.now();
  const end = last + 15000;
  requestAnimationFrame(function frame() {
    const now = performance.now();
    [longest, last] = [Math.max(longest, now - last), now];
    now < end ? requestAnimationFrame(frame) : resolve(longest);
  });
})"""


@contextlib.contextmanager
def throttled(times: int) -> Iterator[None]:
    """Stops the browser for most of each moment. DevTools' throttle would spare its workers."""
    is_over = threading.Event()

    def throttle() -> None:
        browser: list[psutil.Process] = []
        for count in itertools.count():
            _tell(browser, psutil.Process.suspend)
            again_at = time.monotonic() + (times - 1) * _SLICE_SECONDS
            if count % 5 == 0:  # it starts processes as it goes
                with contextlib.suppress(psutil.NoSuchProcess):
                    family = psutil.Process().children(recursive=True)
                    browser = [one for one in family if "chrom" in one.name()]
            time.sleep(max(0, again_at - time.monotonic()))
            _tell(browser, psutil.Process.resume)
            if is_over.wait(_SLICE_SECONDS):
                return

    thread = threading.Thread(target=throttle if times > 1 else None)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def _tell(processes: list[psutil.Process], signal: Callable[[psutil.Process], None]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            signal(process)


def first_visit(traveller: Any, host: Any) -> None:
    traveller.go_home().ready()
    page, rest = sites.weights(host)
    print(f"Start page {page / 1e3:.0f} kB, the engine and all the rest {rest / 1e6:.2f} MB")


def first_starts(context: Any, folders: dict[str, Path]) -> None:
    """With the download. To the browser, each new port is a site that it has never seen."""

    def start(name: str) -> dict[str, float]:
        with sites.Host(folders[name]) as host:
            return _start(context, host.home)

    _in_turns("First visit", list(folders), start, FIRST_STARTS)


def later_starts(context: Any, folders: dict[str, Path], times: int) -> None:
    with contextlib.ExitStack() as stack:
        homes = {name: stack.enter_context(sites.Host(it)).home for name, it in folders.items()}
        for home in homes.values():
            _start(context, home)
        title, rounds = (f"Throttled {times} times", 5) if times > 1 else ("Later", LATER_STARTS)
        _in_turns(title, list(homes), lambda name: _start(context, homes[name], times), rounds)


def _start(context: Any, home: str, times: int = 1) -> dict[str, float]:
    with context.new_page() as page:
        page.add_init_script(_FIRST_DEAL)
        with throttled(times):
            page.goto(home)
            page.wait_for_function("() => times.deal", polling=200)
        return dict(page.evaluate("times"))


def _in_turns(
    title: str, names: list[str], start: Callable[[str], dict[str, float]], rounds: int
) -> None:
    taken: dict[str, list[dict[str, float]]] = {name: [] for name in names}
    for number in range(rounds):
        for name in names[:: -1 if number % 2 else 1]:
            taken[name].append(start(name))
    for name, starts in taken.items():
        shown, dealt = (_spread([one[it] / 1000 for one in starts]) for it in ("start", "deal"))
        print(f"{title}, {name}: start page {shown} s, deal {dealt} s", flush=True)
    if len(names) == 2:
        ratios = [ours["deal"] / other["deal"] for ours, other in zip(*taken.values(), strict=True)]
        print(f"  In {rounds} pairs, the deal takes {_spread(ratios)} times the other's time")


def _spread(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f}-{max(values):.2f})"


def while_bots_think(traveller: Any) -> None:
    """Four of the top rung play among themselves, as fast as they can."""
    traveller.go_home().open_table("tap-the-stack", bots=3)
    for bot in traveller.states[-1]["table"]["people"][1:]:
        traveller.open_person(bot["label"])
        traveller.choose("rung:8")
        traveller.close_dialogs()
    traveller.deal()
    traveller.open_person("Mia")
    traveller.tap("mind")
    before = traveller.game["version"]
    longest = traveller.page.evaluate(_LONGEST_FRAME)
    moves = traveller.game["version"] - before
    print(f"Longest frame during {moves} moves of bots that search: {longest:.0f} ms")
