"""The record format, and reading records however they were saved."""

import json
from collections.abc import Mapping
from typing import Any, Final

import msgspec

from kartentisch.core.checks import as_integer
from kartentisch.core.errors import BadRecord, quote

FORMAT: Final = "kartentisch"
VERSION: Final = 1


class Record(msgspec.Struct, frozen=True):
    """The fields that a replay needs. A record may have more, such as `names`."""

    game: str
    players: int
    shuffles: tuple[tuple[str, ...], ...]
    moves: tuple[Any, ...]
    options: dict[str, Any] = {}


def read_record(data: bytes | str) -> dict[str, Any]:
    """A record file's content as JSON data: UTF-8, -16 or -32, with or without a byte-order mark.

    Raises `BadRecord`, saying where, if it is cut off or no JSON. `replay` checks the rest.
    """
    text = (data if isinstance(data, str) else _decoded(data)).lstrip("\ufeff")
    text = text.rstrip("\x1a\0 \t\r\n")  # padding, and the end-of-file mark of DOS tools
    if not text:
        raise BadRecord("the record is empty", "not_a_record")
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _json_fault(text, error) from None
    except RecursionError:
        raise BadRecord("the record is nested too deeply") from None
    except BadRecord:
        raise
    except ValueError:
        raise BadRecord("the record holds a number that is too long") from None
    if not isinstance(record, dict):
        raise BadRecord('a record is a JSON object with the field "format"', "not_a_record")
    return record


def check_record(record: object) -> Record:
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
    fields = {name: record[name] for name in Record.__struct_fields__ if name in record}
    if (players := as_integer(fields.get("players"))) is not None:
        fields["players"] = players
    try:
        return msgspec.convert(fields, Record)
    except msgspec.ValidationError as error:
        raise BadRecord(f"the record has a wrong field: {error}") from None


def _decoded(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end == len(data):  # cut off within a character: let the JSON say where
            return data.decode(encoding, "ignore")
        if encoding == "utf-8":  # "ANSI" on Windows; only names can be affected
            return data.decode("cp1252", "replace")
        message = f"the record is not text: byte {error.start} is no {encoding}"
        raise BadRecord(message, "not_a_record") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields and fields[name] != value:
            raise BadRecord(f"the field {quote(name)} stands twice, with different values")
        fields[name] = value
    return fields


def _json_fault(text: str, error: json.JSONDecodeError) -> BadRecord:
    rest = text[error.pos :]
    if error.msg.startswith("Unterminated") or any(
        word.startswith(rest) for word in ("true", "false", "null")
    ):
        line, column = text.count("\n") + 1, len(text) - text.rfind("\n") - 1
        where = f"line {line}, column {column}, after {quote(text[-30:])}"
        message = f"the record is cut off at {where}"
        return BadRecord(message, "record_cut_off", line=line, column=column)
    message = f"the record is not JSON at line {error.lineno}, column {error.colno}: {error.msg}"
    return BadRecord(message, "bad_record" if error.pos else "not_a_record")
