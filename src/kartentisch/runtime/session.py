"""One connection's session at a table: its hello, and the answer to each of its commands."""

import contextlib

from kartentisch.protocol import commands
from kartentisch.protocol.messages import Done
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.runtime.codes import code_in
from kartentisch.runtime.live_table import LiveTable
from kartentisch.runtime.manager import TableManager
from kartentisch.runtime.ports import Connection
from kartentisch.table import dispatch, playing, seating
from kartentisch.table.hurry import seat_that_may_hurry
from kartentisch.table.projection import Viewer
from kartentisch.table.tokens import digest_of

# When accepted, these are bounded by the length of the game.
_ADVANCE_THE_GAME = (commands.Play, commands.Read, commands.Looked)


class Session:
    def __init__(self, manager: TableManager, live: LiveTable, viewer: Viewer) -> None:
        self._manager = manager
        self._live = live
        self._viewer = viewer
        self.allowance = live.allowance(viewer.device)

    @classmethod
    async def begin(
        cls, manager: TableManager, hello: commands.Hello, connection: Connection
    ) -> "Session":
        require(hello.protocol == commands.PROTOCOL, "wrong_protocol", speaks=commands.PROTOCOL)
        live = await manager.get(code_in(hello.code))
        device = live.door.device_of(hello.token)
        if seating.host_returns(live.table, device):
            with contextlib.suppress(Refusal):
                await live.change(lambda: seating.host_returns(live.table, device))
        viewer = Viewer(
            live.door.device_of(hello.token), hello.changes, digests=(digest_of(hello.token),)
        )
        live.enter(viewer, connection)
        return cls(manager, live, viewer)

    def end(self) -> None:
        self._live.leave(self._viewer)

    async def answer(self, command: commands.Command) -> Done:
        """Raises `Refusal` or `IllegalMove`. The message was paid for from `allowance.commands`."""
        live, device, allowance = self._live, self._viewer.device, self.allowance
        if live.must_ask_family:
            await live.follow_family()
        require(self._viewer in live.connections, live.closed.key if live.closed else "removed")
        if isinstance(command, commands.Show):
            return self._show(command)
        if isinstance(command, commands.Nudge):
            return self._nudge(command)
        if isinstance(command, commands.React):
            return self._react(command)
        if isinstance(command, commands.Hurry):
            return self._hurry(command)
        if isinstance(command, commands.Audible):
            return self._audible(command)
        if isinstance(command, commands.AskHint):
            return await self._hint(command)
        if isinstance(command, commands.ChangeToken):  # so that this socket stays in
            self._viewer.digests = (live.table.devices[device], digest_of(command.token))
        is_signal = dispatch.is_signal(live.table, command)
        is_play = isinstance(command, _ADVANCE_THE_GAME)
        if is_signal:
            allowance.commands.give_back()  # signals must not crowd out moves
            require(allowance.signals.take(), "too_many_signals")
        is_guests_change = not is_play and not live.table.is_host(device)
        require(not is_guests_change or allowance.changes.left() >= 1, "too_many_changes")
        done = await live.obey(device, command)
        if done and is_guests_change:
            allowance.changes.take()
        elif done and is_play and not is_signal:
            allowance.commands.give_back()
        if live.table.reports and self._manager.store.has_peers:  # which others cannot wait for
            await self._manager.reporters.wait_for(live.table.family or "")
        return Done(command.id, repeat=not done)

    def _show(self, command: commands.Show) -> Done:
        own = self._live.table.seats_of(self._viewer.device)
        require(command.seat is None or command.seat in own, "not_yours")
        self._viewer.showing = command.seat
        self._live.update([self._viewer])
        return Done(command.id)

    def _nudge(self, command: commands.Nudge) -> Done:
        request = self._live.request(self._viewer.device)
        by, person = request.as_person(), request.person(command.person)
        require(self.allowance.nudges.take(), "too_fast")
        self._manager.nudge(self._live, person.id, by.id)
        return Done(command.id)

    def _react(self, command: commands.React) -> Done:
        match = self._live.table.running
        person = self._live.request(self._viewer.device).person(command.person)
        require(person.device == self._viewer.device, "not_yours")
        require(person.is_person, "not_a_person")
        require(not (match and match.spec.cooperative), "no_reactions")  # they would be talk
        require(self.allowance.reactions.take(), "too_fast")
        self._manager.react(self._live, person.id, command.reaction)
        return Done(command.id)

    def _hurry(self, command: commands.Hurry) -> Done:
        table = self._live.request(self._viewer.device).table
        require(seat_that_may_hurry(table) in table.seats_of(self._viewer.device), "not_now")
        self._manager.hurry(self._live)
        return Done(command.id)

    def _audible(self, command: commands.Audible) -> Done:
        live, viewer = self._live, self._viewer
        here = live.request(viewer.device).table.on_device(viewer.device)
        require(any(person.role == "screen" for person in here), "not_yours")
        viewer.is_audible = command.audible
        live.announce()
        live.refresh()
        return Done(command.id)

    async def _hint(self, command: commands.AskHint) -> Done:
        live, device = self._live, self._viewer.device
        view = playing.view_for_hint(live.request(device), command)
        seed = live.table.randomness.bot_seed(command.version)
        require(not self.allowance.is_asking_hint, "busy")  # or one device could fill the queue
        self.allowance.is_asking_hint = True
        try:
            hint = await self._manager.bots.hint(view, seed)
        finally:
            self.allowance.is_asking_hint = False
        if hint is None:
            raise Refusal(playing.why_no_hint(live.request(device)))
        await live.change(lambda: playing.give_hint(live.request(device), command, hint.move))
        return Done(command.id, hint=hint)
