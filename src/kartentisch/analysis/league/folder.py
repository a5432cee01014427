"""A league's folder. Each deal is a line of one file, so a run can go on where one ended."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from kartentisch.analysis.league.deals import Outcome, Played

KEPT = 5

_SETTINGS, _DEALS = "league.json", "deals.jsonl"

logger = logging.getLogger(__name__)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.outcomes: list[Outcome] = []
        """Of the deals from 0 on, with no gap."""
        self.earlier = 0
        self._widest: list[Outcome] = []
        self._blamed: dict[str, Path] = {}

    @contextmanager
    def opened(self, settings: dict[str, Any]) -> Iterator[None]:
        """Raises `ValueError` if it holds something else, or is in use."""
        import filelock

        self._check(settings)
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.path / ".lock").acquire(timeout=0)
        except filelock.Timeout:
            raise ValueError(f"this league is running already, in {self.path}") from None
        with lock:
            _write(self.path / _SETTINGS, settings)
            self._read()
            self.earlier = len(self.outcomes)
            yield

    def add(self, played: Played) -> None:
        """The line comes last, so that no deal is noted without its records."""
        outcome, blamed = played.outcome, set(self._blamed)
        dropped = self._note(outcome)
        for fault, record in zip(outcome.faults, played.forfeits, strict=True):
            if fault.bot not in blamed:
                blamed.add(fault.bot)
                _write(self._blamed[fault.bot], record)
                logger.warning("%s has lost a game: %s", fault.bot, fault.cause)
        if outcome in self._widest:
            for file, record in zip(self._records_of(outcome), played.records, strict=True):
                _write(file, record)
        with (self.path / _DEALS).open("ab") as lines:
            lines.write(msgspec.json.encode(outcome) + b"\n")
        for file in (file for it in dropped for file in self._records_of(it)):
            file.unlink(missing_ok=True)

    def widest(self) -> list[Path]:
        """The records of the deals where the bots differed most, two for each."""
        return [file for outcome in self._widest for file in self._records_of(outcome)]

    def first_fault(self, bot: str) -> Path:
        return self._blamed[bot]

    def _check(self, settings: dict[str, Any]) -> None:
        if not (self.path / _SETTINGS).exists():
            if self.path.is_file() or any(self.path.glob("*.json*")):
                raise ValueError(f"{self.path} holds something else; choose another folder")
            return
        try:
            begun = dict(json.loads((self.path / _SETTINGS).read_bytes()))
        except (ValueError, TypeError):
            raise ValueError(f"{self.path / _SETTINGS} is damaged; choose another folder") from None
        for key, value in json.loads(json.dumps(settings)).items():
            if begun.get(key) != value:
                raise ValueError(
                    f"{self.path} was begun with {key} {begun.get(key)}, not {value}; "
                    "choose another folder"
                )

    def _read(self) -> None:
        """A line that a crash has cut short goes, with whatever follows it."""
        with (self.path / _DEALS).open("a+b") as file:
            file.seek(whole := 0)
            for line in file:
                try:
                    outcome = msgspec.json.decode(line, type=Outcome)
                except ValueError:
                    break
                if outcome.deal != len(self.outcomes) or not line.endswith(b"\n"):
                    break
                self._note(outcome)
                whole += len(line)
            file.truncate(whole)

    def _note(self, outcome: Outcome) -> list[Outcome]:
        """Returns those that are no longer among the widest."""
        self.outcomes.append(outcome)
        for fault in outcome.faults:
            self._blamed.setdefault(fault.bot, self.path / f"fault-{len(self._blamed) + 1}.json")
        ranked = sorted([*self._widest, *[outcome] * (outcome.gap > 0)], key=lambda it: -it.gap)
        self._widest = ranked[:KEPT]
        return ranked[KEPT:]

    def _records_of(self, outcome: Outcome) -> list[Path]:
        return [self.path / f"deal-{outcome.deal}{letter}.json" for letter in "ab"]


def _write(path: Path, data: object) -> None:
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(msgspec.json.encode(data))
    draft.replace(path)
