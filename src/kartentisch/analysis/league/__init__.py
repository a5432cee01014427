"""`league`: any bots on paired deals, for ratings, or to learn whether one of two is better."""

from kartentisch.analysis.league.running import league
from kartentisch.analysis.league.table import League

__all__ = ["League", "league"]
