import shutil
from contextlib import ExitStack

import pytest
from filelock import FileLock

from tests.needs import need
from tests.pocket import sites
from tests.pocket.travellers import SEEDED, Traveller, settings


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Once a run, however many processes share the tests. None of them may change it."""
    need("micromamba", shutil.which("micromamba"))
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "built-pocket"
    with FileLock(f"{folder}.lock"):
        if not (folder / "seeded" / "index.html").exists():
            seeded = {"app/worker.js": lambda script: SEEDED + script}
            sites.publish(sites.build(folder / "site"), folder / "seeded", seeded)
    return folder


@pytest.fixture(scope="session")
def staged(built):
    return built / "site-work" / "staged"


@pytest.fixture(scope="session")
def site(built):
    """With seeded shuffles."""
    return built / "seeded"


@pytest.fixture
def host(site):
    with sites.Host(site) as host:
        yield host


@pytest.fixture
def travellers(browser, host):
    """Hands out players, each with a new browser unless given a `context`. No page may fail."""
    handed_out = []

    def traveller(language="en", context=None, **others):
        context = context or stack.enter_context(
            browser.new_context(**settings(language=language, **others))
        )
        handed_out.append(Traveller(context, host.home, language))
        return handed_out[-1]

    with ExitStack() as stack:
        yield traveller
    assert not [error for one in handed_out for error in one.errors]
