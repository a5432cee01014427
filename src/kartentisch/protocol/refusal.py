"""How a table says no."""


class Refusal(Exception):
    """Nothing has changed. The catalogues word `refused.<key>`, with `values` in the blanks."""

    def __init__(self, key: str, /, **values: str | int) -> None:
        super().__init__(key)
        self.key = key
        self.values = values


def require(condition: object, key: str, /, **values: str | int) -> None:
    if not condition:
        raise Refusal(key, **values)
