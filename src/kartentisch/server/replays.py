"""Replays and reviews of records: each worked out once, however many ask, in bounded memory.

They have workers of their own, so that no bot waits for one.
"""

import asyncio
import hashlib
import zlib
from collections import OrderedDict
from collections.abc import AsyncIterator
from typing import NamedTuple

from kartentisch.core.errors import BadRecord
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.server import studies
from kartentisch.server.stopping import Stopping
from kartentisch.server.studies import Study
from kartentisch.server.workers import WorkerFailed, Workers
from kartentisch.table.limits import Limits

_CHUNK_BYTES = 32_768
_GZIP = 31


class Key(NamedTuple):
    study: Study
    digest: bytes


class _Job(NamedTuple):
    address: str
    task: asyncio.Task[None]


class Replays:
    def __init__(self, limits: Limits, stopping: Stopping) -> None:
        self._limits = limits
        both: list[Study] = [studies.replay_of, studies.review_of]
        self._workers = {study: Workers(1, stopping) for study in both}
        self._jobs: dict[Key, _Job] = {}
        self._answers: OrderedDict[Key, bytes] = OrderedDict()
        """The one that was wanted last comes last."""

    def ask(self, study: Study, record: bytes, address: str) -> Key:
        """Have the work begun, unless it is done or under way."""
        key = Key(study, hashlib.sha256(record).digest())
        if key in self._answers:
            self._answers.move_to_end(key)
        elif key not in self._jobs:
            waiting = [job.address for other, job in self._jobs.items() if other.study is study]
            most = self._limits.waiting_reviews
            require(len(waiting) < most and waiting.count(address) < most / 2, "busy")
            task = asyncio.create_task(self._work(key, record))
            task.add_done_callback(lambda _: task.cancelled() or task.exception())  # may be unasked
            self._jobs[key] = _Job(address, task)
        return key

    async def wait(self, key: Key, seconds: float | None) -> int | None:
        """`None` once the answer is there; if the time is up first, how many come before it."""
        if job := self._jobs.get(key):
            await asyncio.wait([job.task], timeout=seconds)
            if not job.task.done():
                return [other for other in self._jobs if other.study is key.study].index(key)
            job.task.result()
        require(key in self._answers, "busy")
        return None

    async def chunks(self, key: Key, packed: bool) -> AsyncIterator[bytes]:
        """The answer, in gzip if `packed`. A slow reader holds none, and may lose the rest."""
        unpacker, at = None if packed else zlib.decompressobj(_GZIP), 0
        while chunk := self._answers.get(key, b"")[at : at + _CHUNK_BYTES]:
            at += len(chunk)
            if not unpacker:
                yield chunk
                continue
            while plain := unpacker.decompress(chunk, _CHUNK_BYTES):
                chunk = unpacker.unconsumed_tail
                yield plain

    def close(self) -> None:
        for workers in self._workers.values():
            workers.close()

    async def _work(self, key: Key, record: bytes) -> None:
        workers, limits = self._workers[key.study], self._limits
        try:
            found = await workers.run(
                limits.review_seconds, studies.answer, key.study, record, limits
            )
        except WorkerFailed:
            raise Refusal("busy") from None
        finally:
            del self._jobs[key]
        if isinstance(found, BadRecord):
            # The cause quotes the file, which may hold text that cannot be sent as it is.
            cause = str(found).encode(errors="replace").decode()
            raise Refusal(found.key, cause=cause, **found.values)
        self._answers[key] = found
        held = sum(map(len, self._answers.values()))
        while held > limits.replay_bytes and len(self._answers) > 1:
            held -= len(self._answers.popitem(last=False)[1])
