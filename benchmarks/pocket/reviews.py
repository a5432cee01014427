"""How long a whole review takes, asked for as the page asks."""

import json
import time
from itertools import islice
from typing import Any

import kartentisch as kt
from benchmarks.coaching.reviews import with_blunders
from benchmarks.strength import SEED
from tests.pocket.worker import Worker

_GAMES = 4  # so that each size of table has its turn


def waits(page: Any) -> None:
    script = page.evaluate("document.querySelector('script[src]').src")
    worker = Worker(page, script.replace("main.js", "worker.js"))
    for name in kt.GAMES:
        taken, alike = [], 0
        for record, _ in islice(with_blunders(name, 200, SEED), _GAMES):
            started = time.perf_counter()
            while (answer := worker.http.post("api/review?wait=1", json=record)).status_code == 202:
                pass
            taken.append(time.perf_counter() - started)
            alike += answer.json() == json.loads(json.dumps(kt.review(record).to_json()))
        seconds = f"{min(taken):.1f} to {max(taken):.1f} s"
        print(f"{name}: reviews take {seconds}, and {alike} of {_GAMES} are as at home", flush=True)
