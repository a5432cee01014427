"""Fits the engine's tests to the browser's Python, which has no processes and no threads."""

import subprocess
import sys
import time
from types import SimpleNamespace

import pytest


def start_a_process(*_, **__):
    pytest.skip("a browser has no processes")


def pytest_configure(config):
    # Tournaments need these, and the pocket edition has none.
    time.thread_time = time.perf_counter
    sys.modules["loky"] = SimpleNamespace(cpu_count=lambda: 1, ProcessPoolExecutor=start_a_process)
    subprocess.check_output = start_a_process
    config.addinivalue_line("filterwarnings", "ignore:Unknown config option")

    import kartentisch as kt

    if not kt.COMPILED or sys.maxsize >= 2**32:
        raise pytest.UsageError("this is not the pocket edition's compiled engine")
