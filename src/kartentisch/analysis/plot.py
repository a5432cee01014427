"""A tournament or a league as a picture."""

from typing import TYPE_CHECKING

from kartentisch.analysis.extras import needing
from kartentisch.analysis.league import League
from kartentisch.analysis.results import Estimate, Tournament

with needing("matplotlib", purpose="A plot"):
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.figure import Figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = sorted(set(FigureCanvasBase.get_supported_filetypes()) & {"png", "svg", "pdf", "jpg"})


def plot(result: Tournament | League) -> Figure:
    return _ratings(result) if isinstance(result, League) else _standings(result)


def _ratings(league: League) -> Figure:
    """Each bot's Elo with its interval, and a line for each anchor."""
    bots = {name: it for name, it in league.ratings.items() if not it.is_anchor}
    figure = Figure(figsize=(9, 2 + 0.5 * len(bots)), layout="constrained")
    axes = figure.subplots()
    for row, rated in enumerate(bots.values()):
        axes.plot(
            [rated.elo.low or 0, rated.elo.high or 0], [row, row], color=f"C{row}", linewidth=3
        )
        axes.plot(rated.elo.mean, row, "o", color=f"C{row}", markersize=10)
    anchors = {name: it.elo.mean for name, it in league.ratings.items() if it.is_anchor}
    for elo in anchors.values():
        axes.axvline(elo, color="grey", linestyle=":")
    axes.secondary_xaxis("top").set_xticks(list(anchors.values()), list(anchors))
    axes.set_yticks(range(len(bots)), list(bots), parse_math=False)
    axes.set(ylim=(max(len(bots), 1) - 0.5, -0.5), xlabel="Elo (95% interval)")
    figure.suptitle(f"{league.game}, {league.players} players, {league.deals} deals")
    return figure


def _standings(tournament: Tournament) -> Figure:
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
