"""The family's tests that need one device only, in the browser's Python and its IndexedDB."""

from tests.family.test_facts import *  # noqa: F403
from tests.family.test_files import *  # noqa: F403
from tests.family.test_house_rules import *  # noqa: F403
from tests.pocket.worker import server  # noqa: F401


def test_a_file_that_is_nested_without_end_does_not_end_python(server):  # noqa: F811
    nested = '{"options": ' + "[" * 50_000
    for route, key in {"families/import": "not_a_family", "replay": "bad_record"}.items():
        for encoding in ("utf-8", "utf-16"):
            answer = server.http.post(f"api/{route}", content=nested.encode(encoding))
            assert answer.json()["key"] == key
