import json
import re
from collections import Counter
from pathlib import Path

import pytest

import kartentisch
from kartentisch.games.registry import SPECS
from kartentisch.locales import catalogue

SOURCE = Path(kartentisch.__file__).parent
ENGLISH = sorted(SOURCE.rglob("locales/*.en.json"))
SHARED_CODE = "".join(file.read_text(encoding="utf-8") for file in SOURCE.glob("web/**/*.ts*"))
POCKET = SOURCE / "pocket"


def read(file):
    pairs = json.loads(file.read_bytes(), object_pairs_hook=list)
    assert len(dict(pairs)) == len(pairs), f"a key stands twice in {file.name}"
    return dict(pairs)


def blanks(sentences):
    return {key: set(re.findall(r"\{([\w:]+)\}", text)) for key, text in sentences.items()}


@pytest.mark.parametrize("file", ENGLISH, ids=lambda file: str(file.relative_to(SOURCE)))
def test_both_languages_have_the_same_keys_and_blanks(file):
    english, german = read(file), read(file.with_name(file.name.replace(".en.", ".de.")))
    assert blanks(english) == blanks(german)
    assert all([*english.values(), *german.values()])


def test_no_catalogue_is_in_german_only():
    assert len(list(SOURCE.rglob("locales/*.de.json"))) == len(ENGLISH) > 0


def test_no_other_catalogue_hides_a_sentence_of_the_page():
    page = read(SOURCE / "locales" / "page.en.json").keys()
    for file in ENGLISH:
        if not file.name.startswith(("page.", "terminal.", "instead.")):
            assert not page & read(file).keys(), file


def test_no_key_stands_in_two_of_the_shared_catalogues():
    shared = [file for file in ENGLISH if file.parent == SOURCE / "locales"]
    keys = Counter(key for file in shared for key in read(file))
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_key_that_the_page_names_has_a_sentence():
    plain = read(SOURCE / "tabletop/locales/usual.en.json")
    keys = [*plain, *(key for name in SPECS for key in catalogue("en", name))]
    known = {re.sub(r"\.(one|other)$", "", key) for key in keys}
    named = set(re.findall(r'\bt\(\s*"([\w.]+)"', SHARED_CODE))
    assert len(named) > 100
    assert named <= known | catalogue("en").keys()


@pytest.mark.skipif(not POCKET.exists(), reason="the pocket edition is not installed")
def test_the_pocket_edition_rewords_only_what_exists_and_has_its_own_sentences():
    usual, instead = blanks(catalogue("en")), blanks(read(POCKET / "locales/instead.en.json"))
    assert [key for key in instead if not instead[key] <= usual[key]] == []
    code = "".join(file.read_text(encoding="utf-8") for file in POCKET.glob("page/*.ts*"))
    named = set(re.findall(r'"(pocket\.\w+)"', code))
    assert named and named <= read(POCKET / "locales/pocket.en.json").keys()
