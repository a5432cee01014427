"""Finds JSON that no parser should be given.

Elsewhere a parser raises `RecursionError`. In a browser it overflows a stack that Python cannot
watch, which ends Python for good.
"""

import re
from itertools import accumulate
from typing import Final

DEEPEST: Final = 100

_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++', re.DOTALL)
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def is_too_deep(text: str) -> bool:
    depths = accumulate(map(_STEP.__getitem__, _ALL_BUT_BRACKETS.sub("", text)))
    return max(depths, default=0) > DEEPEST
