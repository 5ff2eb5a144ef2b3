"""What a query finds. Each test runs at the terminal and in a browser."""

import pytest


def full_hits(results):
    return {result.id for result in results if not result.partial}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("存淘汰", "eviction"),
        ("缓存", "eviction split"),
        ("迴圈", "loop"),
        ("布隆", "eviction"),
        ("隆", "eviction"),
        ("率", "eviction"),
        ("𠮷野", "rare"),
        ("𠮷", "rare"),
        ("讨论缓存淘汰策略，再看布隆过滤器", "eviction"),
        ("讨论缓存淘汰策略,再看布隆过滤器。", "eviction"),
        ("缓存 淘汰", "eviction split"),
        ("缓存，淘汰", "split"),
        ("AI编程", "joined spaced"),
        ("聊聊ai", "joined"),
        ("Map接口", "joined"),
        ("以及Hash", "joined"),
        ("ＡＩ编程", "joined spaced"),
        ("sqlite3", "wide"),
        ("データ", "kana"),
        ("ﾃﾞｰﾀ", "kana"),
        ("つかって", "kana"),
        ("ガス", "kana"),
        ("カス", "unvoiced"),
        ("베이스", "hangul"),
        ("공", "hangul"),
        ("고", ""),
    ],
)
def test_any_run_of_cjk_is_found_and_scattered_characters_are_not(results, query, expected):
    assert full_hits(results(query)) == set(expected.split())


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("C++", "cpp"),
        ("c#", "sharp"),
        ("C", "plain-c"),
        ("cafe", "accent no-accent"),
        ("café", "accent no-accent"),
        ("strasse", "accent"),
        ("flush", "method hyphen"),
        ("Cache.flush()", "method"),
        ("kuber", "cluster"),
        ("bernet", "cluster"),
        ("runs", "cluster"),
        ("deprecation", "cluster"),
        ("kubernetesque", ""),
        ("1.36", "cluster"),
        ("поиск", "cyrillic"),
        ("быстрыи", "cyrillic"),
        ("heron", "picture"),
        ("albatross", ""),
        ('"write-ahead log"', "wal"),
        ("“write ahead log”", "wal"),
        ('"write ahead lo"', ""),
        ("write-ahead log", "wal"),
        ("write ahead log", "wal shuffled"),
        ("log -rust", "shuffled"),
        ('log -"is ahead"', "wal"),
        ("缓存 -布隆", "split"),
    ],
)
def test_words_are_found_in_any_form_and_phrases_as_written(results, query, expected):
    assert full_hits(results(query)) == set(expected.split())


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("tag:db", "march january"),
        ("tag:db tag:待读", "march"),
        ("TAG：ｄｂ", "march january"),
        ("-tag:db", "cooking"),
        ("tag:d", ""),
        ('source:"DB Weekly"', "march january"),
        ("source:weekly source:kitchen", "march january cooking"),
        ("category:tech", "march january"),
        ("category:Tech/Databases", "march january"),
        ("date:2024", "march january"),
        ("date:2024年3月1日", "march"),
        ("after:2024-03", "march"),
        ("before:2024/3/1", "january cooking"),
    ],
)
def test_filters_narrow_the_hits(results, filters, expected):
    assert [result.id for result in results(f"okapi {filters}")] == expected.split()


def test_a_filter_alone_lists_the_newest_first(results):
    assert [result.id for result in results("category:tech")] == ["march", "january"]


def test_a_hit_in_the_title_counts_as_three_in_the_text(results):
    assert [result.id for result in results("quokka")] == ["four-times", "in-title", "twice"]


def test_being_new_outweighs_one_more_hit_only_against_a_much_older_article(results):
    assert [result.id for result in results("tapir")] == ["old-twice", "new", "ancient-twice"]


def test_where_few_hold_every_word_those_with_some_follow_as_partial(results):
    assert [result[:2] for result in results("walrus narwhal")] == [("both", False), ("one", True)]


def test_where_many_hold_every_word_none_is_partial(results):
    found = results("lemming number")
    assert len(found) == len(full_hits(found)) == 35


def test_a_sentence_remembered_wrongly_finds_its_article_as_partial(results):
    assert results("缓存淘汰办法布隆过滤")[0][:2] == ("eviction", True)


@pytest.mark.parametrize(
    ("query", "marked", "around"),
    [
        ("存淘汰", ["存淘汰"], "讨论缓存淘汰策略，再看"),
        ("naive ocelots", ["Naïve", "Ocelot"], "The Naïve Ocelot sleeps at noon."),
        ("sqlite", ["ＳＱＬｉｔｅ"], "全角的ＳＱＬｉｔｅ３也要"),
        ("c++", ["C++"], "Templates in C++ are"),
        ('"write ahead"', ["write-ahead"], "A write-ahead log"),
        ("onerror", ["onerror"], "<img src=x onerror=alert(1)>"),
    ],
)
def test_a_snippet_marks_the_query_in_the_text_as_written(results, query, marked, around):
    (result,) = results(query)
    assert result.marked == marked
    assert around in result.snippet
    assert len(result.snippet) < 220
