import re
from pathlib import Path

import pytest

from docs.generate import pages

PROJECT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [*PROJECT.glob("README*.md"), *PROJECT.glob("docs/*.md")]}


def examples(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGES[name].read_text("utf-8"), re.S | re.M)


def test_generated_pages_are_current():
    assert [path.name for path, text in pages().items() if path.read_text("utf-8") != text] == [], "make docs"


@pytest.mark.parametrize("name", ["settings.md", "signals.md"])
def test_example_settings_are_valid(owner, name):
    [example] = examples(name, "yaml")
    (owner.root / "site_config.yaml").write_text(example, encoding="utf-8")
    assert owner.try_("check").code == 0


def test_example_template_changes_one_block(owner):
    (owner.root / "templates").mkdir()
    (owner.root / "templates/article.html").write_text(examples("reading.md", "jinja")[0], encoding="utf-8")
    owner.serve(owner.post("First"))
    owner.run("run")
    html = owner.files("public")[f"public/a/{owner.only.id}/index.html"]
    assert b"Kept since 2026." in html and b"data-article-body" in html


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_lead_somewhere(name):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", PAGES[name].read_text("utf-8")):
        target = PAGES[name].parent / file
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor.replace("-", " ") in headings
