import re
import subprocess
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell

import kartentisch as kt

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def python(*words, cwd):
    return subprocess.check_output([sys.executable, *map(str, words)], cwd=cwd, text=True)


def test_the_ten_line_bot_has_ten_lines_and_beats_random_play(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    file = EXAMPLES / "ten_lines.py"
    source = file.read_text(encoding="utf-8")
    assert len(source[source.index("class ") :].splitlines()) <= 10
    result = kt.simulate("biberbande", [f"{file}:Thrifty", "random"], 60, seed=1, workers=1)
    assert result.unfinished == 0
    assert result.differences[0].win_rate.low > 0


@pytest.mark.parametrize(
    "page", ["api.md", "adding-a-game.md", "adapters.md", "learning.md", "../README.md"]
)
def test_the_code_in_the_manual_runs(page, tmp_path):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.S | re.M)
    assert blocks
    (tmp_path / "page.py").write_text("\n".join(blocks), encoding="utf-8")
    python("page.py", cwd=tmp_path)


def test_the_reference_has_every_public_name():
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    names = [f"kt.{name}" for name in kt.__all__]
    names += [f"game.{name}" for name in dir(kt.new_game(kt.GAMES[0], 2)) if name[0] != "_"]
    assert [name for name in names if f"`{name}" not in text] == []


@pytest.fixture
def notebook(tmp_path):
    """Runs a cell in IPython, and gives its last value in each form that a notebook gets."""
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance(ipython_dir=str(tmp_path))

    def cell(code):
        result = shell.run_cell(code)
        result.raise_error()
        return shell.display_formatter.format(result.result)[0]

    cell("import kartentisch as kt")
    yield cell
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


def test_games_and_views_draw_themselves_in_a_notebook(notebook):
    hand = kt.new_game("tippi-toppi", 2, seed=1).view(0).hand
    game = notebook("game = kt.new_game('tippi-toppi', 2, seed=1); game")["text/html"]
    view = notebook("game.view(0)")["text/html"]
    assert all(f">{card}</span>" in view for card in hand)
    assert (game.count(">?</span>"), view.count(">?</span>")) == (8, 4)


def test_a_bot_from_a_notebook_plays_on_several_workers(notebook):
    notebook(
        "class Mine:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, view): return view.legal_moves[-1]"
    )
    shown = notebook("kt.simulate('biberbande', [Mine, 'random'], 6, workers=2)")
    assert "Mine - random" in shown["text/plain"]
