"""The signal that a player could have given, where its lack has cost the team a chance."""

from collections.abc import Container
from itertools import pairwise

from kartentisch.analysis.findings import Unsaid
from kartentisch.core.narration import Phrase
from kartentisch.games.records import Record
from kartentisch.games.registry import levels_of, spec_of


def first_unsaid(record: Record, seats: Container[int]) -> Unsaid | None:
    """One is enough to learn from."""
    name = record.game.name
    missed = levels_of(name).bot.coach.missed_signal
    if missed is None:
        return None
    for index, (before, (_, mover, move, _)) in enumerate(pairwise(record.mainline())):
        if not move or move.is_signal:
            continue
        for seat in range(record.game.players):
            if seat in seats and seat != mover and before.game.legal_signals(seat):
                view = before.game.view(seat)
                if found := missed(view, move):
                    signal, (key, values) = found
                    told = spec_of(name).wording(signal)
                    said = Phrase(told.key, {**told.values, "seat": seat})
                    why, screen = Phrase(f"why.{key}", values), view.screen(aid=True).to_json()
                    return Unsaid(index, seat, str(signal), said, why, screen)
    return None
