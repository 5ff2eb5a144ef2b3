"""What is noted of every article: language, reading time, summary and keywords."""

from dataclasses import dataclass
from string import ascii_letters

from feedkeep.text.keywords import keywords_of
from feedkeep.text.language import language_of
from feedkeep.text.reading_time import reading_minutes
from feedkeep.text.summary import ADDRESS, is_prose, summarize

# Only samples are read, so that a book costs no more than a post. All are in characters.
OPENING = 4000
SAMPLE = 5000
CHINESE_SAMPLE = 1500
SAMPLED_PASSAGES = 8


@dataclass(frozen=True, slots=True)
class Understanding:
    lang: str | None
    minutes: int
    summary: str
    keywords: tuple[str, ...]


def understand(title: str, text: str, lang_hint: str | None = None) -> Understanding:
    """`text` is the visible text, a block to a line. The same input always gives the same result."""
    lang = language_of(f"{title[:300]}\n{_prose(_sample(text, SAMPLE // 2))}", lang_hint)
    sample = _sample(text, CHINESE_SAMPLE if lang == "zh" else SAMPLE)
    keywords = keywords_of(title[:300], _prose(sample), lang)
    opening = text[:OPENING].splitlines()
    summary = summarize(title, list(filter(is_prose, opening)) or opening, keywords)
    return Understanding(lang, reading_minutes(text), summary, keywords)


def _sample(text: str, size: int) -> str:
    """Passages from all over the text."""
    if len(text) <= size:
        return text
    length = size // SAMPLED_PASSAGES
    stride = len(text) // SAMPLED_PASSAGES
    passages = []
    for position in range(0, stride * SAMPLED_PASSAGES, stride):
        # A passage starts with its line where that is near, so that code is still known as code.
        start = text.rfind("\n", max(0, position - length), position) + 1 or position
        passages.append(text[start : start + length].rstrip(ascii_letters))
    return "\n".join(passages)


def _prose(text: str) -> str:
    return ADDRESS.sub("\n", "\n".join(filter(is_prose, text.splitlines())) or text)
