"""From a package's `Rules` to what the rest of Kartentisch asks of any game."""

from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from kartentisch.bots.spec import BotSpec
from kartentisch.core.errors import IllegalMove, quote
from kartentisch.core.events import Event
from kartentisch.core.move import Move
from kartentisch.core.narration import Phrase, phrase
from kartentisch.core.rng import Rng
from kartentisch.core.shuffling import Dealer
from kartentisch.core.spec import Lesson, Option, Options, Spec, stacked
from kartentisch.core.view import View
from kartentisch.tabletop.features import most_features, write_features
from kartentisch.tabletop.rules import Rules
from kartentisch.tabletop.state import SCORES, Box, PlainMove, Tabletop, installed
from kartentisch.tabletop.view import PlainView, imagine, view_of
from kartentisch.tabletop.words import catalogue_of

_OFFERS = 8


class PlainSpec(Spec, frozen=True, kw_only=True, eq=False):
    box: Box
    worded: frozenset[str]
    """The keys of its catalogue."""

    def __reduce__(self) -> tuple[object, ...]:
        return installed, (self.name,)

    def narrate(self, event: Event) -> Phrase | None:
        told = Spec.narrate(self, event)
        is_unworded = told and event.kind == "game_end" and told.key not in self.worded
        return Phrase("end.over", {}) if is_unworded else told


def spec_from(rules: Rules) -> tuple[PlainSpec, BotSpec]:
    box = Box(rules)
    words = catalogue_of(box, "en")
    spec = PlainSpec(
        box=box,
        worded=frozenset(words),
        name=rules.name,
        title=words["title"],
        players=rules.players,
        options=tuple(map(_with_offers, rules.options)),
        with_children={},
        scoring=box.scoring,
        score_range=SCORES,
        notation=box.notation,
        lesson=_lesson(box),
        view_type=PlainView,
        setup=partial(Tabletop, box),
        view=view_of,
        imagine=partial(imagine, box),
        refusal=partial(_refusal, frozenset(words)),
        wording=_wording,
        narrated=tuple(key.split(".")[1] for key in words if key.startswith("event.")),
    )
    bots: dict[str, Any] = {"medium": partial(_own_move, box)} if rules.bot else {}
    return spec, BotSpec(write_features=write_features, most_features=most_features(box), **bots)


def _with_offers(option: Option) -> Option:
    """A lobby offers only numbers that are listed: by default all of a short span."""
    if option.offered or not option.span:
        return option
    low, high = option.span
    return replace(option, offered=(*range(low, high, -(-(high - low) // _OFFERS) or 1), high))


def _wording(own: Move) -> Phrase:
    move = cast(PlainMove, own._veiled or own)
    return phrase(
        f"move.{move.verb}", {"card": move.card, "choice": move.choice, "move": str(move)}
    )


def _refusal(worded: frozenset[str], state: Tabletop, seat: int, move: Move) -> IllegalMove:
    own = state.box.rules.refusal(state, str(move))
    if own is None:
        return IllegalMove(f"'{move}' is not allowed now")
    if not isinstance(own, IllegalMove):
        raise TypeError(f"refusal must give an IllegalMove or None, not {quote(own)}")
    return own if f"refused.{own.key}" in worded else IllegalMove(str(own))


def _own_move(box: Box, view: View, rng: Rng) -> Move:
    assert box.rules.bot
    answer = box.rules.bot(view)
    move = box.moves.get(str(answer))
    if move is None or move not in view.legal_moves:
        raise LookupError(f"bot gave {quote(answer)}, which is not among the view's legal_moves")
    return move


def _lesson(box: Box) -> Lesson | None:
    """Who makes each move follows from playing them."""
    if not (lesson := box.rules.lesson):
        return None
    try:
        order = stacked(box.deck, box.names, " ".join(lesson.top))
    except ValueError:
        raise ValueError("the lesson's top has cards that are not in the deck") from None
    options: Options = {it.name: it.default or 0 for it in box.rules.options} | {"first": 0}
    options |= {it.name: lesson.players for it in box.rules.options if it.default is None}
    dealer = Dealer(bytes(16), (order,), _no_shuffle)
    state = Tabletop(box, lesson.players, options, dealer)
    moves: list[tuple[int, str]] = []
    state.deal()
    for move in map(box.notation.parse, lesson.moves):
        if state.over or move not in state.moves(state.turn):
            raise ValueError(f"the lesson's move {len(moves) + 1}, '{move}', is not legal")
        moves.append((int(state.turn), str(move)))
        state.play(state.turn, move)
    return Lesson(lesson.players, {}, (order,), tuple(moves))


def _no_shuffle(cards: list[str], number: int, deal: int | None) -> list[str]:
    raise ValueError("a lesson must end before anything is shuffled again")
