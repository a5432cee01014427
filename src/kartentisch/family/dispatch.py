"""Hands each of a family's commands to its handler."""

from collections.abc import Callable
from typing import Any

from kartentisch.family import book, devices, pad, people
from kartentisch.family.request import Request
from kartentisch.protocol import family_commands as commands
from kartentisch.protocol.refusal import require

NEED_THE_BOOK = (commands.RemoveMember, commands.ClosePad, commands.CorrectLine)

_HANDLERS: dict[type, Callable[[Request, Any], None]] = {
    commands.AddMember: people.add,
    commands.EditMember: people.edit,
    commands.RemoveMember: people.remove,
    commands.RenameFamily: people.rename,
    commands.MakeLink: devices.make_link,
    commands.WithdrawLink: devices.withdraw_link,
    commands.LetIn: devices.let_in,
    commands.SignOut: devices.sign_out,
    commands.StartCup: book.start_cup,
    commands.EndCup: book.end_cup,
    commands.OpenPad: pad.open_pad,
    commands.WritePoints: pad.write_points,
    commands.ClosePad: pad.close_pad,
    commands.CorrectLine: pad.correct_line,
}


def handle(request: Request, command: commands.FamilyCommand) -> None:
    """Changes `request.family`. After a `Refusal` that copy must be thrown away."""
    _HANDLERS[type(command)](request, command)
    family = request.family
    require(any(map(family.has_grown_up, family.devices.values())), "last_grown_up")
