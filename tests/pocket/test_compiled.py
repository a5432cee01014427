"""The engine in the browser is the compiled one. `scripts/test-pocket-engine` runs its tests."""

import os
import shutil
import subprocess

import pytest

import kartentisch as kt
from tests.games.helpers import walk
from tests.pocket import probes
from tests.pocket.sites import CHECKOUT
from tests.pocket.thinker import in_the_thinker

HAS_SAVED_MEMORY = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).some(({url}) => url.includes("/memory?"));
}"""


def positions(name):
    for players in (2, 4):
        for step, game in enumerate(walk(kt.new_game(name, players, seed=1), 1, limit=40, care=1)):
            if step % 8 == 1 and not game.is_over:
                yield game.view(game.to_move[0])


def test_from_saved_memory_it_is_compiled_and_searches_as_at_home(travellers):
    mia = travellers().go_home().ready()
    mia.until(lambda: mia.page.evaluate(HAS_SAVED_MEMORY))
    assert in_the_thinker(mia.page, probes.engines_file)[1].endswith("wasm32-emscripten.so")
    for view in (view for name in kt.GAMES for view in positions(name)):
        _, (moves, work, chances) = in_the_thinker(mia.page, probes.beginning_of_a_search, view)
        assert probes.beginning_of_a_search(view) == (moves, work, pytest.approx(chances))


@pytest.mark.parametrize(
    ("system", "advice"), [("linux-gnu", "needs micromamba"), ("darwin24", "only on Linux")]
)
def test_somebody_who_cannot_build_it_is_told_why(tmp_path, system, advice):
    shutil.copytree(CHECKOUT / "scripts", tmp_path / "scripts")
    shutil.copy(CHECKOUT / "pyproject.toml", tmp_path)
    (programs := tmp_path / "bin").mkdir()
    for name in ("bash", "cat", "dirname", "grep", "mkdir", "rm", "tr"):
        (programs / name).symlink_to(shutil.which(name))
    (programs / "uv").touch(0o755)
    command = ["scripts/pocket", "site"]
    environment = os.environ | {"PATH": str(programs), "OSTYPE": system}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert advice in done.stderr
