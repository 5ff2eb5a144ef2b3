"""An HTML page to its article: by the user's rule, else by the general method, else from embedded JSON."""

import re
from dataclasses import dataclass, replace
from html import unescape

from feedkeep.extract import embedded, onward, rules, walls
from feedkeep.extract.convert import tidy, to_markdown
from feedkeep.extract.dom import Element, absolute, body_of, make, parse, text_of, weight_of, without_controls
from feedkeep.extract.listing import is_home_address, is_listing
from feedkeep.extract.locate.article import Located, find_headline, locate, prune_located
from feedkeep.extract.locate.names import Role
from feedkeep.extract.metadata import Metadata
from feedkeep.extract.plain import text_to_markdown
from feedkeep.extract.result import Page
from feedkeep.settings.schema import HostSettings

_RENDERS_TEX = re.compile(r"MathJax|mathjax|katex|KaTeX")
_HTML_TAG = re.compile(r"</(?:p|div|h[1-6]|li|section|span|a)>|<br\s*/?>")
_MARKDOWN_SIGN = re.compile(r"^#{1,6} |^```|\]\(https?://|\*\*\w", re.MULTILINE)
_SHORT = 500  # in weight: less than this is doubtful
_THIN = 1500  # with less than this, embedded JSON may hold more
_NOTICE_WEIGHT = 300
_NOTICES = 8


@dataclass(frozen=True, slots=True)
class _Source:
    """What is read from the page before tidying changes it."""

    url: str
    base_url: str
    titles: list[str]
    scripts: list[str]
    renders_tex: bool
    metadata: Metadata


def html_page(
    html: str, url: str, title: str | None, rule: HostSettings, adapter: rules.Adapter | None, metadata: bool
) -> Page:
    root = parse(html)
    source = _read_source(root, html, url, title)
    facts = Page(
        title=source.metadata.title(), lang=source.metadata.lang(), next_url=onward.next_page(root, url)
    )
    if metadata:
        published = source.metadata.published(source.scripts, find_headline(root, source.titles))
        facts = replace(facts, author=source.metadata.author(), published=published)
    if markdown := _by_rule(html, source, rule, adapter):
        return replace(facts, markdown=markdown)

    redirect = onward.redirect_target(root, url)
    alternate = redirect or onward.lighter_page(root, url)
    rules.remove_matches(root, rule.remove)
    found = _by_general_method(body_of(root), source, redirects=bool(redirect))
    return replace(
        facts,
        markdown=found.markdown,
        problem=found.problem,
        doubtful=found.doubtful,
        next_url=None if found.problem else facts.next_url,
        alternate_url=alternate,
    )


def _read_source(root: Element, html: str, url: str, title: str | None) -> _Source:
    metadata = Metadata(root)
    base = next((absolute(url, base.get("href", "")) for base in root.iter("base") if base.get("href")), None)
    return _Source(
        url=url,
        base_url=base if base and base.startswith(("http://", "https://")) else url,
        titles=[*filter(None, [title]), *metadata.titles],
        scripts=embedded.script_texts(root),
        renders_tex=any(name in html for name in ("MathJax", "mathjax", "katex")),
        metadata=metadata,
    )


def _by_rule(html: str, source: _Source, rule: HostSettings, adapter: rules.Adapter | None) -> str:
    markdown = ""
    if adapter and (article := rules.run_adapter(adapter, html, source.url)):
        markdown = _embedded_to_markdown(article, source, rule.remove)
    if not markdown and rule.json and (text := embedded.text_at(source.scripts, rule.json)):
        markdown = _embedded_to_markdown(text, source, rule.remove)
    if not markdown and rule.select:
        root = parse(html)
        rules.remove_matches(root, rule.remove)
        if parts := rules.mark_matches(root, rule.select):
            tidied = tidy(body_of(root), source.base_url, source.renders_tex)
            selected = make(root, "div")
            for part in parts:
                part.tail = None
                selected.append(part)
            markdown = to_markdown(selected, tidied, source.titles)
    return markdown


def _embedded_to_markdown(text: str, source: _Source, remove: list[str]) -> str:
    if (
        _HTML_TAG.search(text) and (text.lstrip().startswith("<") or not _MARKDOWN_SIGN.search(text))
    ) or text.lstrip().startswith("<"):
        root = parse(text)
        rules.remove_matches(root, remove)
        body = body_of(root)
        return to_markdown(body, tidy(body, source.base_url, source.renders_tex), source.titles)
    if _MARKDOWN_SIGN.search(text):
        return without_controls(text).strip()
    return text_to_markdown(re.sub(r"\n+", "\n\n", unescape(text)))


def _by_general_method(body: Element, source: _Source, redirects: bool) -> Page:
    tidied = tidy(body, source.base_url, source.renders_tex)
    located = locate(body, source.titles)
    is_list = not _looks_like_article(located, source) and is_listing(
        located.container, located.survey, source.url
    )
    notices = _closing_notices(located)
    prune_located(located)
    markdown = to_markdown(located.container, tidied, [*source.titles, *located.own_titles])
    text = text_of(located.container)
    weight = weight_of(text)

    if weight < _THIN and not is_list and (fuller := embedded.likeliest_text(source.scripts, source.titles)):
        from_json = _embedded_to_markdown(fuller, source, [])
        if weight_of(re.sub(r"\]\(\S*\)", "", from_json)) > 1.5 * weight + 100:
            return Page(from_json, doubtful=True)

    problem = _problem(located, source, text, notices)
    if not problem and is_list:
        problem = "a home page" if is_home_address(source.url) else "a list page"
    if not problem and redirects and weight < _SHORT:
        problem = "a redirect"
    if not problem and not markdown:
        problem = "no text"
    is_unsure = located.doubtful or weight < _SHORT or any(map(walls.asks_for_payment, notices))
    return Page(markdown, problem=problem, doubtful=is_unsure and not problem)


def _looks_like_article(located: Located, source: _Source) -> bool:
    return source.metadata.declares_article and not is_home_address(source.url)


def _problem(located: Located, source: _Source, text: str, notices: list[str]) -> str | None:
    survey = located.survey
    is_named = survey.tallies[located.container].role is Role.BODY
    looks_like_article = _looks_like_article(located, source) or (
        located.headline is not None and (is_named or located.container.tag == "article")
    )
    headings = [passage.text for block, passage in survey.passages.items() if block.tag == "h1"]
    titles = [*source.metadata.titles, *headings[:2]]
    if not text:
        text = " ".join(passage.text for passage in survey.passages.values())
    if problem := walls.wall_problem(titles, text, looks_like_article):
        return problem
    return "a paywall teaser" if walls.is_teaser(text, notices) else None


def _closing_notices(located: Located) -> list[str]:
    """The short passages at the end of the article, and just after it."""
    passages = list(located.survey.passages.values())
    within = set(located.container.iter())
    end = max((position for position, passage in enumerate(passages) if passage.block in within), default=0)
    near = passages[max(0, end - _NOTICES) : end + _NOTICES]
    return [passage.text for passage in near if passage.weight < _NOTICE_WEIGHT]
