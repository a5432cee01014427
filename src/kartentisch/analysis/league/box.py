"""A user's bot in a process of its own, where it can crash or hang without harm to the league.

That also lets two versions of one file meet, which could not both be imported here.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from kartentisch.analysis.entrants import BotFailed, Entrant, entrant, own_traceback
from kartentisch.analysis.league.digest import digest_of, file_of
from kartentisch.analysis.workers import ONE_THREAD, end_with, pack
from kartentisch.core.view import View
from kartentisch.games.bots import said_by

_LOADING_SECONDS = 300
_BEGINNING_SECONDS = 60


class Box:
    """It starts its process when first asked, and again after a fault. Faults are `BotFailed`."""

    def __init__(self, source: str | bytes, patience: float) -> None:
        """`source` is `module:name`, or a pickled `Entrant`."""
        self._source, self._patience = source, patience
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def digest(self) -> str:
        """It changes when the file that defines the bot does."""
        return str(self._ask(_LOADING_SECONDS, "digest"))

    def packed(self) -> bytes:
        """For a machine that lacks the bot's folder."""
        return bytes(self._ask(_LOADING_SECONDS, "packed"))

    def begin(self, seat: int, seed: int, think: float | None) -> None:
        self._ask(max(self._patience, _BEGINNING_SECONDS), "begin", seat, seed, think)

    def choose(self, view: View) -> str:
        return str(self._ask(self._patience, "choose", view))

    def signals(self, view: View) -> list[str]:
        return list(self._ask(self._patience, "signals", view))

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.stdin and process.stdin.close()
            process.wait()

    def _ask(self, seconds: float, *question: object) -> Any:
        if self._process is None:
            self._start()
        assert self._process and self._process.stdin
        with suppress(OSError):  # its end is then the answer
            _send(self._process.stdin, question)
        try:
            answer = self._answers.get(timeout=seconds)
        except queue.Empty:
            answer = BotFailed(f"it hung: no answer within {seconds:g} s")
            self.close()
        if answer is EOFError:
            answer = BotFailed(f"it crashed, with exit code {self._process.wait()}")
            self.close()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        if hasattr(sys, "frozen"):
            raise ValueError("a league of your own bots needs Kartentisch installed in Python")
        command = [sys.executable, "-c", f"import {__name__} as box; box.serve({os.getpid()})"]
        environment = {**ONE_THREAD, **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, env=environment, process_group=0, **pipes)
        self._answers = queue.SimpleQueue()
        listening = self._process.stdout, self._answers
        threading.Thread(target=_listen, args=listening, daemon=True).start()
        try:
            self._ask(_LOADING_SECONDS, "load", self._source)
        except BaseException:
            self.close()
            raise


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _listen(pipe: IO[bytes], answers: "queue.SimpleQueue[Any]") -> None:
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            answers.put(pickle.load(pipe))
    answers.put(EOFError)


class _Inside:
    """The questions of `Box`, answered."""

    def __init__(self) -> None:
        self._bots: dict[int | None, Any] = {}

    def load(self, source: str | bytes) -> None:
        self._entrant: Entrant = (
            entrant(source) if isinstance(source, str) else pickle.loads(source)
        )

    def digest(self) -> str:
        return digest_of(self._entrant.source)

    def packed(self) -> bytes:
        file = file_of(self._entrant.source)
        module = getattr(self._entrant.source, "__module__", "")
        is_installed = not file or "site-packages" in file.parts or "." in module
        return pack(self._entrant, file.parent if file and not is_installed else Path.cwd())

    def begin(self, seat: int, seed: int, think: float | None) -> None:
        self._bots[seat] = self._entrant.make(seed, think)

    def choose(self, view: View) -> str:
        return str(self._bots[view.seat].choose(view))

    def signals(self, view: View) -> list[str]:
        return list(map(str, said_by(self._bots[view.seat], view)))


def serve(parent: int) -> None:
    """What a bot prints goes to standard error, and what it reads is nothing."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # or Ctrl-C would look like its crash
    end_with(parent)
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inside = _Inside()
    with suppress(EOFError):
        while True:
            name, *arguments = pickle.load(questions)
            try:
                answer = getattr(inside, name)(*arguments)
            except (Exception, SystemExit) as error:
                is_ours = name in ("load", "packed") and type(error) in (ValueError, BotFailed)
                answer = (
                    error if is_ours else BotFailed(f"it raised {error!r}", own_traceback(error))
                )
            _send(answers, answer)
