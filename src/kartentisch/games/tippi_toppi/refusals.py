"""Why a move or a signal of Tippi Toppi is refused."""

from kartentisch.core.errors import IllegalMove
from kartentisch.games.tippi_toppi.cards import NAMES, top
from kartentisch.games.tippi_toppi.moves import TippiToppiMove
from kartentisch.games.tippi_toppi.rules import TippiToppiState


def refusal(state: TippiToppiState, seat: int, move: TippiToppiMove) -> IllegalMove:
    if move.is_signal:
        return _unsayable(state, move)
    if move.card is None:
        return IllegalMove("timeup is for High Speed, and no seat gives it (P10)", "no_timeup")
    if move._card not in state.hands[seat]:
        return IllegalMove(f"you do not hold {move.card}", "not_in_hand", card=move.card)
    below = NAMES[top(state.row, move.pile - 1)]
    message = f"{move.card} has neither the colour nor the value of {below} (P5)"
    return IllegalMove(message, "does_not_fit", card=move.card, place=move.pile)


def _unsayable(state: TippiToppiState, signal: TippiToppiMove) -> IllegalMove:
    if state.variant.talk == "silent":
        return IllegalMove("this game is played in silence (P11)", "silent")
    if signal.task is not None:
        return IllegalMove(f"{signal.task} is not an open task (P9)", "task_not_open")
    if state.variant.talk == "limited":
        return IllegalMove("never name a value or a colour from your hand (P9)", "talk_limited")
    return IllegalMove("you can only name what you hold (P12)", "not_true")
