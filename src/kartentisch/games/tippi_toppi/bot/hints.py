"""Why a play or a signal of Tippi Toppi is good."""

from collections.abc import Iterator

from kartentisch.bots.coach import Reason
from kartentisch.games.tippi_toppi.bot.outlook import meets
from kartentisch.games.tippi_toppi.cards import NAMES, covered, fitting, row_of
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.tasks import TASK_NAMES, TASKS_BY_POSITIONS
from kartentisch.games.tippi_toppi.view import TippiToppiView


def explain(view: TippiToppiView, move: TippiToppiMove) -> Reason:
    if move.is_signal:
        about = {"task": move.task, "place": move.pile, "colour": move.colour, "value": move.value}
        key = f"say.{move.says}" + (".colour" if move.colour else ".value" if move.value else "")
        return key, {name: blank for name, blank in about.items() if blank}
    play = Play(view, move)
    key, values = next(play.merits(Play(view, None)), ("keeps_going", {}))
    return key, {"card": str(move.card), "place": move.pile, **values}


class Play:
    """The table after a move, as far as its seat can tell; without a move, the table as it is."""

    def __init__(self, view: TippiToppiView, move: TippiToppiMove | None) -> None:
        self.seat = view.seat or 0
        self.follower = (self.seat + 1) % view.players
        self.is_made = move is not None
        tasks = TASKS_BY_POSITIONS[str(view.options["positions"])]
        self.tasks = {name: tasks[TASK_NAMES.index(name)] for name in view.tasks}
        self.row: int = row_of([NAMES.index(card) for card in view.piles])
        self.hands = [[card for card in hand if card] for hand in view.hands]
        if move is not None:
            self.row = covered(self.row, move.pile - 1, move._card)
            self.hands[self.seat].remove(str(move.card))
        others = [card for at, hand in enumerate(self.hands) if at != self.seat for card in hand]
        self.to_come = [*view.unseen, *others]

    def met(self) -> list[str]:
        return [name for name, task in self.tasks.items() if task.met(self.row)]

    def meeting(self, task: str, cards: list[str]) -> list[str]:
        return [c for c in cards if meets(self.tasks[task], NAMES.index(c), self.row)]

    def fitting(self, cards: list[str]) -> int:
        return len([card for card in cards if fitting(NAMES.index(card), self.row)])

    def merits(self, other: "Play") -> Iterator[Reason]:
        """What speaks for this table and not for the `other`, the plainest first."""
        met, others = self.met(), other.met()
        news = [task for task in met if task not in others]
        if news and len(met) >= len(others):
            yield "meets", {"task": news[0], "count": len(met)}
        waiting = [task for task in self.tasks if task not in met and task not in others]
        for seat in (self.follower, self.seat):
            for task in waiting:
                cards = self.meeting(task, self.hands[seat])
                if cards and not (other.is_made and other.meeting(task, other.hands[seat])):
                    yield self._prepares(seat, task, cards[0])
        gains = [
            len(self.meeting(task, self.to_come)) - len(other.meeting(task, self.to_come))
            for task in waiting
        ]
        if gains and max(gains) > 0:
            yield "prepares", {"task": waiting[gains.index(max(gains))]}
        if self.fitting(self.to_come) > other.fitting(self.to_come):
            yield "makes_room", {}

    def _prepares(self, seat: int, task: str, card: str) -> Reason:
        values: dict[str, int | str] = {"task": task, "colour": card[:-1], "value": int(card[-1])}
        if seat == self.seat:
            return "prepares_own", values
        return "prepares_next", {**values, "seat": seat}
