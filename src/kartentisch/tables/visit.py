"""One socket's stay at a table: its hello, and the answer to each of its commands."""

import contextlib
from collections.abc import Callable

from kartentisch.tables import commands, playing, seating
from kartentisch.tables.codes import code_in, digest_of
from kartentisch.tables.house import House
from kartentisch.tables.judging import judge
from kartentisch.tables.limits import Allowance
from kartentisch.tables.messages import Done
from kartentisch.tables.refusal import Refusal, require
from kartentisch.tables.room import Room
from kartentisch.tables.states import Guest

# When accepted, these are bounded by the length of the game.
_ADVANCE_THE_GAME = (commands.Play, commands.Read, commands.Looked)


def device_of(room: Room, token: str) -> int:
    device = room.table.device_with(digest_of(token))
    if device is None:
        raise Refusal("bad_token")
    return device


class Visit:
    def __init__(self, house: House, room: Room, guest: Guest) -> None:
        self._house = house
        self._room = room
        self._guest = guest
        self._signals = Allowance(house.limits.signals_per_minute)
        self._nudges = Allowance(house.limits.nudges_per_minute)

    @classmethod
    async def begin(
        cls,
        house: House,
        hello: commands.Hello,
        send: Callable[[bytes], None],
        turn_away: Callable[[Refusal], None],
    ) -> "Visit":
        require(hello.protocol == commands.PROTOCOL, "wrong_protocol", speaks=commands.PROTOCOL)
        room = await house.room(code_in(hello.code))
        device = device_of(room, hello.token)
        if seating.owner_returns(room.table, device):
            with contextlib.suppress(Refusal):
                await room.change(lambda: seating.owner_returns(room.table, device))
        guest = Guest(device_of(room, hello.token), send, turn_away)
        room.enter(guest)
        return cls(house, room, guest)

    def end(self) -> None:
        self._room.leave(self._guest)

    async def answer(self, command: commands.Command, allowance: Allowance) -> Done:
        """Raises `Refusal` or `IllegalMove`. The message was paid for from `allowance`."""
        room, device = self._room, self._guest.device
        if isinstance(command, commands.Show):
            return self._show(command)
        if isinstance(command, commands.Nudge):
            return self._nudge(command)
        if isinstance(command, commands.AskHint):
            return await self._hint(command)
        is_signal = self._is_signal(command)
        if is_signal:
            allowance.give_back()  # signals have their own limit, and must not crowd out moves
            require(self._signals.take(), "too_many_signals")
        done = await room.change(lambda: judge(room.asking(device), command), device, command.id)
        if done and not is_signal and isinstance(command, _ADVANCE_THE_GAME):
            allowance.give_back()
        return Done(command.id, repeat=not done)

    def _is_signal(self, command: commands.Command) -> bool:
        match = self._room.table.running
        return bool(match and isinstance(command, commands.Play) and match.is_signal(command.move))

    def _show(self, command: commands.Show) -> Done:
        own = self._room.table.seats_of(self._guest.device)
        require(command.seat is None or command.seat in own, "not_yours")
        self._guest.showing = command.seat
        self._room.update(self._guest)
        return Done(command.id)

    def _nudge(self, command: commands.Nudge) -> Done:
        asking = self._room.asking(self._guest.device)
        by, member = asking.as_person(), asking.member(command.person)
        require(self._nudges.take(), "too_fast")
        self._house.nudge(self._room, member.id, by.id)
        return Done(command.id)

    async def _hint(self, command: commands.AskHint) -> Done:
        room, device = self._room, self._guest.device
        view = playing.view_for_hint(room.asking(device), command)
        hint = await self._house.bots.hint(view, room.table.luck.bot_seed(command.version))
        now = playing.view_for_hint(room.asking(device), command)
        require(hint.move in map(str, now.legal_moves), "stale")
        return Done(command.id, hint=hint)
