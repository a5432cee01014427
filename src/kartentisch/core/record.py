"""The record format, and reading a record's file."""

import json
from collections.abc import Mapping
from typing import Any, Final

import msgspec

from kartentisch.core.checks import as_integer
from kartentisch.core.errors import BadRecord, quote
from kartentisch.core.nesting import is_too_deep

FORMAT: Final = "kartentisch"
VERSION: Final = 1


class Outline(msgspec.Struct, frozen=True):
    """The fields that a replay needs. A record may have `Notes` too."""

    game: str
    players: int
    shuffles: tuple[tuple[str, ...], ...]
    moves: tuple[Any, ...]
    options: dict[str, Any] = {}


def read_record(data: bytes | str) -> dict[str, Any]:
    """A record file's content as JSON data: UTF-8, -16 or -32, with or without a byte-order mark.

    Raises `BadRecord`, saying where, if it is cut off or no JSON. `replay` checks the rest.
    """
    if not isinstance(data, bytes | bytearray | str) or data[-5:] == ".json":
        raise BadRecord("give a record file's content, such as Path(name).read_bytes()")
    try:
        if not isinstance(data, str):
            data = data.decode(json.detect_encoding(data), "surrogatepass")
        if is_too_deep(data):
            raise BadRecord("the record is nested too deeply")
        record = json.loads(data.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _json_fault(error) from None
    except UnicodeDecodeError as error:
        raise _encoding_fault(error) from None
    except BadRecord:
        raise
    except ValueError:
        raise BadRecord("the record holds a number that is too long") from None
    if not isinstance(record, dict):
        raise BadRecord('a record is a JSON object with the field "format"', "not_a_record")
    return record


def check_record(record: object) -> Outline:
    """The record's fields, if it has the right format, version and shape."""
    if not isinstance(record, Mapping):
        raise BadRecord(f"a record is a JSON object, not {quote(record)}")
    if record.get("format") != FORMAT:
        message = f'format must be "{FORMAT}", not {quote(record.get("format"))}'
        raise BadRecord(message, "not_a_record")
    version = as_integer(record.get("version"))
    if version != VERSION:
        message = f"version must be {VERSION}, not {quote(record.get('version'))}"
        if version and version > VERSION:
            raise BadRecord(f"{message}; a newer Kartentisch wrote it", "record_too_new")
        raise BadRecord(message)
    fields = {name: record[name] for name in Outline.__struct_fields__ if name in record}
    if (players := as_integer(fields.get("players"))) is not None:
        fields["players"] = players
    try:
        return msgspec.convert(fields, Outline)
    except msgspec.ValidationError as error:
        raise BadRecord(f"the record has a wrong field: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields and fields[name] != value:
            raise BadRecord(f"the field {quote(name)} stands twice, with different values")
        fields[name] = value
    return fields


def _encoding_fault(error: UnicodeDecodeError) -> BadRecord:
    if error.reason in ("unexpected end of data", "truncated data"):  # within a character
        return _cut_off(error.object[: error.start].decode(error.encoding, "ignore"))
    message = f"the record is not UTF-8 text at byte {error.start}; save it with the encoding UTF-8"
    return BadRecord(message, "record_encoding" if b'"format"' in error.object else "not_a_record")


def _cut_off(text: str) -> BadRecord:
    line, column = text.count("\n") + 1, len(text) - text.rfind("\n") - 1
    message = f"the record is cut off at line {line}, column {column}, after {quote(text[-30:])}"
    return BadRecord(message, "record_cut_off", line=line, column=column)


def _json_fault(error: json.JSONDecodeError) -> BadRecord:
    text = error.doc.rstrip()
    rest = text[error.pos :]
    if not text:
        return BadRecord("the record is empty", "not_a_record")
    if error.msg.startswith("Unterminated") or any(
        word.startswith(rest) for word in ("true", "false", "null")
    ):
        return _cut_off(text)
    message = f"the record is not JSON at line {error.lineno}, column {error.colno}: {error.msg}"
    return BadRecord(message, "bad_record" if error.pos else "not_a_record")
