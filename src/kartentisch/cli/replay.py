"""`kartentisch replay`."""

from typing import Any

from kartentisch.cli.display import Display
from kartentisch.cli.narration import Narrator
from kartentisch.cli.options import RecordFile, Switch
from kartentisch.cli.records import load
from kartentisch.cli.words import Language, Words
from kartentisch.core.game import open_screen
from kartentisch.games.loading import new_game


def replay(file: RecordFile, /, *, lang: Language = None, cards: Switch = False) -> None:
    """Check a record, move by move, and narrate it.

    Parameters
    ----------
    cards
        Show the table with all cards open after each move, not only at the end.
    """
    fields, whole = load(file)
    words = Words(whole.name, lang)
    narrator = Narrator(words, whole.players, fields.get("names"))
    display = Display(narrator)
    record = whole.record()
    options: dict[str, Any] = whole.options
    game = new_game(whole.name, whole.players, shuffles=record["shuffles"], **options)
    display.say(f"{words('title')}: {', '.join(narrator.names)}", "bold")
    told = 0
    for number, entry in enumerate([None, *record["moves"]]):
        if entry is not None:
            game.play(entry[1], entry[0])
        for event in game.events(None, told):
            told += 1
            for sentence in narrator.tell(event):
                display.say(f"{f'{number}.' if event.move else '':>5} {sentence}")
        if cards or number == len(record["moves"]):
            display.table(open_screen(game))
    if not game.is_over:
        display.say(words("terminal.unfinished"))
