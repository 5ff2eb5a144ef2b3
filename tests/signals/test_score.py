from datetime import timedelta

import pytest

from feedkeep.settings.schema import Weights
from feedkeep.signals.scoring.score import combine, engagement, freshness
from tests.support.feeds import item, paragraphs


def test_worked_example():
    parts = {"freshness": freshness(timedelta(hours=12), 0.02), "engagement": engagement(43, 200)}
    score = combine(parts | {"authority": 85, "quality": 78, "relevance": 70}, Weights())
    assert (score.parts["freshness"], score.parts["engagement"], score.total) == (78.7, 71.4, 77.5)


def test_missing_counts_neither_help_nor_hurt():
    parts = {"freshness": 80, "authority": 80, "quality": 80, "relevance": 80, "engagement": None}
    assert combine(parts, Weights()).total == 80


@pytest.fixture
def whole(owner):
    def make(title, text="", hours_ago=1, extra=""):
        published = owner.now - timedelta(hours=hours_ago)
        return item(title, None, title, f"<p>{text}</p>{paragraphs(title)}", published, extra)

    return make


def ranked(owner, *options):
    return [story["title"] for story in owner.run("top", *options)]


def test_top_shows_every_part_and_keeps_to_its_hours_and_least_score(owner, whole):
    owner.serve(whole("Old", hours_ago=100), whole("New", hours_ago=12))
    owner.fetch()
    best, other = owner.run("top")
    assert (best["title"], best["parts"]["freshness"]) == ("New", 78.7)
    assert set(best["parts"]) == {"freshness", "authority", "engagement", "quality", "relevance"}
    assert ranked(owner, "--hours", "24") == ranked(owner, "--min-score", other["score"] + 1) == ["New"]


@pytest.mark.parametrize(("interest", "title"), [("一致性哈希", "Hashing"), ("databases", "Stores")])
def test_query_and_interests_count_in_both_languages(owner, whole, interest, title):
    owner.serve(
        whole("Other"), whole("Hashing", "我们用一致性哈希分配节点。"), whole("Stores", "A database.")
    )
    owner.configure(scoring={"interests": [interest]})
    owner.fetch()
    assert ranked(owner)[0] == title
    assert ranked(owner, "--query", interest) == [title]


def test_feeds_comment_count_is_engagement(owner, whole):
    count = '<slash:comments xmlns:slash="http://purl.org/rss/1.0/modules/slash/">{}</slash:comments>'
    owner.serve(whole("Some", extra=count.format(43)), whole("Most", extra=count.format(200)))
    owner.fetch()
    assert [story["parts"]["engagement"] for story in owner.run("top")] == [100, 71.4]


def test_shouting_title_scores_less(owner, whole):
    owner.serve(whole("震惊！！必看"), whole("平静的标题"))
    owner.fetch()
    assert ranked(owner) == ["平静的标题", "震惊！！必看"]


def test_stars_raise_their_sources_authority(owner, whole):
    owner.serve(whole("A"))
    owner.fetch()
    assert owner.run("top")[0]["parts"]["authority"] == 50
    owner.run("star", owner.only.id)
    assert owner.run("top")[0]["parts"]["authority"] > 50


def test_saved_link_without_text_is_not_ranked(owner, web):
    owner.run("add", web.url("/missing"))
    assert ranked(owner) == []


def test_reprint_is_one_story_with_its_original(owner):
    owner.serve(item("Original", None, "1", paragraphs("story", 12)))
    owner.serve(item("Copy", None, "2", "<p>Reprinted.</p>" + paragraphs("story", 12)), path="/b", name="B")
    owner.fetch()
    assert (len(owner.articles), len(owner.run("top"))) == (2, 1)
