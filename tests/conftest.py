import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.owner import Owner
from tests.support.programs import program
from tests.support.web import Web

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

# Chromium must not call home, and may resolve no name but loopback's.
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost",
]


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(autouse=True)
def _no_settings_from_this_machine(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("GITHUB_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@pytest.fixture
def short_back_off(monkeypatch):
    monkeypatch.setattr("feedkeep.net.client.BACK_OFF", (0.01, 0.01))
    monkeypatch.setattr("feedkeep.signals.retries.BACK_OFF", (0.01, 0.01))


@pytest.fixture
def web():
    server = Web()
    yield server
    server.close()


@pytest.fixture
def other_web():
    """Another host, as far as feedkeep can tell, that is loopback on every system."""
    server = Web("localhost")
    yield server
    server.close()


@pytest.fixture
def owner(tmp_path, web):
    return Owner(tmp_path / "workspace", web)


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("FEEDKEEP_CORPUS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("corpus tests skipped: set FEEDKEEP_CORPUS to the folder of real inputs")
    return Path(folder)


@pytest.fixture(scope="session")
def chromium_path():
    # The headless shell is the same engine, and opens a page in half the time.
    wanted = os.environ.get("FEEDKEEP_CHROMIUM", "chromium-headless-shell")
    names = [wanted, "chromium", "chromium-browser", "google-chrome"]
    return program(names, "browser tests skipped: install Chromium, or set FEEDKEEP_CHROMIUM to its path")


@pytest.fixture(scope="module")
def browser(chromium_path):
    # Module scope: Playwright keeps an event loop running, which would break `asyncio.run` elsewhere.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()
