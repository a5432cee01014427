"""Events as sentences."""

import unicodedata
from typing import Any

import msgspec

from kartentisch.cli.words import Words
from kartentisch.core.errors import IllegalMove
from kartentisch.core.events import Event
from kartentisch.core.move import SEAT_LETTERS, Move

_LONGEST_NAME = 40


def printable(text: str) -> str:
    """Other people's text, without the control characters that a terminal would obey."""
    unsafe = ("Cc", "Cs", "Zl", "Zp")
    return "".join("\ufffd" if unicodedata.category(c) in unsafe else c for c in text)


class Narrator:
    def __init__(self, words: Words, players: int, names: object = None) -> None:
        """`names` is a record's optional field, so it may be anything."""
        given = names if isinstance(names, list) and len(names) == players else [None] * players
        shown = [
            printable(name.strip()[:_LONGEST_NAME]) if isinstance(name, str) else ""
            for name in given
        ]
        self.words = words
        # Moves name seats by letter, and the letter also tells two Mias apart.
        self.names = [
            f"{name} ({letter})" if name else letter
            for name, letter in zip(shown, SEAT_LETTERS, strict=False)
        ]

    def tell(self, event: Event) -> list[str]:
        """What happened. A kind of event that the catalogue does not word is silent."""
        if event.move is not None:
            return [self.move(event.seat, event.move)]
        if event.kind == "game_end":
            return [self.words(f"end.{event.reason}"), self._result(event)]
        key = f"event.{event.kind}"
        values = msgspec.structs.asdict(event)
        values |= {"name": self._name(event.seat), "count": len(event.cards or ())}
        told = [self.words.fill(key, values)] if key in self.words else []
        return told + self._sums(event)

    def move(self, seat: int | None, move: Move) -> str:
        values: dict[str, Any] = {name: getattr(move, name) for name in dir(move) if name[0] != "_"}
        # The most exact key wins: `move.aim.self` by a word, `move.say.have.colour` by a field.
        key = f"move.{move.verb}"
        for detail in [*str(move).split()[1:], *(name for name in values if values[name])]:
            exact = f"{key}.{detail}"
            if detail != "other" and any(
                f"{k}.".startswith(f"{exact}.") for k in self.words.sentences
            ):
                key = exact
        values["count"] = values.get("from_hand", 0) + len(values.get("piles", ()))
        values |= {"name": self._name(seat), "other": self._name(values.get("other"))}
        return self.words.fill(key, values) if key in self.words else f"{values['name']}: {move}"

    def refusal(self, refusal: IllegalMove) -> str:
        key = f"refused.{refusal.key}"
        return self.words.fill(key, refusal.values) if key in self.words else str(refusal)

    def totals(self, scores: tuple[int, ...]) -> str:
        return ", ".join(f"{name} {score}" for name, score in zip(self.names, scores, strict=True))

    def _name(self, seat: int | None) -> str:
        return "" if seat is None or seat < 0 else self.names[seat]

    def _sums(self, event: Event) -> list[str]:
        if not (event.hands and event.points and event.scores):
            return []
        return [
            self.words(
                "terminal.sum",
                name=name,
                cards=" ".join(f"[{self.words.term('card', card)}]" for card in hand) or "-",
                points=points,
                total=total,
            )
            for name, hand, points, total in zip(
                self.names, event.hands, event.points, event.scores, strict=True
            )
        ]

    def _result(self, event: Event) -> str:
        winners = [self.names[seat] for seat in event.winners or ()]
        scores = self.totals(event.scores or ())
        if not winners:
            return self.words("terminal.lost", scores=scores)
        return self.words(
            "terminal.won", count=len(winners), names=", ".join(winners), scores=scores
        )
