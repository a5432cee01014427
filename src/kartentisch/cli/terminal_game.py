"""One person's game against bots in the terminal."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.columns import Columns
from rich.text import Text

from kartentisch.analysis.entrants import blamed_on
from kartentisch.analysis.hints import hint
from kartentisch.analysis.match import give_signal, make_move
from kartentisch.bots.levels import DEAF, Bot
from kartentisch.cli.display import Display
from kartentisch.cli.errors import UserError
from kartentisch.cli.records import store, unused_path
from kartentisch.core.errors import IllegalMove
from kartentisch.core.events import Event
from kartentisch.core.game import Game
from kartentisch.core.move import Move
from kartentisch.core.view import View
from kartentisch.games.bots import LevelBot
from kartentisch.games.registry import levels_of, spec_of

ME = 0
THINK = 0.3


class Leaving(Exception):
    """The player has typed `quit`."""


class TerminalGame:
    """The person has seat 0. With a `path`, the game is saved there after each move."""

    def __init__(
        self, game: Game, bots: Sequence[Bot], display: Display, notes: dict[str, Any], aid: bool
    ) -> None:
        self.game = game
        self.path: Path | None = None
        self.told = 0
        """How many events the person has been told of. It is saved, so that no look repeats."""
        self.has_moved = False
        self._bots = dict(enumerate(bots, ME + 1))
        self._display = display
        self._narrator = display.narrator
        self._words = display.narrator.words
        self._notes = notes
        self._aid = aid

    def run(self) -> None:
        """Until the game is over. Raises `Leaving` or `EOFError` if the person goes before."""
        game = self.game
        self._tell_news()
        while not game.is_over:
            self._let_bots_signal()
            if (seat := game.to_move[0]) == ME:
                self._take_turn()
            else:
                self._let_bot_move(seat)
            self._tell_news()
        self._display.table(game.view(ME).screen())

    def save(self, path: Path) -> None:
        store(path, self._notes | self.game.record() | {"told": self.told})
        self.path = path

    def _let_bots_signal(self) -> None:
        for seat, bot in self._bots.items():
            with blamed_on(self._narrator.names[seat]):
                give_signal(self.game, seat, bot)
        self._tell_news()

    def _let_bot_move(self, seat: int) -> None:
        before, bot = self.game.copy(), self._bots[seat]
        with blamed_on(self._narrator.names[seat]):
            make_move(self.game, seat, bot)
        move = self.game.events(None, before.unchecked.event_count())[0].move
        self._tell_news()
        is_a_level = isinstance(bot, LevelBot) and bot.level not in DEAF
        if is_a_level and move and (excuse := levels_of(before.name).excuse(before, seat, move)):
            self._display.say(self._narrator.say(excuse.key, excuse.values))

    def _tell_news(self) -> None:
        news = self.game.events(ME, self.told)
        self.told += len(news)
        if news and self.path is not None:
            self.save(self.path)
        for event in news:
            for sentence in self._narrator.tell(event):
                self._display.say(sentence, "bold" if event.kind.endswith("_end") else "")
        if looks := [event for event in news if event.kind == "see" and event.card is not None]:
            self._show_once(looks)

    def _show_once(self, looks: list[Event]) -> None:
        display = self._display
        with display.passing():
            for look in looks:
                display.say(self._words("secret.look", place=look.place, card=look.card), "bold")
            if display.interactive:
                display.ask(self._words("terminal.remember"))

    def _take_turn(self) -> None:
        display, view = self._display, self.game.view(ME)
        with display.passing():
            display.table(view.screen(self._aid))
            self._list(view.legal_moves, "")
            while not self._obey(display.ask(self._words("terminal.prompt")), view):
                pass
        self.has_moved = True

    def _obey(self, answer: str, view: View) -> bool:
        """Do what was typed. Returns whether that was a move or a signal."""
        word, _, rest = answer.partition(" ")
        command = word.lower()
        if command in ("quit", "exit", "q", "ende"):
            raise Leaving
        if command in ("save", "speichern"):
            self._save_as(rest.strip().strip('"'))
        elif command in ("hint", "tipp"):
            self._display.say(self._hint(view))
        elif command in ("signals", "signale") and view.legal_signals:
            self._list(view.legal_signals, "s")
        elif command in ("help", "hilfe", "?") or (not answer and len(view.legal_moves) > 1):
            self._display.say(self._words("terminal.help", move=view.legal_moves[-1]))
            if view.legal_signals:
                self._display.say(self._words("terminal.help.signals"))
        else:
            return self._play(answer or "1", view)
        return False

    def _play(self, answer: str, view: View) -> bool:
        numbered = {f"s{number}": move for number, move in enumerate(view.legal_signals, 1)}
        numbered |= {str(number): move for number, move in enumerate(view.legal_moves, 1)}
        if answer.isdigit() and answer not in numbered:
            self._display.say(self._words("terminal.no_number", count=len(view.legal_moves)), "red")
            return False
        try:
            self.game.play(numbered.get(answer.lower(), answer), ME)
        except IllegalMove as refusal:
            self._display.say(self._narrator.refusal(refusal), "red")
            if "examples" in refusal.values:
                self._display.say(self._words.fill("terminal.examples", refusal.values))
            return False
        return True

    def _hint(self, view: View) -> str:
        if spec_of(view.game).memory_game and not self._aid:
            return self._words("terminal.no_hint")  # it would draw on cards that are hidden now
        advice = hint(view, think=THINK)
        reason = self._narrator.say(f"hint.{advice.reason}", {"seat": ME, **advice.values})
        return f"{advice.move}: {reason}"

    def _list(self, moves: list[Move], prefix: str) -> None:
        items = [
            Text.assemble(
                (f"{prefix}{number:>{0 if prefix else 2}}) ", "bold"),
                self._narrator.move(ME, move) if move.is_signal else str(move),
            )
            for number, move in enumerate(moves, 1)
        ]
        self._display.say(Columns(items, padding=(0, 3)))

    def _save_as(self, name: str) -> None:
        path = Path(name) if name else self.path or unused_path(self.game.name)
        if path != self.path and path.exists():
            self._display.say(self._words("terminal.exists", file=path), "red")
            return
        try:
            self.save(path)
        except UserError as error:
            self._display.say(str(error), "red")
        else:
            self._display.say(self._words("terminal.saved", file=path))
