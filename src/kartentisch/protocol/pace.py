"""How long a bot takes over a move. Remote bots keep to it too."""

from kartentisch.protocol.commands import Pace

SECONDS_A_MOVE: dict[Pace, float] = {"slow": 2.4, "normal": 1.3, "fast": 0.6, "instant": 0}
SECONDS_ON_THE_CLOCK: dict[Pace, float] = {"slow": 9, "normal": 6, "fast": 3.5, "instant": 0.05}
