import pytest

from tests.support.feeds import item, paragraphs


class Blog:
    """A feed of whole posts whose first import is over."""

    def __init__(self, owner):
        self.owner, self.items = owner, [item("Backlog", None, "0", paragraphs("backlog"))]
        owner.subscribe(owner.web.url("/feed"), "Example Blog", "Tech/Databases")
        owner.serve(*self.items)
        owner.fetch()

    def post(self, title, text=None):
        link = self.owner.web.url(f"/posts/{len(self.items)}")
        self.items.insert(0, item(title, link, None, text or paragraphs(title), self.owner.now))
        self.owner.serve(*self.items)


@pytest.fixture
def blog(owner, short_back_off):
    return Blog(owner)
