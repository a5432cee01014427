"""The one door for commands that change a table."""

from collections.abc import Callable
from typing import Any

from kartentisch.tables import commands, lobby, log, playing, seating
from kartentisch.tables.asking import Asking
from kartentisch.tables.refusal import require

_JUDGES: dict[type[commands.Command], Callable[[Asking, Any], list[log.Entry]]] = {
    commands.Play: playing.play,
    commands.Read: playing.read,
    commands.Looked: playing.looked,
    commands.Adjust: playing.adjust,
    commands.End: playing.end,
    commands.Configure: lobby.configure,
    commands.Start: lobby.start,
    commands.AddBot: lobby.add_bot,
    commands.AddPerson: seating.add_person,
    commands.Edit: seating.edit,
    commands.Remove: seating.remove,
    commands.MakeHost: seating.make_host,
    commands.Mind: seating.mind,
    commands.TakeBack: seating.take_back,
    commands.AskSeat: seating.ask_seat,
    commands.AnswerSeat: seating.answer_seat,
}

# A game that has begun may be finished, however long the table's log has become.
_FINISH_A_GAME = (commands.Play, commands.Read, commands.Looked, commands.End)


def judge(asking: Asking, command: commands.Command) -> list[log.Entry]:
    """What `command` does; nothing if it is done already. Raises `Refusal` or `IllegalMove`."""
    table = asking.table
    require(asking.device in table.devices, "removed")
    if command.id in table.devices[asking.device].commands:
        return []
    has_room = table.steps < asking.limits.steps_per_table
    require(has_room or isinstance(command, _FINISH_A_GAME), "table_worn_out")
    entries = _JUDGES[type(command)](asking, command)
    return entries and seating.owner_returns(table, asking.device) + entries
