"""One game in an environment: who acts, what they may do, and the bots' turns. It is compiled."""

from collections.abc import Callable
from typing import Any, Final

from mypy_extensions import i64

from kartentisch.adapters._layout import Layout
from kartentisch.analysis.entrants import Entrant
from kartentisch.bots.policy import Policy
from kartentisch.core.game import MOVE_LIMIT, Game
from kartentisch.core.journal import NOBODY
from kartentisch.core.move import Move
from kartentisch.core.piles import MoveBuffer
from kartentisch.core.rng import Rng, key_from
from kartentisch.core.state import State
from kartentisch.games.bots import said_by
from kartentisch.games.registry import levels_of

ILLEGAL_REWARD: Final = -0.01
EVERY_SEAT: Final = -1


class _AtRandom(Policy):
    """The moves of `Policy`, without a new list for each."""

    def __init__(self) -> None:
        self._moves: Final[MoveBuffer[Move]] = MoveBuffer()

    def choose(self, state: State, seat: i64, rng: Rng) -> Move:
        self._moves.clear()
        state.offer(seat, self._moves)
        return self._moves.pick(rng)


def _policy_for(entrant: Entrant, layout: Layout) -> Policy | None:
    """What makes the entrant's very moves without a view. It neither speaks nor listens."""
    known = {"random": _AtRandom, **levels_of(layout.spec.name).bot.policies}
    level = entrant.source
    if isinstance(level, str) and level in known and not layout.signals:
        return known[level]()
    return None


class Opponent:
    """A bot, or else the random numbers of a level's policy: a stream for each decision."""

    def __init__(self, bot: Any, key: bytes = bytes(16), decisions: i64 = 0) -> None:
        self.bot = bot
        self.key = key
        self.rng: Final = Rng(key, decisions)

    def __reduce__(self) -> tuple[object, ...]:
        return Opponent, (self.bot, self.key, int(self.rng.stream))


class Seating:
    """What all episodes of an environment share. The learner has `seat`, or `EVERY_SEAT`."""

    def __init__(
        self,
        layout: Layout,
        move_limit: i64,
        seat: i64 = EVERY_SEAT,
        others: list[Entrant] | None = None,
        think: float | None = None,
    ) -> None:
        self.layout: Final = layout
        self.move_limit: Final = move_limit
        self.seat: Final = seat
        self.others: Final[list[Entrant]] = others or []
        self.think: Final = think
        self.policies: Final = [_policy_for(entrant, layout) for entrant in self.others]
        self.offered: Final[MoveBuffer[Move]] = MoveBuffer()

    def begin(
        self, next_seed: Callable[[], int], witnessed: bool, used: "Episode | None" = None
    ) -> "Episode":
        """A game in which the learner has something to decide. Bots alone may end one."""
        while True:
            if used is not None and used.state.witnessed == witnessed:  # an unpickled one differs
                episode = used
                episode.bare.restart(key_from(next_seed()))
            else:
                game = self.layout.deal(next_seed(), witnessed)
                episode = Episode(self, game, [Opponent(None) for _ in self.others], MOVE_LIMIT)
            for at, opponent in enumerate(episode.opponents):
                if self.policies[at] is None:
                    opponent.bot = self.others[at].make(next_seed(), self.think)
                else:
                    opponent.key = key_from(next_seed())
                    opponent.rng.rekey(opponent.key)
            episode.moves_left, episode.asked = MOVE_LIMIT, NOBODY
            episode.open_talk()
            episode.let_bots_act()
            if not episode.state.over:
                episode.moves_left = self.move_limit
                return episode

    def __reduce__(self) -> tuple[object, ...]:
        return Seating, (self.layout, int(self.move_limit), int(self.seat), self.others, self.think)


class Episode:
    """With signals, each seat but the one to move is `asked` to speak before each move, in turn."""

    def __init__(
        self,
        seating: Seating,
        game: Game,
        opponents: list[Opponent],
        moves_left: i64,
        asked: i64 = NOBODY,
    ) -> None:
        self.seating: Final = seating
        self.layout: Final = seating.layout
        self.game: Final = game
        self.bare: Final = game.unchecked
        self.state: Final = self.bare.state
        self.opponents: Final = opponents
        self.moves_left = moves_left
        self.asked = asked

    def actor(self) -> i64:
        return self.state.turn if self.asked == NOBODY else self.asked

    def has_ended(self) -> bool:
        return self.state.over or self.moves_left <= 0

    def _offer(self, seat: i64) -> MoveBuffer[Move]:
        """What `seat` may do now, apart from being silent when it is asked."""
        moves = self.seating.offered
        moves.clear()
        if seat == self.asked:
            moves.add_all(self.state.signals(seat))
        elif self.asked == NOBODY and self.state.may_move(seat):
            self.state.offer(seat, moves)
        return moves

    def allows(self, action: i64) -> bool:
        offered = self._offer(self.actor())
        for at in range(offered.size):
            if offered.at(at).action == action:
                return True
        return action == self.layout.silence and self.asked != NOBODY

    def write_mask(self, seat: i64, zeros: bytearray, start: i64) -> None:
        offered = self._offer(seat)
        for at in range(offered.size):
            zeros[start + offered.at(at).action] = 1
        if seat == self.asked:
            zeros[start + self.layout.silence] = 1

    def act(self, action: i64) -> None:
        """One that is allowed. Only moves count towards the limit."""
        seat = self.actor()
        if action != self.layout.silence:
            self.bare.play(seat, self.layout.moves[action])
        self._go_on()

    def open_talk(self) -> None:
        if self.layout.signals and not self.state.over:
            self._ask_after(self.state.turn)

    def let_bots_act(self) -> None:
        own = self.seating.seat
        while own != EVERY_SEAT and not self.has_ended():
            seat = self.actor()
            if seat == own:
                return
            at = seat - 1 if seat > own else seat
            opponent, policy = self.opponents[at], self.seating.policies[at]
            if policy is not None:
                opponent.rng.switch_to(opponent.rng.stream + 1)
                self.bare.play(seat, policy.choose(self.state, seat, opponent.rng))
            elif self.asked == NOBODY:
                self.game.play(opponent.bot.choose(self.game.view(int(seat))), int(seat))
            else:
                self._let_speak(opponent.bot, int(seat))
            self._go_on()

    def _let_speak(self, bot: Any, seat: int) -> None:
        for said in said_by(bot, self.game.view(seat)):
            self.game.play(said, seat)

    def _go_on(self) -> None:
        if self.asked == NOBODY:
            self.moves_left -= 1
            self.open_talk()
        else:
            self._ask_after(self.asked)

    def _ask_after(self, seat: i64) -> None:
        following = self.state.after(seat)
        self.asked = NOBODY if following == self.state.turn else following

    def __reduce__(self) -> tuple[object, ...]:
        counts = int(self.moves_left), int(self.asked)
        return Episode, (self.seating, self.game, self.opponents, *counts)
