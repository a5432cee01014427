"""What Tippi Toppi offers its bots."""

from kartentisch.bots.spec import BotSpec
from kartentisch.games.tippi_toppi.bot import levels
from kartentisch.games.tippi_toppi.bot.coach import COACH
from kartentisch.games.tippi_toppi.bot.features import prefetch, write_features
from kartentisch.games.tippi_toppi.bot.requests import excuse
from kartentisch.games.tippi_toppi.bot.rollouts import TippiToppiRollouts
from kartentisch.games.tippi_toppi.bot.speaking import signals
from kartentisch.games.tippi_toppi.bot.win_rates import WIN_RATES

BOT = BotSpec(
    easy=levels.easy,
    medium=levels.medium,
    ladder=(0, 0.22, 0.43, 0.62, 0.81, 1, 1.5),
    policies={"medium": levels.Medium},
    yardstick=levels.yardstick,
    rollouts=TippiToppiRollouts,
    coach=COACH,
    write_features=write_features,
    prefetch=prefetch,
    signals=signals,
    excuse=excuse,
    win_rates=WIN_RATES,
)
