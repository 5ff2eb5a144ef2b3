import yaml
from hypothesis import given
from hypothesis import strategies as st

from feedkeep.archive import article_file
from feedkeep.archive.paths import article_path
from feedkeep.model import Article
from tests.support.workspace import NOW

AWKWARD = ["no", "3.10", "1e5", "null", "~", "2026-01-01", "---", "a: b", "#", "\n---\n", "\x85", "😀", "𠮷"]
texts = st.text() | st.lists(st.sampled_from(AWKWARD), max_size=3).map("".join)


def written(body="Text", **fields):
    article = Article(**{"id": "123456789e12", "title": "A", "fetched": NOW} | fields)
    return article_file.serialize(article_file.to_fields(article), body)


@given(texts, texts)
def test_any_title_and_text_survive_writing_and_reading(title, body):
    body = article_file.tidy_body(body)
    content = written(body, title=title, body_hash=article_file.hash_body(body))
    article = article_file.read_article(content, "a.md")
    assert (article.title, article_file.split(content)[1], article.edited) == (title, body, False)


def test_id_is_text_to_any_yaml_reader():
    assert yaml.safe_load(article_file.split(written())[0])["id"] == "123456789e12"
    assert b'id: "123456789e12"' in written()


def test_grep_finds_a_title_with_emoji_and_rare_characters():
    title = "𠮷野家 😀 " + "long " * 60 + "end"
    assert f"title: {title}\n".encode() in written(title=title)


@given(texts)
def test_any_title_gives_a_short_name_that_is_valid_on_windows(title):
    name = article_path(Article(id="3f9a1c07b2de", title=title, fetched=NOW), "blog").split("/", 4)[4]
    assert name.endswith("3f9a1c07b2de.md") and not name.startswith(".") and len(name.encode()) < 200
    assert name.isprintable() and not set(name) & set('<>:"/\\|?*')
