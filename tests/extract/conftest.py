import pytest

from feedkeep.extract.fragment import fragment_to_markdown
from feedkeep.extract.page import extract_page
from tests.support.feeds import page, paragraphs, prose

URL = "https://example.org/2026/post.html"


@pytest.fixture(params=["page", "feed"])
def convert(request):
    """The Markdown of some HTML that stands in the middle of an article."""

    def markdown_of(html):
        body = paragraphs("before") + html + paragraphs("after")
        if request.param == "page":
            markdown = extract_page(page("A post", body).encode(), "text/html; charset=utf-8", URL).markdown
        else:
            markdown = fragment_to_markdown(body, URL)
        for paragraph in prose("before") + prose("after"):
            assert paragraph in markdown
            markdown = markdown.replace(paragraph, "")
        return "\n\n".join(filter(None, (part.strip("\n") for part in markdown.split("\n\n\n"))))

    return markdown_of
