import io
import json
import sys
from typing import NamedTuple

import pytest

import kartentisch as kt
from kartentisch.cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder, on an English system."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(line, *more, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        code = 0
        try:
            main([*line.split(), *more])
        except SystemExit as stop:
            code = stop.code or 0
        out, err = capsys.readouterr()
        return Ran(1, out, err + code) if isinstance(code, str) else Ran(code, out, err)

    return run


@pytest.fixture
def write_record(tmp_path):
    """Writes a finished game of random moves to `game.json`."""

    def write(name, players=2, notes=(), **options):
        game, bot = kt.new_game(name, players, seed=1, **options), kt.bot("random", seed=1)
        while not game.is_over:
            seat = game.to_move[0]
            game.play(bot.choose(game.view(seat)), seat)
        record = game.record() | dict(notes)
        (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
        return game

    return write
