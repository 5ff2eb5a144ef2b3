"""An HTML page to its article: by the user's rule, else by the general method, else from embedded JSON."""

import re
from dataclasses import dataclass, replace
from html import unescape

from feedkeep.extract import embedded, onward, rules, walls
from feedkeep.extract.convert import tidy, to_markdown
from feedkeep.extract.dom import Element, absolute, body_of, make, parse, text_of, weight_of, without_controls
from feedkeep.extract.listing import is_home_address, is_listing
from feedkeep.extract.locate.article import Located, cut_out, locate
from feedkeep.extract.locate.own_links import site_linked_by
from feedkeep.extract.metadata import Metadata
from feedkeep.extract.plain import text_to_markdown
from feedkeep.extract.result import Page
from feedkeep.settings.schema import HostSettings

_HTML_TAG = re.compile(r"</(?:p|div|h[1-6]|li|section|span|a)>|<br\s*/?>")
_MARKDOWN_SIGN = re.compile(r"^#{1,6} |^```|\]\(https?://|\*\*\w", re.MULTILINE)
_ADDRESS = re.compile(r"\]\(\S*\)")
_SHORT = 500  # in weight: less than this is doubtful
_THIN = 1500  # with less than this, embedded JSON may hold more
_NOTICE_WEIGHT = 300
_NOTICES = 8


@dataclass(frozen=True, slots=True)
class _Source:
    """What is read from the page before tidying changes it."""

    url: str
    base_url: str
    own_sites: set[str]
    titles: list[str]
    scripts: list[str]
    renders_tex: bool
    metadata: Metadata

    @property
    def declares_article(self) -> bool:
        return self.metadata.declares_article and not is_home_address(self.url)


def html_page(
    html: str, url: str, title: str | None, rule: HostSettings, adapter: rules.Adapter | None, metadata: bool
) -> Page:
    root = parse(html)
    source = _read_source(root, html, url, title)
    facts = Page(title=source.metadata.title(), lang=source.metadata.lang())
    next_url = onward.next_page(root, url)
    if metadata:
        facts = replace(
            facts, author=source.metadata.author(), published=source.metadata.published(source.scripts)
        )
    if markdown := _by_rule(html, source, rule, adapter):
        return replace(facts, markdown=markdown, next_url=next_url)

    redirect = onward.redirect_target(root, url)
    alternate = redirect or onward.lighter_page(root, url)
    rules.remove_matches(root, rule.remove)
    found = _by_general_method(body_of(root), source, redirects=bool(redirect))
    return replace(
        facts,
        markdown=found.markdown,
        problem=found.problem,
        doubtful=found.doubtful,
        next_url=None if found.problem else next_url,
        alternate_url=alternate,
    )


def _read_source(root: Element, html: str, url: str, title: str | None) -> _Source:
    metadata = Metadata(root)
    bases = (absolute(url, base.get("href", "")) for base in root.iter("base") if base.get("href"))
    base = next(bases, None)
    return _Source(
        url=url,
        base_url=base if base and base.startswith(("http://", "https://")) else url,
        own_sites=set(filter(None, map(site_linked_by, [url, *metadata.addresses]))),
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
    """The text may be HTML, Markdown or plain."""
    is_markdown = bool(_MARKDOWN_SIGN.search(text))
    if text.lstrip().startswith("<") or (_HTML_TAG.search(text) and not is_markdown):
        root = parse(text)
        rules.remove_matches(root, remove)
        body = body_of(root)
        return to_markdown(body, tidy(body, source.base_url, source.renders_tex), source.titles)
    if is_markdown:
        return without_controls(text).strip()
    return text_to_markdown(re.sub(r"\n+", "\n\n", unescape(text)))


def _by_general_method(body: Element, source: _Source, redirects: bool) -> Page:
    tidied = tidy(body, source.base_url, source.renders_tex)
    located = locate(body, source.titles, source.metadata.descriptions)
    is_list = not source.declares_article and is_listing(located, source.url, source.own_sites)
    notices = _closing_notices(located)
    cut_out(located, source.own_sites)
    markdown = to_markdown(located.container, tidied, source.titles)
    text = text_of(located.container)
    weight = weight_of(text)

    if weight < _THIN and (fuller := embedded.likeliest_text(source.scripts, source.titles, is_list)):
        from_json = _embedded_to_markdown(fuller, source, [])
        if weight_of(_ADDRESS.sub("", from_json)) > 1.5 * weight + 100:
            return Page(from_json, doubtful=True)

    problem = _wall(located, source, text, notices)
    if not problem and is_list:
        problem = "a home page" if is_home_address(source.url) else "a list page"
    if not problem and redirects and weight < _SHORT:
        problem = "a redirect"
    if not problem and not markdown:
        problem = "no text"
    is_unsure = located.doubtful or weight < _SHORT or any(map(walls.asks_for_payment, notices))
    return Page(markdown, problem=problem, doubtful=is_unsure and not problem)


def _wall(located: Located, source: _Source, text: str, notices: list[str]) -> str | None:
    passages = located.survey.passages.values()
    is_marked = located.is_named or located.container.tag == "article"
    looks_like_article = source.declares_article or (is_marked and located.landmarks.headline is not None)
    headings = [passage.text for passage in passages if passage.block.tag == "h1"]
    titles = [*source.metadata.titles, *headings[:2]]
    text = text or " ".join(passage.text for passage in passages)
    if problem := walls.wall_problem(titles, text, looks_like_article):
        return problem
    return "a paywall teaser" if walls.is_teaser(text, notices) else None


def _closing_notices(located: Located) -> list[str]:
    """The short passages at the end of the article, and just after it."""
    survey = located.survey
    passages = list(survey.passages.values())
    end = sum(
        survey.tallies[block].start < survey.tallies[located.container].end for block in survey.passages
    )
    near = passages[max(0, end - _NOTICES) : end + _NOTICES]
    return [passage.text for passage in near if passage.weight < _NOTICE_WEIGHT]
