import io
import json

import pypdf
import pytest
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from feedkeep.extract.page import extract_page
from feedkeep.settings.schema import HostSettings
from tests.support.feeds import page, paragraphs, prose

TEXT = "\n\n".join(prose("post"))
BODY = paragraphs("post")
CHINESE = [
    f"第{number}段：缓存淘汰的策略有很多种，它们在命中率和开销之间各有取舍，值得仔细比较。" * 2
    for number in range(5)
]
COMMENTS = f'<div class="comment-list">{paragraphs("comments", 6)}</div>'
RELATED = "<h3>相关阅读</h3><ul>" + '<li><a href="/other">另一篇很值得一读的文章的标题</a></li>' * 5 + "</ul>"


def read(html, url="https://example.org/post", **options):
    return extract_page(html.encode(), "text/html; charset=utf-8", url, **options)


def test_short_note_that_is_marked_up_like_its_replies_is_told_by_the_description():
    note = "Plain text outlives every app that made it."
    lines = ["An earlier note in the same stream.", f"{note}</p><p>So keep it.", "A reply that follows it."]
    stream = "".join(f'<div class="commentBody"><div><p>{line}</p></div></div>' for line in lines)
    result = read(f'<meta property="og:description" content="{note}"><body>{stream}</body>')
    assert result.markdown == f"{note}\n\nSo keep it."


@pytest.mark.parametrize(
    "frame",
    [
        '<div id="js_content" class="rich_media_content" style="visibility: hidden;">{p}</div>',
        '<div class="Post-RichTextContainer"><div class="RichText ztext Post-RichText">{p}</div></div>',
        '<div id="article_content"><div id="content_views" class="markdown_views">{p}</div></div>',
        '<div id="cnblogs_post_body" class="blogpost-body">{p}</div><div id="blog_post_info">关注我</div>',
        '<table><tr><td><a href="/">首页</a></td><td class="t">{br}</td></tr></table>',
    ],
)
def test_chinese_platforms_give_the_article_alone(frame):
    article = frame.format(p="".join(f"<p>{line}</p>" for line in CHINESE), br="<br><br>　　".join(CHINESE))
    result = read(f"<title>缓存_某站</title><h1>缓存</h1>{article}<div>{RELATED}</div>{COMMENTS}")
    assert (result.title, result.markdown) == ("缓存", "\n\n".join(CHINESE))


def test_long_cookie_dialog_does_not_hide_a_short_article():
    dialog = f'<div id="cookie-consent" role="dialog">{paragraphs("cookies", 12)}</div>'
    html = page("A post", paragraphs("post", 1)).replace("<body>", f"<body>{dialog}")
    assert read(html).markdown == prose("post", 1)[0]


def test_notes_after_the_container_are_numbered_in_reading_order():
    marks = '<p>One<sup><a href="#b">1</a></sup> and two<sup><a href="#a">2</a></sup>.</p>'
    notes = '<ol class="footnotes"><li id="b">First.</li><li id="a">Second.</li></ol>'
    markdown = read(page("A post", BODY + marks).replace("<footer>", f"{notes}<footer>")).markdown
    assert markdown == f"{TEXT}\n\nOne[^1] and two[^2].\n\n[^1]: First.\n\n[^2]: Second."


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ('type="application/ld+json"', {"@type": "NewsArticle", "articleBody": TEXT}),
        ('id="__NEXT_DATA__" type="application/json"', {"props": {"pageProps": {"post": {"content": BODY}}}}),
    ],
)
def test_text_in_embedded_json_is_found(kind, data):
    script = json.dumps(data).replace("</", "<\\/")
    assert read(f'<title>A post</title><div id="app"></div><script {kind}>{script}</script>').markdown == TEXT


def test_site_rule_comes_first_and_falls_back_when_it_stops_matching():
    html = page("A post", BODY + '<div class="mine"><p>Just this.</p><p class="x">Not this.</p></div>')
    assert read(html, rule=HostSettings(select=".mine", remove=[".x"])).markdown == "Just this."
    assert read(html, rule=HostSettings(select=".gone", json="no.such.path")).markdown.startswith(TEXT)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Just a moment...", "Enable JavaScript and cookies to continue"),
        ("验证", "环境异常 当前环境异常，完成验证后即可继续访问。<button>去验证</button>"),
        ("Sign in", "Please log in to continue reading."),
        ("Before you continue", "We use cookies and data to deliver our services. Accept all. Reject all."),
        ("Page not found", "Sorry, the page you were looking for does not exist."),
        ("example.org", "This domain is for sale! Buy this domain."),
        (
            "Blog",
            "".join(f'<li><a href="/p/{n}">The headline of post number {n} here</a></li>' for n in range(30)),
        ),
    ],
)
def test_what_is_not_an_article_is_named(title, body):
    assert read(f"<title>{title}</title><div>{body}</div>").problem


def test_article_about_walls_is_no_wall():
    result = read(page("Page not found: on 404s", "<p>Please log in to continue, they say.</p>" + BODY))
    assert result.problem is None


def test_pdf_is_kept_as_its_text():
    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, output = pypdf.PdfWriter(), io.BytesIO()
    sheet, content = writer.add_blank_page(400, 400), StreamObject()
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    sheet[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
    content.set_data(b"BT /F1 12 Tf 20 300 Td (Words on paper.) Tj ET")
    sheet.replace_contents(content)
    writer.write(output)
    assert (
        extract_page(output.getvalue(), "application/pdf", "https://example.org/a").markdown
        == "Words on paper."
    )
