"""What counts as a break: anything but an addition."""

READ_BY_CLIENTS = (
    "State",
    "Done",
    "Refused",
    "Nudged",
    "Pong",
    "Info",
    "Ticket",
    "Summary",
    "Replay",
)
READ_BY_THE_SERVER = ("ClientMessage", "Create", "Join", "Find")
UPPER_BOUNDS = ("maxLength", "maxItems", "maxProperties", "exclusiveMaximum")
LOWER_BOUNDS = ("minLength", "minItems", "minimum")


def differences(old, new, path=""):
    """Where `new` is not `old` with more fields."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        return [found for key in old for found in differences(old[key], new[key], f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [found for at, pair in pairs for found in differences(*pair, f"{path}[{at}]")]
    return [] if old == new else [f"{path}: {old!r} became {new!r}"]


def schema_breaks(old, new):
    """Where one side may write what the other does not accept. Unknown fields are ignored."""
    old, new = old["$defs"], new["$defs"]
    breaks = []
    for name in READ_BY_CLIENTS:
        breaks += _Reading(new, old, keeps_fields=True).faults(new[name], old[name], name)
    for name in READ_BY_THE_SERVER:
        breaks += _Reading(old, new, keeps_fields=False).faults(old[name], new[name], name)
    return breaks


class _Reading:
    def __init__(self, writers_types, readers_types, keeps_fields):
        self.writers_types, self.readers_types = writers_types, readers_types
        self.keeps_fields = keeps_fields

    def faults(self, written, read, path):
        written, read = _resolved(written, self.writers_types), _resolved(read, self.readers_types)
        if "anyOf" in written:
            return [fault for one in written["anyOf"] for fault in self.faults(one, read, path)]
        if "anyOf" in read:
            return min((self.faults(written, one, path) for one in read["anyOf"]), key=len)
        return [f"{path}: {fault}" for fault in self._own_faults(written, read)] + [
            fault for part in _parts(written, read, path) for fault in self.faults(*part)
        ]

    def _own_faults(self, written, read):
        if "enum" in read and not set(written.get("enum", [...])) <= set(read["enum"]):
            yield f"a value outside {read['enum']}"
        if "type" in read and read["type"] != written.get("type", "enum" in written and "string"):
            yield f"not of type {read['type']}"
        for bounds, sign in ((UPPER_BOUNDS, 1), (LOWER_BOUNDS, -1)):
            for bound in filter(read.__contains__, bounds):
                if bound not in written or sign * written[bound] > sign * read[bound]:
                    yield f"beyond its {bound}"
        for field in set(read.get("required", ())) - set(written.get("required", ())):
            yield f"{field} may be missing"
        older, newer = (read, written) if self.keeps_fields else (written, read)
        for field in older.get("properties", {}).keys() - newer.get("properties", {}).keys():
            yield f"{field} is gone"


def _resolved(kind, types):
    return types[kind["$ref"].rpartition("/")[2]] if "$ref" in kind else kind


def _parts(written, read, path):
    for field in written.get("properties", {}).keys() & read.get("properties", {}).keys():
        yield written["properties"][field], read["properties"][field], f"{path}.{field}"
    for key in ("items", "additionalProperties"):
        if isinstance(read.get(key), dict):
            yield written.get(key) or {}, read[key], f"{path}[]"
    for pair in zip(written.get("prefixItems", ()), read.get("prefixItems", ()), strict=False):
        yield *pair, f"{path}[]"
