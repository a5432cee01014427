"""The words that all games share, for page and terminal. A game's own are in its `locales/`."""

import json
from functools import cache
from importlib.resources import files

from kartentisch.games.registry import SPECS, folder_of
from kartentisch.tabletop.spec import PlainSpec
from kartentisch.tabletop.words import catalogue_of


def catalogue(language: str, game: str | None = None) -> dict[str, str]:
    """Every sentence of a language by its key. A game's own take the place of shared ones."""
    spec = SPECS.get(game) if game else None
    if isinstance(spec, PlainSpec):
        return _from_files(language, None) | catalogue_of(spec.box, language)
    return _from_files(language, spec and spec.name)


@cache
def _from_files(language: str, game: str | None) -> dict[str, str]:
    folders = [files(__name__), *([folder_of(game) / "locales"] if game else [])]
    sentences: dict[str, str] = {}
    for folder in folders:
        for file in folder.iterdir():
            if file.name.endswith(f".{language}.json"):
                sentences |= json.loads(file.read_bytes())
    return sentences
