import json
import re
from datetime import UTC, datetime

import pytest

from tests.support.feeds import atom, item, rss
from tests.support.web import Reply


@pytest.fixture
def archive(owner, web):
    """The articles of a feed."""

    def articles_of(feed, content_type="application/xml", **settings):
        owner.configure(fetch={"content": "feed"}, **settings)
        web["/blog/feed"] = Reply(feed, content_type=content_type)
        owner.subscribe(web.url("/blog/feed"))
        assert owner.source_result()["status"] == "ok"
        return owner.articles

    return articles_of


FORMATS = {
    "RSS 0.91": '<rss version="0.91"><channel><item><title>A</title><link>https://example.org/a</link>'
    "<description>Text</description></item></channel></rss>",
    "RSS 1.0": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">'
    "<channel/><item><title>A</title><link>https://example.org/a</link><description>Text</description></item>"
    "</rdf:RDF>",
    "Atom, replies first": atom(
        '<title>A</title><link rel="replies" href="https://example.org/c"/>'
        '<link rel="alternate" href="https://example.org/a"/><content>Text</content>'
    ),
    "Media RSS": atom(
        '<title>A</title><link href="https://example.org/a"/><media:group xmlns:media="http://search.yahoo.com/mrss/">'
        "<media:description>Text</media:description></media:group>"
    ),
    "JSON Feed": json.dumps(
        {
            "version": "https://jsonfeed.org/version/1.1",
            "items": [{"id": 1, "title": "A", "url": "https://example.org/a", "content_text": "Text"}],
        }
    ),
    "elements named like feedparser's lists": rss(
        item("A", "https://example.org/a", text="Text", extra="<authors>Lin</authors>")
    ),
    "escaped CDATA": rss(item("A", "https://example.org/a", text="<![CDATA[Text]]>")),
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_is_read_whatever_its_label(owner, archive, name):
    [article] = archive(FORMATS[name], "text/html")
    assert (article.title, article.url, owner.body()) == ("A", "https://example.org/a", "Text")


def test_xml_base_nests(owner, archive):
    entry = (
        '<title>A</title><link href="x/"/><content type="html" xml:base="x/">&lt;img src="i.png"></content>'
    )
    [article] = archive(atom(entry, attributes='xml:base="https://example.org/b/"'))
    assert (article.url, owner.body()) == ("https://example.org/b/x/", "![](https://example.org/b/x/i.png)")


def test_without_a_base_pictures_are_relative_to_the_item(owner, archive, web):
    archive(rss(item("A", "/2026/p.html", text='<img src="i.png">')))
    assert owner.body() == f"![]({web.url('/2026/i.png')})"


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        ("mar, 06 gen 2026 21:00:00 +0100", "2026-01-06T20:00"),
        ("Di, 06 Jan 2026 21:00:00 +0100", "2026-01-06T20:00"),
        ("03 Mar 2026 09:00:00 GMT+7", "2026-03-03T02:00"),
        ("03 Mar 2026 09:00:00 America/Los_Angeles", "2026-03-03T17:00"),
        ("2026-03-03 18:00:00", "2026-03-03T10:00"),
        ("Tue, Mar 3 2026 06:00:00 PM", "2026-03-03T10:00"),
        ("2026年2月24日 下午6:00", "2026-02-24T10:00"),
        ("Tue, 03 Mar 2026 18:00:00 CST", "2026-03-03T10:00"),
        ("Tue,", None),
        ("01/02/2026", None),
    ],
)
def test_date_is_right_or_absent(archive, written, moment):
    [article] = archive(rss(item("A", date=written)), site={"timezone": "Asia/Shanghai"})
    assert article.published == (moment and datetime.fromisoformat(moment).replace(tzinfo=UTC))


FEED = rss(item("陶喆的歌", text="中文"))


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (FEED.replace("utf-8", "gb2312").encode("gbk"), "text/xml"),
        (FEED.encode("gbk"), "text/xml; charset=gbk"),
        (b"\n" + FEED.encode(), "text/xml"),
        (FEED.encode("utf-8-sig"), "text/xml; charset=iso-8859-1"),
        (FEED.encode(), "text/xml; charset=ISO-8859-1"),
        (FEED.encode("utf-16"), "text/xml"),
    ],
    ids=["declared gb2312", "header wins", "blank line first", "BOM", "a server's default label", "UTF-16"],
)
def test_characters_are_right(archive, body, content_type):
    assert archive(body, content_type)[0].title == "陶喆的歌"


@pytest.mark.parametrize(
    "fault", ["R&D \x08", "R&D&nbsp;", "R&D <p>a<!b< c", "R&D</description><links>x</links><description>"]
)
def test_one_malformed_item_costs_no_item(owner, archive, fault):
    articles = archive(
        rss(item("A", text="a"), item("B", text="HERE"), item("C", text="c")).replace("HERE", fault)
    )
    assert [article.title for article in articles] == ["A", "B", "C"]
    assert owner.body(articles[1]).startswith("R&D")


def test_titles_are_unescaped_once_too_often_and_keep_their_tags(archive):
    articles = archive(rss(item("It&#39;s"), item("The <dialog> tag")))
    assert [article.title for article in articles] == ["It's", "The <dialog> tag"]


def test_every_item_of_the_corpus_feeds_is_archived(owner, web, corpus):
    owner.configure(fetch={"content": "feed", "first_import": 10_000}, archive={"images": "none"})
    counts = {}
    for path in (corpus / "feeds").iterdir():
        content = path.read_bytes()
        is_json = content.lstrip().startswith(b"{")
        counts[path.name] = len(
            json.loads(content)["items"] if is_json else re.findall(rb"<(?:item|entry)[\s>]", content)
        )
        owner.subscribe(web.feed(f"/{path.name}", content, "text/xml"), path.name)

    owner.fetch()

    held = {name: sum(name in (each.source, *each.also_in) for each in owner.articles) for name in counts}
    assert held == counts
    before = owner.files()
    owner.fetch("--force")
    assert owner.files() == before
