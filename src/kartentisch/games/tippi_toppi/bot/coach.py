"""What the coach knows of this game."""

from typing import cast

from kartentisch.bots.coach import Coach, Reason
from kartentisch.core.move import Move
from kartentisch.core.rng import Rng
from kartentisch.games.tippi_toppi.bot.hints import Play, explain
from kartentisch.games.tippi_toppi.bot.speaking import signals
from kartentisch.games.tippi_toppi.cards import covered
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState
from kartentisch.games.tippi_toppi.view import TippiToppiView

_TASKS_PER_CARD = 0.5  # what a good team gets done
_STUCK = 3.0  # the whole loss would drown all else in noise, and the chance to win has it


def describe(view: TippiToppiView, move: TippiToppiMove) -> Reason:
    return "play", {"card": str(move.card), "place": move.pile}


def compare(view: TippiToppiView, better: TippiToppiMove, worse: TippiToppiMove) -> Reason | None:
    good, bad = Play(view, better), Play(view, worse)
    next_hands = good.hands[good.follower], bad.hands[good.follower]
    is_fatal = view.options["stuck"] == "lose" or view.players == 1
    if is_fatal and good.fitting(next_hands[0]) and not bad.fitting(next_hands[1]):
        return "stuck", {"seat": good.follower, "card": str(worse.card), "place": worse.pile}
    return next(good.merits(bad), None)


def missed_signal(view: TippiToppiView, move: TippiToppiMove) -> tuple[Move, Reason] | None:
    """The seat could have finished a task next, kept quiet, and a play for nothing spoilt it."""
    seat, mover = view.seat or 0, view.turn
    has_spoken = any(said.seat == seat for said in view.signals)
    if mover is None or has_spoken or (mover + 1) % view.players != seat:
        return None
    now, then = Play(view, None), Play(view, None)
    then.row = covered(now.row, move.pile - 1, move._card)
    hand = list(view.hand)
    doable = [task for task in view.tasks if now.meeting(task, hand)]
    if not doable or then.met() or any(then.meeting(task, hand) for task in view.tasks):
        return None
    said = cast(list[TippiToppiMove], signals(view, Rng(bytes(16))))
    telling = [signal for signal in said if signal.pile == move.pile] or said
    values: dict[str, int | str] = {"seat": seat, "other": mover, "place": move.pile}
    return (telling[0], ("spoilt", {**values, "task": str(said[0].task)})) if said else None


def points(state: TippiToppiState, seat: int) -> float:
    """The tasks that are done, and those that the cards left are good for, needed or not."""
    to_come = _TASKS_PER_CARD * (int(state.draw_pile.size()) + sum(map(len, state.hands)))
    is_lost = state.over and not state.winners
    return len(state.done) + (max(0.0, to_come - _STUCK) if is_lost else to_come)


COACH = Coach(
    explain=explain,
    describe=describe,
    compare=compare,
    missed_signal=missed_signal,
    glaring=("meets", "stuck"),
    points=points,
    noticeable=0.5,
    horizon=10,
    budget=1_000_000,
)
