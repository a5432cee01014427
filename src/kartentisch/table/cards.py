"""A table's cards: the engine's game, held to the shuffles that the log has."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from kartentisch.core.game import Game
from kartentisch.core.move import Move
from kartentisch.core.spec import Options
from kartentisch.games.loading import new_game_from
from kartentisch.table.randomness import Randomness, shuffle_from

Deals = Sequence[Sequence[str]]


class Played(NamedTuple):
    """All that it takes to lay the same cards again."""

    game: str
    players: int
    options: Options
    deals: Deals = ()
    """What to deal instead of shuffling, as far as it goes."""
    shuffles: Deals = ()
    moves: Sequence[tuple[int | None, str]] = ()
    seed: str | None = None
    """It decides in place of chance."""


class _Shuffles:
    """One game's source of shuffles: what the log has `stored`, a given deal, or else chance."""

    def __init__(self, randomness: Randomness, played: Played) -> None:
        self.randomness, self.deals, self.seed = randomness, played.deals, played.seed
        self.stored = list(played.shuffles)

    def __call__(self, cards: list[str], number: int, deal: int | None) -> Sequence[str]:
        if self.stored:
            return self.stored.pop(0)
        if deal is not None and deal < len(self.deals):
            return self.deals[deal]
        if self.seed:
            return shuffle_from(self.seed, cards, number, deal)
        return self.randomness.shuffle(cards, number)


class Cards:
    """They never change: a move gives new ones."""

    __slots__ = ("_source", "_tried", "game", "recorded", "shuffles")

    def __init__(self, source: _Shuffles, game: Game, recorded: int, shuffled_before: int) -> None:
        self._source = source
        self.game = game
        self.recorded = recorded
        """Moves and signals."""
        self.shuffles = game.unchecked.dealer.outcomes(shuffled_before)
        """Those that the last move has caused; at first, all."""
        self._tried: tuple[int | None, Move, Cards] | None = None

    @classmethod
    def laid(cls, randomness: Randomness, played: Played) -> Self:
        source = _Shuffles(randomness, played)
        game = new_game_from(source, played.game, played.players, played.options)
        for seat, move in played.moves:
            game.play(move, seat)
        return cls(source, game, len(played.moves), 0)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def after(self, seat: int | None, move: Move, stored: Deals = ()) -> "Cards":
        """Without `stored` shuffles, chance decides. Raises `IllegalMove`."""
        bare = self.game.unchecked
        self._source.stored = list(stored)
        game = Game(bare)
        game.play(move, seat)  # on a copy, as ever where shuffles come from outside
        cards = Cards(self._source, game, self.recorded + 1, bare.dealer.count)
        self._tried = seat, move, cards
        return cards

    def after_stored(self, seat: int | None, move: Move, stored: Deals) -> "Cards":
        """A move that was tried before it was stored is not played again."""
        if self._tried:
            tried_by, tried, cards = self._tried
            if tried_by == seat and tried is move and cards.shuffles == stored:
                return cards
        return self.after(seat, move, stored)

    def back_to(self, recorded: int) -> "Cards":
        """As they were after so many moves and signals, since which nothing was shuffled."""
        played = self.played()
        earlier = played._replace(moves=played.moves[:recorded])
        return Cards.laid(self._source.randomness, earlier)

    def played(self) -> Played:
        game, record, source = self.game, self.game.record(), self._source
        so_far = record["shuffles"], record["moves"]
        return Played(game.name, game.players, game.options, source.deals, *so_far, source.seed)

    def deals(self) -> Deals:
        """What "same deal again" uses: this game's deals, and any it was given beyond them."""
        dealt = self.game.unchecked.dealer.outcomes(deals_only=True)
        return [*dealt, *self._source.deals[len(dealt) :]]
