"""`format-1/` was written by release 1.0.0, and is never regenerated. Later releases must open it whole."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.device import Device
from tests.support.owner import Owner
from tests.support.services import Model, Webhook
from tests.support.site import StaticHost, watched_page

FROZEN = Path(__file__).parent / "format-1"
RING, SHORT, TWINS_OTHER_ID = "36701652c67f", "f5d88c8dc585", "8b0907155f60"
TITLES = [
    *("Edited", "Episode", "Essay", "Imported", "Members' letter", "Owed", "Pasted", "Short", "Twin"),
    *("Walled A", "Walled B", "一致性哈希", "哈希环续篇"),
]


@pytest.fixture
def heir(tmp_path, web, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", web.origin)  # so loopback answers for blog.example
    owner = Owner(shutil.copytree(FROZEN / "workspace", tmp_path / "workspace"), web)
    owner.now = datetime(2026, 3, 12, tzinfo=UTC)
    return owner


def test_articles_versions_and_images_open(heir):
    assert heir.try_("check").code == 0
    assert heir.titles == TITLES
    essay = heir.titled("Essay")
    assert (essay.version, essay.tags, essay.also_in) == (2, ("keep",), ("Private",))
    assert "x = 1" in heir.try_("history", essay.id, "--show", "1").out
    assert heir.titled("Edited").edited and "My own words." in heir.body(heir.titled("Edited"))
    assert heir.titled("Episode").enclosure.type == "audio/mpeg"
    assert heir.titled("一致性哈希").generated["summary"] == "A ring spreads keys over nodes."
    assert heir.workspace.archive.find(TWINS_OTHER_ID).title == "Twin"


def test_reading_state_opens(heir):
    essay, ring, short, imported = (
        heir.state(heir.titled(title)) for title in ("Essay", "一致性哈希", "Short", "Imported")
    )
    assert (essay.status, essay.boost, essay.position, essay.reminder.due.date().isoformat()) == (
        "reading",
        True,
        0.5,
        "2035-12-31",
    )
    assert [(mark.quote, mark.note) for mark in ring.highlights] == [("同一个环上", "写在页边")]
    assert (ring.starred, short.starred, short.read, heir.titled("Short").tags) == (False, True, True, ("b",))
    assert (imported.status, imported.starred, imported.highlights[0].note) == ("done", True, "旧笔记")


def test_next_run_knows_every_item_and_does_what_was_waiting(heir, web):
    web.feed("/feed", (FROZEN / "feed.xml").read_bytes())
    web.feed("/private", (FROZEN / "private.xml").read_bytes())
    hook = Webhook(web)
    web["/hook"] = web.routes[hook.path]
    Model(web)
    settings = heir.root / "site_config.yaml"
    settings.write_bytes(settings.read_bytes().replace(b"max_per_run: 0", b"max_per_run: 5"))

    report = heir.run("run")

    assert (report["new"], report["updated"], heir.titles) == (0, 0, TITLES)
    assert {source["name"]: source["status"] for source in report["sources"]}["Gone"] == "paused"
    assert hook.titles == ["哈希环续篇"] and heir.titled("哈希环续篇").generated
    site = heir.files("public")
    assert "public/digests/2026-W11/index.html" in site and any(name.endswith(".png") for name in site)
    assert not any(b"letter" in site[name] for name in site if name.endswith(".html"))


def test_browser_state_opens(heir, browser, monkeypatch):
    monkeypatch.delenv("HTTP_PROXY")
    heir.run("render")
    stored = (FROZEN / "browser.json").read_text(encoding="utf-8")
    with StaticHost(heir.root / "public") as host:
        state = json.loads(stored.replace("http://127.0.0.1:1", host.origin)) | {"origin": host.origin}
        with watched_page(browser, storage_state={"origins": [state]}, service_workers="block") as page:
            device = Device(page, host.url())
            device.open()
            device.shows_pressed(f"'{RING}'", "star")
            device.open(f"a/{RING}/")
            expect(page.locator(".highlights")).to_contain_text("只在手机上")
            assert device.marked() == "同一个环上需要迁移"
            expect(page.locator("html")).to_have_attribute("data-theme", "dark")
            page.problems.clear()  # the GitHub that it was connected to is gone
