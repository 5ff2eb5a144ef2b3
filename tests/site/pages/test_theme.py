import os
import re
from pathlib import Path

import pytest

from feedkeep.errors import UsageError
from feedkeep.settings.schema import SiteSettings
from feedkeep.site.sections import SECTIONS
from feedkeep.site.theme import Theme, packaged_folder
from tests.support.showcase import files_of, read_page, render_workspace
from tests.support.workspace import put_article

GOLDEN = Path(__file__).parent / "golden"
# None has coloured code or math, whose markup belongs to the installed libraries.
GOLDEN_PAGES = ["", "a/ring", "a/episode", "a/prices/changes", "health", "sources"]
MASTHEAD = re.compile(rb'<header class="masthead">.*?</header>', re.DOTALL)
TRANSLATED = re.compile(r"""\bt\(\s*(?:"([^"]+)"|'([^']+)')""")


def override(workspace, name, text):
    """As Notepad saves it."""
    file = workspace.root / "templates" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8-sig", newline="\r\n")


def test_golden_site_is_unchanged(showcase):
    """Regenerate with: FEEDKEEP_UPDATE_GOLDEN=1 pytest tests/site/pages -k golden"""
    site = files_of(showcase)
    made = {"catalog.json": site["catalog/0.json"]}
    for page in GOLDEN_PAGES:
        # The header is left out, as every new page adds a link to it.
        content = site[f"{page}/index.html".lstrip("/")]
        made[f"{page.replace('/', '-') or 'home'}.html"] = MASTHEAD.sub(b"", content)
    if os.environ.get("FEEDKEEP_UPDATE_GOLDEN"):
        GOLDEN.mkdir(exist_ok=True)
        for name, content in made.items():
            (GOLDEN / name).write_bytes(content)
    assert made == {name: (GOLDEN / name).read_bytes() for name in made}


@pytest.mark.parametrize("parent", ["article.html", "feedkeep/article.html"])
def test_own_template_extends_the_packaged_one_of_its_name(workspace, parent):
    put_article(workspace, id="one", body="The text.")
    render_workspace(workspace.root)
    block = "{% block article_footer %}<p id='mine'>我的</p>{{ super() }}{% endblock %}"
    override(workspace, "article.html", f'{{% extends "{parent}" %}}\n{block}\n')
    override(workspace, "base.html", '{% extends "base.html" %}{% block footer %}<hr id="end">{% endblock %}')
    render_workspace(workspace.root)
    public = workspace.root / "public"
    assert (public / "a/one/index.html").read_bytes().startswith(b"<!doctype html>")
    page = read_page(public, "a/one")
    assert page.xpath("//*[@id='mine']/text()") == ["我的"]
    assert page.xpath("//*[@id='end']") and page.xpath("//*[@data-tags]")
    assert "The text." in page.text_content()


def test_own_styles_files_and_wording_are_used(workspace):
    override(workspace, "custom.css", ":root { --accent: green; }")
    override(workspace, "static/mine/note.txt", "mine")
    override(workspace, "locales/en/mine.yaml", "All articles: Everything\n")
    render_workspace(workspace.root)
    public = workspace.root / "public"
    assert (public / "static/custom.css").read_bytes() == b":root { --accent: green; }"
    assert (public / "static/mine/note.txt").is_file()
    assert read_page(public).xpath("//h1/text()") == ["Everything"]


@pytest.mark.parametrize("mistake", ["{% if %}", "{{ nothing.here }}", "{{ 1 + 'a' }}"])
def test_mistake_in_a_template_names_file_and_line(workspace, mistake):
    put_article(workspace)
    override(workspace, "article.html", f"<p>\n{mistake}")
    with pytest.raises(UsageError, match=r"article\.html, line 2.*Correct the template"):
        render_workspace(workspace.root)


def test_every_string_of_the_interface_has_a_chinese_translation(tmp_path):
    wanted = {section.link.label for section in SECTIONS if section.link}
    for name, content in files_of(packaged_folder()).items():
        if name.endswith((".html", ".js")):
            wanted |= {double or single for double, single in TRANSLATED.findall(content.decode())}
    assert len(wanted) > 80
    assert wanted - set(Theme(tmp_path, SiteSettings(language="zh-CN"), {}).strings) == set()
