"""A game's catalogue: its package's words, and plain ones wherever it has none."""

import json
from importlib.resources import files

from kartentisch.tabletop.deck import DECK, rank_of, suit_of
from kartentisch.tabletop.state import Box


def _own_words(box: Box, language: str) -> tuple[str, dict[str, str]]:
    """With their language, which is another if the package has none in that one."""
    given = box.rules.words
    spoken = language if language in given else next(iter(given))
    return spoken, {key: text for each in (*given, spoken) for key, text in given[each].items()}


def catalogue_of(box: Box, language: str) -> dict[str, str]:
    spoken, own = _own_words(box, language)
    # These stand beside the page's own words, so they keep its language.
    kept = {key: it for key, it in _usual(language).items() if key.startswith(("plain.", "set."))}
    usual = _usual(spoken) | kept
    rules = box.rules
    plain = {"title": rules.name.replace("-", " ").title()}
    for card in box.names:
        plain[f"card.{card}"] = card
        if card in DECK:
            parts = {"rank": usual[f"rank.{rank_of(card)}"], "suit": usual[f"of.{suit_of(card)}"]}
            plain[f"card.{card}"] = usual["standard_card"].format(**parts)
    for name in rules.places:
        plain[f"sketch.{name}"] = own.get(f"place.{name}", _capital(name))
    plain |= {f"place.{name}": _capital(name) for name in rules.places}
    for option in rules.options:
        plain[f"option.{option.name}"] = _capital(option.name)
        plain |= {f"option.{option.name}.{it}": it for it in option.choices}
    for verb in {move.verb for move in box.notation.moves}:
        plain[f"move.{verb}"] = "{name}: {move}"
        plain[f"button.{verb}"] = "{move}"
    return usual | plain | own


def _usual(language: str) -> dict[str, str]:
    file = files(__package__) / "locales" / f"usual.{language}.json"
    words: dict[str, str] = json.loads(file.read_bytes())
    return words


def _capital(name: str) -> str:
    return name.replace("_", " ").capitalize()
