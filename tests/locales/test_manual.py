"""The parents' manual has the page's own words in bold."""

import re
from pathlib import Path

import pytest

from kartentisch.games.registry import OWN_GAMES
from kartentisch.locales import catalogue

DOCS = Path(__file__).parents[2] / "docs"


def quoted(language):
    """Each label in bold, with the keys that read so. Dots stand for a blank."""
    words = [it for game in OWN_GAMES for it in catalogue(language, game).items()]
    labels = {(key, re.sub(r"\{\w+\}", "…", text)) for key, text in words}
    manual = (DOCS / f"manual.{language}.md").read_text(encoding="utf-8")
    return [
        (bold, {key for key, label in labels if label == bold})
        for bold in re.findall(r"\*\*(.+?)\*\*", manual, re.DOTALL)
    ]


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_label_that_the_manual_quotes_is_on_the_page(language):
    assert len(quoted(language)) > 40
    assert [bold for bold, keys in quoted(language) if not keys] == []


def test_both_languages_lead_past_the_same_buttons():
    pairs = zip(quoted("de"), quoted("en"), strict=True)
    assert [(de, en) for (de, german), (en, english) in pairs if not german & english] == []
