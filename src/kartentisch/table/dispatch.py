"""Hands each command that changes a table to its handler."""

from collections.abc import Callable
from typing import Any

from kartentisch.protocol import commands
from kartentisch.protocol.refusal import require
from kartentisch.table import lobby, log, playing, seating, undo
from kartentisch.table.request import Request

_HANDLERS: dict[type[commands.Command], Callable[[Request, Any], list[log.Entry]]] = {
    commands.Play: playing.play,
    commands.Undo: undo.ask,
    commands.AnswerUndo: undo.answer,
    commands.ChangeToken: seating.change_token,
    commands.Read: playing.read,
    commands.Looked: playing.looked,
    commands.Adjust: playing.adjust,
    commands.End: playing.end,
    commands.Reopen: playing.reopen,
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
_FINISH_A_GAME = (commands.Play, commands.Read, commands.Looked, commands.End, commands.AnswerUndo)


def handle(request: Request, command: commands.Command) -> list[log.Entry]:
    """What `command` does; nothing if it is done already. Raises `Refusal` or `IllegalMove`."""
    table = request.table
    require(request.device in table.devices, "removed")
    if command.id in table.devices[request.device].commands:
        return []
    has_room = table.steps < request.limits.steps_per_table
    require(has_room or isinstance(command, _FINISH_A_GAME), "table_worn_out")
    entries = _HANDLERS[type(command)](request, command)
    return entries and seating.owner_returns(table, request.device) + entries
