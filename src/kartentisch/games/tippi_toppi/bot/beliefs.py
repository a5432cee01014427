"""Imagined deals that fit what the others have said, and what they have not."""

from mypy_extensions import i64

from kartentisch.core.piles import DrawPile
from kartentisch.core.rng import Rng
from kartentisch.games.tippi_toppi.bot.listening import Clue, Guess, unseen_by
from kartentisch.games.tippi_toppi.knowledge import Worlds
from kartentisch.games.tippi_toppi.rules import TippiToppiState


def guesses_of(worlds: Worlds, listener: i64) -> list[Guess]:
    state, unseen = worlds.known, unseen_by(worlds.known, listener)
    # The rules allow no false `have`, so every deal fits those already.
    talk = [said for said in state.talk if said.signal.says != "have"]
    guesses = [Guess(state, talk, seat, unseen) for seat in worlds.hidden]
    return [guess for guess in guesses if guess.clues or guess.trust]


def likely_world(worlds: Worlds, guesses: list[Guess]) -> TippiToppiState:
    """A deal whose hands have traded with the draw pile, so as to fit the guesses."""
    state = worlds.deal()
    if not guesses:
        return state
    pile = state.draw_pile.cards()
    for guess in guesses:
        _trade(guess, state.hands[guess.seat], pile, worlds.rng)
    state.draw_pile = DrawPile(pile)
    return worlds.deal() if state.is_stuck() else state


def _trade(guess: Guess, hand: list[int], pile: list[int], rng: Rng) -> None:
    if guess.trust and rng.chance() < guess.trust:
        for at in range(len(hand)):
            if guess.lacks >> i64(hand[at]) & 1:
                places = [n for n, card in enumerate(pile) if not guess.lacks >> i64(card) & 1]
                if places:
                    place = rng.pick(places)
                    hand[at], pile[place] = pile[place], hand[at]
    free = list(range(len(hand)))
    for clue in guess.clues:
        card = _drawn(clue, rng)
        if card not in hand and card in pile:
            at = rng.pick(free)
            pile[pile.index(card)], hand[at] = hand[at], card
        if card in hand and hand.index(card) in free:
            free.remove(hand.index(card))
    hand.sort()


def _drawn(clue: Clue, rng: Rng) -> int:
    rest, drawn = rng.chance(), 0
    for card, chance in clue:
        if rest >= 0:
            drawn = card
        rest -= chance
    return drawn
