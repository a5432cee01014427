import subprocess
import sys
from importlib.metadata import version

import pytest

COMMANDS = ["serve", "play", "replay", "review", "simulate", "join", "backup", "restore"]


def test_help_and_version(run):
    assert all(command in run("--help").out for command in COMMANDS)
    assert run("--version")[:2] == (0, version("kartentisch") + "\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(run, command):
    ran = run(f"{command} --help")
    assert ran.code == 0
    assert f"Usage: kartentisch {command}" in ran.out


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("simulat", 2, "simulat"),
        ("simulate", 2, "GAME"),
        ("simulate biberbande --games many", 2, "--games"),
        ("play biberbande --lang fr", 2, "--lang"),
        ("simulate skat", 1, "the games are biberbande"),
        ("simulate biberbande --players 9", 1, "from 2 to 6"),
        ("simulate biberbande --option rounds", 1, "name=value"),
        ("simulate biberbande --option workers=2", 1, "it has rounds"),
        ("simulate biberbande --option early-knock=maybe", 1, "true or false"),
        ("simulate biberbande --plot out.doc", 1, ".png"),
        ("simulate biberbande --plot nowhere/out.png", 1, "no folder"),
        ("simulate biberbande --cluster foo://127.0.0.1:1", 1, "no Dask scheduler"),
        ("play", 1, "name a game"),
        ("play biberbande --bots genius", 1, "give a level"),
        ("play biberbande --save nowhere/game.json", 1, "cannot write"),
        ("play tippi-toppi --option speed=true", 1, "browser"),
        ("replay nothing.json", 1, "cannot read nothing.json"),
        ("review .", 1, "cannot read"),
        ("join K7MHWC", 1, "no invitation link"),
    ],
)
def test_a_users_error_is_a_sentence_and_an_exit_code(run, line, code, message):
    ran = run(line)
    assert (ran.code, ran.out) == (code, "")
    assert message in ran.err


@pytest.mark.parametrize(
    ("absent", "code", "install"),
    [
        ("matplotlib", "main('simulate biberbande --plot a.png'.split())", "matplotlib"),
        ("distributed", "main('simulate biberbande --cluster 127.0.0.1:1'.split())", "distributed"),
        ("pettingzoo", "import kartentisch.adapters.pettingzoo", "pettingzoo gymnasium"),
        ("gymnasium", "import kartentisch.adapters.gymnasium", "gymnasium"),
        ("pyspiel", "import kartentisch.adapters.openspiel", "open-spiel"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(absent, code, install):
    script = f"import sys; sys.modules['{absent}'] = None; from kartentisch.cli.main import main"
    ran = subprocess.run(
        [sys.executable, "-c", f"{script}; {code}"], capture_output=True, text=True
    )
    advice = ran.stderr.splitlines()[-1]
    assert "pip install" in advice
    assert advice.endswith(f" {install}")
    assert ("Traceback" in ran.stderr) == code.startswith("import")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe otherwise")
@pytest.mark.parametrize(
    "line", ["replay game.json", "simulate biberbande --games 1 --bots random"]
)
def test_a_closed_pipe_ends_it_quietly(tmp_path, write_record, line):
    write_record("biberbande")
    command = [sys.executable, "-m", "kartentisch", *line.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_no_color_switches_colour_off(run, write_record, monkeypatch):
    write_record("tippi-toppi")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in run("replay game.json").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("replay game.json").out
