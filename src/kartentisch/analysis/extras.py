"""Optional libraries, and what to say when one is missing."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec


class MissingExtra(ImportError):
    """An optional library is not installed. The message has the command that installs it."""


@contextmanager
def needing(*libraries: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into the advice to install `libraries`, named as on PyPI."""
    try:
        yield
    except ModuleNotFoundError as error:
        python = f'"{sys.executable}"' if sys.platform == "win32" else shlex.quote(sys.executable)
        # The environments that uv makes have no pip.
        pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
        raise MissingExtra(
            f"{purpose} needs {' and '.join(libraries)}. Install with: {pip} {' '.join(libraries)}",
            name=error.name,
        ) from None
