import re

import pytest

from feedkeep.extract import dom
from feedkeep.sources.feeds.feed_links import announced_feeds
from feedkeep.sources.opml.document import read_opml
from feedkeep.urls import normalize_url
from tests.support.feeds import item, rss

URL = "https://example.org/feed?a=1&copy=2"
CLEAN = f"""<?xml version="1.0" encoding="utf-8"?>
<opml version="2.0"><body>
  <!-- my own remark -->
  <outline text="技术"><outline text="Stores">
    <outline text="数据库的博客" xmlUrl="{URL.replace("&", "&amp;")}" myKey="mine"/>
  </outline>
  </outline>
</body></opml>
"""


def listed(content):
    content = content.encode() if isinstance(content, str) else content
    return [(feed.url, feed.title, feed.category) for feed in read_opml(content, "feeds.opml")]


SPELLINGS = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "GBK": CLEAN.replace("utf-8", "gb2312").encode("gbk"),
    "bare ampersand": CLEAN.replace("&amp;", "&"),
    "other letter case": CLEAN.replace("xmlUrl", "xmlurl").replace("outline", "Outline"),
    "single quotes": CLEAN.replace('"', "'"),
    "title for text": CLEAN.replace("text=", "title="),
    "not closed": CLEAN.replace('"mine"/>', '"mine">'),
}


@pytest.mark.parametrize("how", SPELLINGS)
def test_opml_gives_the_same_however_it_was_saved(how):
    assert listed(SPELLINGS[how]) == [(URL, "数据库的博客", "技术/Stores")]


def test_unescaped_quotes_in_a_title_lose_no_feed():
    assert listed(CLEAN.replace("数据库的博客", 'The "best" blog')) == [
        (URL, 'The "best" blog', "技术/Stores")
    ]


def test_feed_and_folder_without_names_are_subscribed():
    assert listed(f'<opml><body><outline><outline xmlUrl="{URL}"/></outline></body></opml>') == [
        (URL, None, None)
    ]


def test_feed_listed_twice_and_imported_twice_is_one_source_in_its_folder(owner, tmp_path):
    (tmp_path / "in.opml").write_text(CLEAN.replace("<body>", f'<body><outline xmlUrl="{URL}"/>'), "utf-8")
    owner.run("import", tmp_path / "in.opml")
    owner.run("import", tmp_path / "in.opml")
    assert [(source["name"], source["category"]) for source in owner.run("sources")] == [
        ("数据库的博客", "技术/Stores")
    ]


@pytest.mark.parametrize("how", ["clean", "BOM and CRLF", "GBK", "UTF-16"])
def test_subscribe_finds_a_sites_feed_and_unsubscribe_keeps_articles_and_the_rest_of_the_file(
    owner, web, how
):
    content = SPELLINGS[how].encode() if isinstance(SPELLINGS[how], str) else SPELLINGS[how]
    (owner.root / "feeds.opml").write_bytes(content)
    web["/"] = '<html><head><link rel="alternate" type="application/rss+xml" href="/rss"></head></html>'
    web.feed("/rss", rss(item("A", text="a"), title="新博客"))

    owner.run("subscribe", web.url(), "--category", "技术")
    assert (web.url("/rss"), "新博客", "技术") in listed((owner.root / "feeds.opml").read_bytes())
    owner.fetch("新博客")
    owner.run("unsubscribe", "新博客")

    assert (owner.root / "feeds.opml").read_bytes() == content
    assert owner.titles == ["A"]


def test_address_with_a_credential_draws_a_warning_and_is_never_published(owner, web):
    url = web.feed("/feed?token=9f8e7d6c5b4a39281706", rss(item("A", text="a")))
    warning = owner.try_("subscribe", url).err
    owner.run("run")
    assert "${" in warning and "secret" in warning
    assert not any(
        b"9f8e7d6c" in content for content in [*owner.files("public").values(), *owner.files().values()]
    )


def test_every_feed_of_the_corpus_lists_is_found(corpus):
    for path in (corpus / "subscriptions").glob("*.opml"):
        addresses = set(re.findall(r'xmlUrl="([^"]+)"', path.read_text("utf-8").replace("&amp;", "&")))
        found = [url for url, _, _ in listed(path.read_bytes())]
        assert set(found) <= addresses
        assert set(map(normalize_url, found)) == set(map(normalize_url, addresses))


def test_corpus_home_pages_announce_their_feeds(corpus):
    for path in (corpus / "subscriptions").glob("*.html"):
        assert re.search(
            "rss|feed", announced_feeds(dom.parse(path.read_text("utf-8")), "https://example.org/")[0]
        )
