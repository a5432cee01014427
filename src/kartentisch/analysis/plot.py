"""A tournament as a picture."""

from typing import TYPE_CHECKING

from kartentisch.analysis.extras import needing
from kartentisch.analysis.results import Estimate, Tournament

with needing("matplotlib", purpose="A plot"):
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.figure import Figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = sorted(set(FigureCanvasBase.get_supported_filetypes()) & {"png", "svg", "pdf", "jpg"})


def plot(tournament: Tournament) -> Figure:
    """Each bot's win rate and mean score, with their intervals."""
    standings = list(tournament.standings.values())
    figure = Figure(figsize=(9, 1.7 + 0.5 * len(standings)), layout="constrained")
    wins, scores = figure.subplots(1, 2, sharey=True)
    for row, standing in enumerate(standings):
        _bar(wins, row, standing.win_rate, 100)
        if standing.score is not None:
            _bar(scores, row, standing.score, 1)
    wins.set_yticks(range(len(standings)), list(tournament.standings), parse_math=False)
    wins.invert_yaxis()
    wins.set(xlim=(0, 100), xlabel="games won, % (95% interval)")
    scores.set(xlabel="mean score (95% interval)")
    figure.suptitle(
        f"{tournament.game}, {tournament.players} players, "
        f"{len(tournament.rows)} games, seed {tournament.seed}"
    )
    return figure


def _bar(axes: "Axes", row: int, estimate: Estimate, scale: int) -> None:
    axes.barh(row, estimate.mean * scale, height=0.6, color=f"C{row}")
    if estimate.low is not None and estimate.high is not None:
        ends = [estimate.low * scale, estimate.high * scale]
        axes.plot(ends, [row, row], color="black", marker="|", markersize=10)
    axes.spines[["top", "right"]].set_visible(False)
