"""How long a family's page and its book take to load, with 50 games and with 5,000."""

import json
import random
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import kartentisch as kt

from .load.processes import free_port, kartentisch, request

SIZES = (50, 5000)
REQUESTS = 300


def family_with(games: int) -> dict[str, Any]:
    rng, game = random.Random(1), kt.new_game("biberbande", 4, seed=1)
    while not game.is_over:
        game.play(rng.choice(game.legal_moves()))
    names = ["Mama", "Papa", "Lina", "Tom", "Oma"]
    members = [
        {"id": n, "name": name, "animal": n, "grown_up": True} for n, name in enumerate(names, 1)
    ]

    def line(number: int) -> dict[str, Any]:
        players = [
            {"name": names[id_ - 1], "avatar": id_, "member": id_, "score": rng.randrange(99)}
            for id_ in rng.sample(range(1, 6), 4)
        ]
        about = {"key": f"{number:016x}", "game": rng.choice(kt.GAMES), "played_at": number}
        return about | {"players": players, "rounds": [], "record": game.record()}

    head = {"format": "kartentisch-family", "version": 1, "name": "Many", "options": {}, "cups": []}
    return head | {"members": members, "games": [line(number) for number in range(games)]}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        kartentisch(port := free_port(), Path(folder, "db")),
    ):
        saved = {size: family_with(size) for size in SIZES}
        tokens = {
            size: request(port, "/api/families/import", saved[size])["token"] for size in SIZES
        }
        waits: dict[tuple[int, str], list[float]] = {}
        for _ in range(REQUESTS):
            for size, token in tokens.items():
                for route in ("/api/family", "/api/family/book"):
                    began = time.perf_counter()
                    request(port, route, token=token)
                    waits.setdefault((size, route), []).append(time.perf_counter() - began)
    print("| Games | Export | Page, median | Book, median |\n|--:|--:|--:|--:|")
    for size in SIZES:
        page, book = (
            statistics.median(times) * 1000 for (of, _), times in waits.items() if of == size
        )
        megabytes = len(json.dumps(saved[size])) / 1e6
        print(f"| {size:,} | {megabytes:.1f} MB | {page:.1f} ms | {book:.1f} ms |")


if __name__ == "__main__":
    main()
