"""Drawing a table in the terminal, and taking it away again."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.segment import ControlType
from rich.table import Table
from rich.text import Text

from kartentisch.cli.narration import Narrator
from kartentisch.core.screen import Face, Line, Screen
from kartentisch.tabletop.view import PlainScreen


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1; `main` treats all commands alike


class Display:
    """Standard output. Text is never read as markup, since it may hold somebody's name."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self.console = _Console(
            markup=False,
            emoji=False,
            highlight=False,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
        )
        self.interactive = self.console.is_interactive and sys.stdin.isatty()
        self._lines = 0

    def say(self, what: RenderableType = "", style: str = "") -> None:
        if isinstance(what, str):
            self.console.print(Text(what, style), soft_wrap=True)
            self._count(what)
        else:
            self.console.print(what)
            self._lines += len(self.console.render_lines(what))

    def ask(self, prompt: str) -> str:
        """A line of input. Raises `EOFError` at its end."""
        print(prompt, end="", flush=True)  # `input` would write it to standard error
        answer = input()
        self._count(prompt + answer)
        if not sys.stdin.isatty():
            print()  # nobody's Enter key has ended the line
        return answer.strip()

    @contextmanager
    def passing(self) -> Iterator[None]:
        """In a real terminal, what is said and asked within is wiped afterwards."""
        self._lines = 0
        try:
            yield
        finally:
            if self.interactive:
                wipe = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))
                self.console.control(wipe, *[Control.move(0, -1), wipe] * self._lines)

    def table(self, screen: Screen) -> None:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="dim")
        grid.add_column(style="dim")
        grid.add_column(overflow="fold")
        narrator = self.narrator
        for line in screen.places() if isinstance(screen, PlainScreen) else screen.sketch():
            owner = "" if line.seat is None else narrator.names[line.seat]
            grid.add_row(owner, narrator.words(f"sketch.{line.label}"), self._cards(line))
        for name, value in screen.facts.items() if isinstance(screen, PlainScreen) else ():
            if value and f"fact.{name}" in narrator.words:
                grid.add_row("", "", Text(narrator.words(f"fact.{name}", value=value, count=value)))
        heading = Text(narrator.standing(screen.round, screen.scores), "bold")
        self.say(Group("", heading, grid, ""))

    def _cards(self, line: Line) -> Text:
        sentences = self.narrator.words.sentences
        tasks = [sentences.get(f"task.{face.text}") for face in line.faces]
        if any(tasks):
            return Text("\n".join(map(str, tasks)))
        return Text(" ").join(map(self._card, line.faces))

    def _card(self, face: Face) -> Text:
        name = face.text.rstrip("·")
        text = self.narrator.words.term("card", name) + face.text[len(name) :]
        if self.console.color_system is None:
            return Text(f"[{text}]")
        # No-break spaces keep a card on one line.
        return Text(f" {text} ".replace(" ", "\xa0"), f"bold #ffffff on {face.colour}")

    def _count(self, text: str) -> None:
        width = self.console.width
        self._lines += sum(max(1, -(-cell_len(line) // width)) for line in text.split("\n"))
