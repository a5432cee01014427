"""The command line, where it is to succeed or to complain."""

import contextlib
import io
import os
from unittest import mock

import pytest

from kartentisch.cli.main import main


def output(*arguments, **environment):
    printed = io.StringIO()
    with mock.patch.dict(os.environ, environment), contextlib.redirect_stdout(printed):
        main(list(map(str, arguments)))
    return printed.getvalue()


def complaint(*arguments, **environment):
    with pytest.raises(SystemExit) as exit_:
        output(*arguments, **environment)
    assert "\n" not in exit_.value.code
    return exit_.value.code
