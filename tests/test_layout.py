"""What the import checks cannot see."""

import re
from pathlib import Path

import kartentisch
from kartentisch.games.registry import FOLDERS

SOURCE = Path(kartentisch.__file__).parent
KINDS = (".py", ".ts", ".tsx", ".css", ".html", ".json", ".svg")


def is_written_by_hand(file):
    return file.suffix in KINDS and "static" not in file.parts and file.name != "schema.ts"


def test_outside_its_folder_only_the_registry_names_a_game():
    naming = set()
    for folder in FOLDERS:
        name = re.compile(folder.replace("_", "[-_ ]?"), re.IGNORECASE)
        for file in filter(is_written_by_hand, SOURCE.rglob("*")):
            path = file.relative_to(SOURCE)
            if path.parts[:2] != ("games", folder) and name.search(file.read_text("utf-8")):
                naming.add(path.as_posix())
    assert naming == {"games/registry.py"}
