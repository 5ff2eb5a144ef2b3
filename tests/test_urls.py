import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedkeep.urls import clean_url, normalize_url

PIECES = """http:// https:// www. Example.org 例子.cn :80 :443 / // /index.html /a /. /..
%2F %7e %25 % 中 ? & = # #/ #! + ; @"""
addresses = st.lists(st.sampled_from([*PIECES.split(), "utm_source=x", "id=1", " "]), max_size=10).map(
    "".join
)


@pytest.mark.parametrize(
    "other",
    [
        "http://WWW.Example.org:80/a~/?p=中&q=1",
        "https://example.org/a%7e/index.html?q=1&p=%E4%B8%AD",
        "https://example.org/a~?p=中&utm_source=x&q=1&fbclid=1#top",
    ],
)
def test_spellings_of_one_address_are_equal(other):
    assert normalize_url(other) == normalize_url("https://example.org/a~?p=中&q=1")


@pytest.mark.parametrize("ending", ["?id=2", "#/post/1", "#!post", "/b", "A"])
def test_what_names_another_document_is_kept(ending):
    assert normalize_url(f"https://example.org/a{ending}") != normalize_url("https://example.org/a")


@given(addresses, st.booleans())
def test_normalising_twice_changes_nothing(address, keep_fragment):
    once = normalize_url(f"https://example.org{address}", keep_fragment=keep_fragment)
    assert normalize_url(once, keep_fragment=keep_fragment) == once


@given(addresses)
def test_cleaning_an_address_keeps_its_identity(address):
    url = f"https://example.org/{address}"
    assert normalize_url(clean_url(url)) == normalize_url(url)
