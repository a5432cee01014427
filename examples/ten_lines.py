"""A Biberbande bot in ten lines: keep low cards in place of the worst one, and knock when low.

kartentisch simulate biberbande --bots examples/ten_lines.py:Thrifty,random
"""

from kartentisch.games.biberbande.view import BiberbandeView


class Thrifty:
    def __init__(self, seed: int | None = None) -> None: ...

    def choose(self, view: BiberbandeView) -> str:
        row = [int(s.card) if s.card and s.card.isdigit() else 5 for s in view.rows[view.seat or 0]]
        if view.step == "close":
            return "knock" if sum(row) <= 10 or view.turns > 40 else "pass"
        if view.drawn and view.drawn.isdigit() and int(view.drawn) < max(row):
            return f"keep {row.index(max(row)) + 1}"
        return "discard" if view.drawn else "draw"
