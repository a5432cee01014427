"""Fills in the catalogues' sentences, for the terminal and for the server's refusals."""

import locale
import os
import re
from collections.abc import Mapping

from kartentisch.core.options import Options
from kartentisch.locales import catalogue

_BLANK = re.compile(r"\{(\w+)(?::(\w+))?\}")
_TERMS = ("card", "task", "colour", "source")


def _system_language() -> str:
    settings = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG")]
    setting = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return "de" if setting.lower().startswith(("de", "german")) else "en"


def _variants(sentences: dict[str, str], options: Options) -> dict[str, str]:
    holding = {name for name, value in options.items() if value}
    holding |= {f"{name}={value}" for name, value in options.items()}
    parts = ((key.partition("@"), text) for key, text in sentences.items())
    return {key: text for (key, _, condition), text in parts if condition in holding}


class Words:
    """All sentences of one language, by default the system's, for one game or for none.

    The game's `options` fill blanks, and put `key@option` or `key@option=value` in place of `key`.
    """

    def __init__(
        self, game: str | None = None, language: str | None = None, options: Options | None = None
    ) -> None:
        self.game = game
        self._options = options or {}
        sentences = catalogue(language or _system_language(), game)
        self.sentences = sentences | _variants(sentences, self._options) if options else sentences

    def __contains__(self, key: str) -> bool:
        return key in self.sentences or f"{key}.other" in self.sentences

    def __call__(self, key: str, /, **values: object) -> str:
        return self.fill(key, values)

    def term(self, kind: str, name: str) -> str:
        return self.sentences.get(f"{kind}.{name}", name)

    def fill(self, key: str, values: Mapping[str, object]) -> str:
        """The sentence with its blanks filled. A term, such as a `card`, is put into words."""
        if key not in self.sentences:
            key += ".one" if values.get("count") == 1 else ".other"

        def word(blank: re.Match[str]) -> str:
            value = str({**self._options, **values}[blank[1]])
            if blank[2]:
                return self._place(blank[2], value)
            return self.term(blank[1], value) if blank[1] in _TERMS else value

        return _BLANK.sub(word, self.sentences[key])

    def rules(self, changed: Options) -> str:
        """In one line."""
        return " · ".join(self._rule(name, value) for name, value in changed.items())

    def _rule(self, name: str, value: int | str | bool) -> str:
        for key in (f"rule.{name}.{value}", f"rule.{name}"):
            if key in self:
                return self(key, count=value)
        label = self.sentences.get(f"option.{name}", name)  # its game may be uninstalled
        chosen = self.sentences.get(f"option.{name}.{value}", value)
        return label if value is True else f"{label}: {chosen}"

    def _place(self, form: str, number: str) -> str:
        """For a blank like `{place:nth}`. A game may keep the number here, where it is typed."""
        if f"terminal.{form}" in self:
            return self(f"terminal.{form}", number=number)
        return self.sentences[f"{form}.{number}"]
