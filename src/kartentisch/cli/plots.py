"""`--plot`."""

from collections.abc import Callable
from pathlib import Path

from kartentisch.analysis.league import League
from kartentisch.analysis.results import Tournament
from kartentisch.cli.errors import UserError, users_file


def drawer(path: Path) -> Callable[[Tournament | League], None]:
    """Whatever could stop the picture shows now, not after an hour of play."""
    from kartentisch.analysis.plot import FORMATS, plot

    if path.suffix.lower()[1:] not in FORMATS:
        raise UserError(f"--plot needs a file that ends in .{', .'.join(FORMATS)}, not {path}")
    if not path.parent.is_dir():
        raise UserError(f"cannot write {path}: there is no folder {path.parent}")
    with users_file(path, "read"):
        there = path.read_bytes() if path.is_file() else b""
    if there and b"Matplotlib" not in there:
        raise UserError(f"{path} exists and is not a plot; choose another name")

    def draw(result: Tournament | League) -> None:
        figure = plot(result)
        with users_file(path, "write"):
            if path.suffix.lower() == ".jpg":  # in the other formats Matplotlib names itself
                figure.savefig(path, dpi=150, pil_kwargs={"comment": "Matplotlib"})
            else:
                figure.savefig(path, dpi=150)

    return draw
