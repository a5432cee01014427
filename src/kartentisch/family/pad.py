"""The score pad, for evenings with the real cards. A team's points stand in the first column."""

from itertools import count

from kartentisch.family import book
from kartentisch.family.request import Request
from kartentisch.family.state import Page
from kartentisch.games.registry import SPECS
from kartentisch.protocol import family_commands as commands
from kartentisch.protocol.family import Line, Placing
from kartentisch.protocol.refusal import Refusal, require
from kartentisch.table import lobby
from kartentisch.table.names import checked_name, label_for

_MOST_PLAYERS = 12


def open_pad(request: Request, command: commands.OpenPad) -> None:
    request.as_reader()
    family = request.family
    require(not family.pad, "pad_open")
    spec = SPECS[lobby.chosen(command.game, {}).game]
    members = [family.member(id_) for id_ in dict.fromkeys(command.members)]
    players = [Placing(member.name, member.animal, member.id) for member in members]
    for guest in command.guests:
        name = label_for(checked_name(guest), [player.name for player in players])
        used = {player.avatar for player in players}
        players.append(Placing(name, next(n for n in count() if n not in used), None))
    require(len(players) >= spec.players[0], "too_few_players", fewest=spec.players[0])
    require(len(players) <= _MOST_PLAYERS, "no_free_seat", most=_MOST_PLAYERS)
    level = None
    if spec.difficulty:
        wanted = {} if command.level is None else {spec.difficulty: command.level}
        options = lobby.chosen(spec.name, wanted).options
        level = int(spec.check(spec.players[-1], options)[1][spec.difficulty])
    family.pad = Line(request.digest[:16], spec.name, request.now, players, [], level, True)


def write_points(request: Request, command: commands.WritePoints) -> None:
    pad = _pad(request)
    together = SPECS[pad.game].cooperative
    columns = 1 if together else len(pad.players)
    require(command.player < columns, "no_seat")
    pad.rounds += [[None] * columns for _ in range(command.round + 1 - len(pad.rounds))]
    pad.rounds[command.round][command.player] = command.points
    while pad.rounds and all(points is None for points in pad.rounds[-1]):
        pad.rounds.pop()
    totals = [sum(points[column] or 0 for points in pad.rounds) for column in range(columns)]
    require(all(-999 <= total <= 99_999 for total in totals), "too_many_points")
    for seat, player in enumerate(pad.players):
        player.score = totals[0 if together else seat]
        player.won = player.score >= (pad.level or 0) if together else player.score == min(totals)


def close_pad(request: Request, command: commands.ClosePad) -> None:
    family, pad = request.family, _pad(request)
    family.pad = None
    if not command.keep:
        return
    require(pad.rounds, "points_missing", round=1)
    for number, points in enumerate(pad.rounds, 1):
        require(None not in points, "points_missing", round=number)
    if any(line.key == pad.key for line in request.book):
        request.effects.corrected.append(pad)
        book.count_again(family, [pad if line.key == pad.key else line for line in request.book])
    else:
        book.write(family, Page(pad), request.effects)


def correct_line(request: Request, command: commands.CorrectLine) -> None:
    request.as_reader()
    require(not request.family.pad, "pad_open")
    on_paper = (line for line in request.book if line.key == command.key and line.on_paper)
    request.family.pad = next(on_paper, None)
    require(request.family.pad, "no_record")


def _pad(request: Request) -> Line:
    request.as_reader()
    if not request.family.pad:
        raise Refusal("no_pad")
    return request.family.pad
