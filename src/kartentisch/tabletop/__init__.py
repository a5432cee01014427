"""What another package needs to add a game. What `__all__` lists is public."""

from kartentisch.core.errors import IllegalMove
from kartentisch.core.options import Option
from kartentisch.tabletop.deck import DECK, RANKS, SUITS, rank_of, suit_of
from kartentisch.tabletop.rules import Lesson, Place, Rules
from kartentisch.tabletop.state import Tabletop
from kartentisch.tabletop.view import PlainView

__all__ = [
    "DECK",
    "RANKS",
    "SUITS",
    "IllegalMove",
    "Lesson",
    "Option",
    "Place",
    "PlainView",
    "Rules",
    "Tabletop",
    "rank_of",
    "suit_of",
]
