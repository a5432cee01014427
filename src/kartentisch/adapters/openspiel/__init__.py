"""Importing this registers each game with OpenSpiel, as `kartentisch_<name>`."""

from kartentisch.analysis.extras import needing

with needing("open-spiel", purpose="The OpenSpiel adapter"):
    from kartentisch.adapters.openspiel._game import register, resampler
    from kartentisch.adapters.openspiel._ismcts import SearchBot as ismcts

from kartentisch.games.registry import SPECS

__all__ = ["ismcts", "resampler"]

for _spec in SPECS.values():
    register(_spec)
