"""A bundler lowers syntax, but these it cannot give to Safari 15.4, Chromium 94 or Firefox 102.

The type checker refuses the language's newer functions, since `tsconfig.json` stops at ES2022.
"""

import re

import pytest

from kartentisch.server.files import STATIC

TOO_NEW = {
    "main.css": [
        r":has\(",
        r"color-mix\(|oklch\(|light-dark\(",
        r"[{;](translate|rotate|scale):",
        r"contain:[^;}]*inline-size|@container|\dcq[a-z]+\b",
        r"subgrid|@starting-style|@property|@scope|\b(round|mod|sin|cos)\(|\dr?lh\b",
        r"(?<!--screen:100)(?<!\(height:100)(?<=\d)[dsl]v[hw]\b",
    ],
    "*.js": [
        r":has\(",
        r"\.style\.(translate|rotate|scale)\b",
        r"\b(structuredClone|checkVisibility|startViewTransition|showPopover|requestSubmit)\(",
        r"AbortSignal\.(any|timeout)|URL\.(canParse|parse)|randomUUID|requestIdleCallback",
        r"\(\?<[=!]",
    ],
}

# How a part's script adds one of its style sheets.
ADDED = re.compile(r"""[\w$]\((['"`])(?!@media all)([.@][^'"`]*\{.*?\})\1\)""")


def read(files):
    return "".join(found.read_text(encoding="utf-8") for found in STATIC.glob(files))


def styles_of_the_parts():
    sheets = [css for _, css in ADDED.findall(read("part-*.js"))]
    folders = ("games/*/web", "web/plain", "web/screens/discover")
    assert len(sheets) == sum(len(list(STATIC.parents[1].glob(f"{it}/*.css"))) for it in folders)
    return "".join(sheets)


@pytest.mark.parametrize("file", TOO_NEW)
def test_the_page_needs_nothing_that_the_oldest_browsers_lack(file):
    text = read(file) + (styles_of_the_parts() if file == "main.css" else "")
    assert len(text) > 50_000
    assert [found[0] for new in TOO_NEW[file] for found in re.finditer(new, text)] == []
