"""The games' catalogues have a sentence for all that the engine can say. No browser is needed."""

import inspect
import re

import pytest

from kartentisch.games.registry import SPECS
from kartentisch.locales import catalogue

pytestmark = [
    pytest.mark.parametrize("name", SPECS),
    pytest.mark.parametrize("language", ["en", "de"]),
]


def test_every_refusal_is_worded(name, language):
    source = inspect.getsource(inspect.getmodule(SPECS[name].refusal))
    keys = set(re.findall(r'(?: [^\s"]+"|message),\s+"([a-z_]+)"', source))  # after a sentence
    assert keys
    assert {f"refused.{key}" for key in keys} <= catalogue(language, name).keys()


def test_every_step_of_the_lesson_is_worded(name, language):
    steps = [*range(len(SPECS[name].lesson.moves)), "end"]
    worded = {key for key in catalogue(language, name) if key.startswith("lesson.")}
    assert worded == {f"lesson.{step}" for step in steps}


def test_every_option_is_worded(name, language):
    keys = set()
    for option in SPECS[name].options:
        keys |= {f"option.{option.name}", *(f"option.{option.name}.{c}" for c in option.choices)}
    assert keys <= catalogue(language, name).keys()
