import json
import shutil
import subprocess
from io import BytesIO

import feedparser
import pytest

from feedkeep.sources.opml.document import read_opml
from tests.support.showcase import OLD_PRICES, read_page, render_workspace, revise
from tests.support.workspace import make_workspace, put_article


@pytest.mark.parametrize(
    ("article", "notices"),
    [
        ("essay", []),
        ("owed", ["pending"]),
        ("lost", ["gave-up"]),
        ("short", ["low-content"]),
        ("found", ["recovered"]),
    ],
)
def test_notice_says_what_is_wrong_with_the_text(showcase, article, notices):
    assert read_page(showcase, f"a/{article}").xpath("//@data-notice") == notices


def test_only_a_long_article_has_contents(showcase):
    links = "//details[@class='contents']//@href"
    assert read_page(showcase, "a/essay").xpath(links) == [
        "#how-long-a-link-lives",
        "#what-is-kept",
        "#the-end",
    ]
    assert read_page(showcase, "a/ring").xpath(links) == []


def test_podcast_has_a_player_that_loads_nothing_unasked(showcase):
    (player,) = read_page(showcase, "a/episode").xpath("//audio[@controls]")
    assert (player.get("src"), player.get("preload")) == ("https://example.org/12.mp3", "none")


def test_a_models_text_is_marked_and_outside_the_body(showcase):
    page = read_page(showcase, "a/ring")
    (generated,) = page.xpath("//*[@data-generated]")
    for text in ("language model · small-1", "even out a hash ring", "hashing", "Nodes share a ring."):
        assert text in generated.text_content()
    assert generated.xpath(".//div/@lang") == ["en"]
    assert "ring" not in page.xpath("//*[@data-article-body]")[0].text_content()


def test_related_articles_and_reprints_point_at_each_other(showcase):
    def neighbours(article, label):
        return read_page(showcase, f"a/{article}").xpath(
            "//aside[@aria-label=$label]//@data-entry", label=label
        )

    assert (neighbours("essay", "Related"), neighbours("rot", "Related")) == (["rot"], ["essay"])
    assert neighbours("essay", "Nearly the same") == ["reprint"]
    assert neighbours("reprint", "Nearly the same") == ["essay"]


def test_former_id_forwards(showcase):
    assert read_page(showcase, "a/twin").xpath("//meta[@http-equiv='refresh']/@content") == [
        "0; url=../short/"
    ]


def changes(public, article):
    page = read_page(public, f"a/{article}/changes")
    return page.xpath("//main/div//del/text()"), page.xpath("//main/div//ins/text()")


def test_changes_come_from_a_version_kept_beside(showcase):
    assert changes(showcase, "prices") == (["five"], ["seven"])


def test_changes_outlive_the_git_history_while_the_cache_does(workspace):
    article = put_article(workspace, id="prices", body=OLD_PRICES)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "archive"], [*author, "commit", "-m", "First"]):
        subprocess.run(["git", *command], cwd=workspace.root, check=True, capture_output=True)
    revise(workspace, article, OLD_PRICES.replace("five", "six"))
    public = workspace.root / "public"
    render_workspace(workspace.root)

    (workspace.root / ".git").rename(workspace.root / "history")
    shutil.rmtree(public)
    put_article(workspace, title="Another")
    render_workspace(workspace.root)
    assert changes(public, "prices") == (["five"], ["six"])

    shutil.rmtree(workspace.root / ".cache")
    render_workspace(workspace.root)
    assert not (public / "a/prices/changes").exists()
    assert read_page(public, "a/prices").xpath("//a[@href='changes/']") == []


def test_one_bad_article_costs_only_itself(workspace):
    put_article(workspace, id="deep", title="Deep", body="<div>" * 5000 + "the kernel")
    put_article(workspace, id="odd", title="Odd", body="Odd text.", generated={"tags": 3})
    escaping = put_article(workspace, id="zzzz", title="Escaping")
    file = workspace.root / escaping.path
    file.write_bytes(file.read_bytes().replace(b"id: zzzz", b"id: ../../out"))
    report = render_workspace(workspace.root)
    public = workspace.root / "public"
    assert "the kernel" in read_page(public, "a/deep").text_content()
    assert "Odd text." in read_page(public, "a/odd").text_content()
    assert report.articles == 2
    assert any("deep" in problem for problem in report.problems)
    assert not (workspace.root / "out").exists()


def test_atom_feed_parses_with_text_and_enclosure(showcase):
    feed = feedparser.parse(BytesIO((showcase / "atom.xml").read_bytes()))
    assert (feed.bozo, feed.version, len(feed.entries)) == (False, "atom10", 11)
    assert "Nothing is lost." in feed.entries[0].content[0].value
    assert feed.entries[2].enclosures[0].href == "https://example.org/12.mp3"


def test_feeds_use_the_sites_address_and_keep_odd_text(tmp_path):
    workspace = make_workspace(tmp_path, "site: {url: 'https://me.example/reading'}")
    put_article(workspace, id="one", title="R&D <b>\x08]]>", body="a < b")
    render_workspace(tmp_path)
    atom = feedparser.parse(BytesIO((tmp_path / "public/atom.xml").read_bytes()))
    (item,) = json.loads((tmp_path / "public/feed.json").read_bytes())["items"]
    assert not atom.bozo
    assert atom.entries[0].link == item["url"] == "https://me.example/reading/a/one/"
    assert item["content_html"].strip() == "<p>a &lt; b</p>"


def test_opml_lists_the_subscriptions_in_their_folders(showcase):
    subscriptions = read_opml((showcase / "feeds.opml").read_bytes(), "feeds.opml")
    assert {subscription.title: subscription.category for subscription in subscriptions} == {
        "Field Notes": "Tech",
        "数据库周刊": "Tech/Databases",
        "Radio": None,
        "Old Journal": None,
    }
