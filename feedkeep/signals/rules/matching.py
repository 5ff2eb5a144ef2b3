"""Which rules an article matches, and the steps that follow. Nothing here has an effect."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from feedkeep.errors import UsageError
from feedkeep.model import Article, Source, with_parents
from feedkeep.settings.load import SETTINGS_FILE
from feedkeep.settings.schema import Match, Settings
from feedkeep.signals.rules.steps import Step, read_steps
from feedkeep.text.markdown import visible_text
from feedkeep.text.scripts import CJK, fold
from feedkeep.urls import is_web_url, normalize_url

if TYPE_CHECKING:
    import regex

log = logging.getLogger(__name__)

PATTERN_SECONDS = 1
LETTER = rf"[^\W\d_{CJK}]"


@dataclass(frozen=True)
class Candidate:
    article: Article
    sources: Sequence[Source]  # its own first
    body: str
    score: Callable[[], float]  # called only where a rule asks

    @cached_property
    def text(self) -> str:
        return f"{self.article.title}\n{visible_text(self.body)}"

    @cached_property
    def folded_text(self) -> str:
        return fold(self.text)


@dataclass(frozen=True)
class Rule:
    name: str
    match: Match
    steps: list[Step]
    phrases: re.Pattern[str] | None
    pattern: "regex.Pattern[str] | None"

    def matches(self, candidate: Candidate, tags: Iterable[str]) -> bool:
        match, article = self.match, candidate.article
        categories = [article.category, *(source.category for source in candidate.sources)]
        return (
            _any_of(map(source_label, match.source), set().union(*map(labels_of, candidate.sources)))
            and _any_of(map(_category_label, match.category), _with_parents(categories))
            and _any_of(map(fold, match.tag), set(map(fold, tags)))
            and _any_of(map(language_of, match.language), {language_of(article.lang or "")})
            and (self.phrases is None or bool(self.phrases.search(candidate.folded_text)))
            and self._finds_pattern(candidate)
            and (match.min_score is None or candidate.score() >= match.min_score)
        )

    def _finds_pattern(self, candidate: Candidate) -> bool:
        try:
            return not self.pattern or bool(self.pattern.search(candidate.text, timeout=PATTERN_SECONDS))
        except TimeoutError:
            log.warning("%s: `pattern` took too long on %s; simplify it", self.name, candidate.article.id)
            return False


def _any_of(wanted: Iterable[str], held: set[str]) -> bool:
    choices = set(wanted)
    return not choices or not choices.isdisjoint(held)


def source_label(written: str) -> str:
    return fold(normalize_url(written) if is_web_url(written) else written.strip())


def labels_of(source: Source) -> set[str]:
    return {source_label(label) for label in (source.name, source.key, source.url, source.site_url) if label}


def _category_label(category: str) -> str:
    return "/".join(part.strip() for part in fold(category).strip("/").split("/"))


def _with_parents(categories: Iterable[str | None]) -> set[str]:
    return {name for category in categories if category for name in with_parents(_category_label(category))}


def language_of(code: str) -> str:
    return re.split("[-_]", code.strip().lower())[0]


def matching(rules: Sequence[Rule], candidate: Candidate) -> list[Rule]:
    """In order. A rule sees the tags that the rules before it give."""
    tags = list(candidate.article.tags)
    matched = []
    for rule in rules:
        if rule.matches(candidate, tags):
            matched.append(rule)
            tags += [step.value for step in rule.steps if step.name == "tag"]
    return matched


def once_each(steps: Iterable[Step]) -> list[Step]:
    """A skipped article gets no other step."""
    distinct: list[Step] = []
    for step in steps:
        if step not in distinct:
            distinct.append(step)
    return [Step("skip")] if Step("skip") in distinct else distinct


def plan(rules: Sequence[Rule], candidate: Candidate) -> list[Step]:
    return once_each(step for rule in matching(rules, candidate) for step in rule.steps)


def read_rules(settings: Settings) -> list[Rule]:
    rules = []
    for number, rule in enumerate(settings.rules):
        where = f"rules[{number}]"
        try:
            steps = read_steps(rule.do, settings)
        except UsageError as error:
            raise UsageError(f"{SETTINGS_FILE}: {where}.do: {error}") from None
        pattern = _compile(rule.match.pattern, where) if rule.match.pattern else None
        rules.append(Rule(rule.name or where, rule.match, steps, _any_phrase(rule.match.text), pattern))
    return rules


def _any_phrase(phrases: Sequence[str]) -> re.Pattern[str] | None:
    """Whole words, so that `AI` is not found in "said". Chinese is found anywhere."""
    patterns = []
    for phrase in filter(None, (fold(phrase).strip() for phrase in phrases)):
        pattern = r"\s+".join(map(re.escape, phrase.split()))
        pattern = re.sub(rf"(?<=[{CJK}])\\s\+|\\s\+(?=[{CJK}])", r"\\s*", pattern)
        pattern = re.sub(rf"(?<=[{CJK}])(?=[a-z\d])|(?<=[a-z\d])(?=[{CJK}])", r"\\s*", pattern)
        if re.match(LETTER, phrase):
            pattern = f"(?<!{LETTER}){pattern}"
        if re.match(LETTER, phrase[-1]):
            plural = "s?" if len(phrase) > 3 else ""
            pattern += f"{plural}(?!{LETTER})"
        patterns.append(pattern)
    return re.compile("|".join(patterns)) if patterns else None


def _compile(pattern: str, where: str) -> "regex.Pattern[str]":
    import regex  # unlike `re`, it can give up on a text that would keep it busy for hours

    try:
        return regex.compile(pattern, regex.IGNORECASE | regex.MULTILINE)
    except regex.error as error:
        raise UsageError(
            f"{SETTINGS_FILE}: {where}.match.pattern: is not a regular expression ({error}). "
            "Mend it, or use `text` for plain words"
        ) from None
