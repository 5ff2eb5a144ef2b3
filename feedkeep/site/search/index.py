"""The search page, and its index. Only `search/index.json` ever changes under its name."""

import zlib
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from importlib.metadata import version
from itertools import accumulate, pairwise
from pathlib import Path
from zipfile import ZipFile

import msgspec

from feedkeep.cache import key_of, read_cached, write_cached
from feedkeep.model import Article, with_parents
from feedkeep.reading.library import saved_from
from feedkeep.site.paths import source_path
from feedkeep.site.search.filters import Labels, labels_of
from feedkeep.site.search.packages import Packages
from feedkeep.site.search.passage import Passage, reading_rules, searchable_text
from feedkeep.site.search.plan import Member, Shard, plan_shards
from feedkeep.site.search.shard import LAYOUT, Document, Layout, build_runtime, build_shard, pack, text_file
from feedkeep.site.search.text_cache import TextCache
from feedkeep.site.site import Site

INDEX = "search/pagefind"
# In characters. The terminal searches all of a longer text.
LONGEST_TEXT = 1_000_000


def write_search(site: Site) -> None:
    folder = site.cache / "search"
    wanted = _members(site, folder / "members")
    old = read_cached(folder / "shards", list[Shard]) or []
    redacted = {article.id for article in site.library.articles if article.edited or _scrubbed(site, article)}
    shards = plan_shards(old, wanted, purge=redacted)

    packages = Packages(folder / "packages")
    rules = _indexing_rules()
    runtime = f"{INDEX}/{rules[:12]}"
    packages.use(rules, build_runtime, partial(_unpack, site, runtime))
    with TextCache(site.library.archive) as texts:
        listed = [
            _write_shard(site, packages, texts, key_of(rules, shard), shard, wanted) for shard in shards
        ]
        texts.prune()
    if shards != old:
        write_cached(folder / "shards", shards)
    packages.prune()
    site.write("search/index.json", msgspec.json.encode({"runtime": f"{runtime}/", "shards": listed}))
    _write_page(site)


def _write_page(site: Site) -> None:
    labels = {labels_of(article, site.library) for article in site.library.articles}
    choices = {
        "source": {name for label in labels for name in label.sources},
        "category": {name for label in labels for path in label.categories for name in with_parents(path)},
        "tag": {name for label in labels for name in label.tags},
    }
    ordered = {field: sorted(sorted(names), key=str.casefold) for field, names in choices.items()}
    site.page("search.html", "search/", choices=ordered)


def _indexing_rules() -> str:
    code = [Path(__file__).with_name(f"{name}.py") for name in ("index", "pagefind", "shard", "tokens")]
    libraries = [version(name) for name in ("comrak", "pagefind-bin", "snowballstemmer")]
    return key_of(reading_rules(), [path.read_bytes() for path in code], libraries)


def _scrubbed(site: Site, article: Article) -> bool:
    """Whether the site may show less than the file holds."""
    return article.digest != site.library.archive.articles[article.id].digest


def _members(site: Site, file: Path) -> dict[str, Member]:
    """Oldest first. A member's key leaves out tags and the like, so that changing those rebuilds nothing."""
    known = read_cached(file, dict[str, Member]) or {}
    current = {}
    for article in reversed(site.library.articles):
        state = f"{article.digest} {article.id in site.whole}"
        current[state] = known.get(state) or _member(site, article)
    if current != known:
        write_cached(file, current)
    return {member.id: member for member in current.values()}


def _member(site: Site, article: Article) -> Member:
    whole = article.id in site.whole
    text = site.library.body(article) if whole else article.summary
    key = key_of(_document(article, text), whole)
    return Member(article.id, key[:16], len((article.title + text[:LONGEST_TEXT]).encode()))


def _documents(site: Site, texts: TextCache, shard: Shard) -> Iterator[tuple[Document, Passage]]:
    for member in shard:
        article = site.library.get(member.id)
        assert article
        whole = article.id in site.whole
        text = searchable_text(site.library.body(article)) if whole else article.summary
        passage = Passage.of(text[:LONGEST_TEXT])
        if whole and len(text) <= LONGEST_TEXT and not _scrubbed(site, article):
            # The work is done, so the first search at the terminal need not do it again.
            texts.put(article, passage)
        yield _document(article, text[:LONGEST_TEXT]), passage


def _document(article: Article, text: str) -> Document:
    return Document(article.id, article.title, article.lang or "", article.minutes, saved_from(article), text)


def _write_shard(
    site: Site, packages: Packages, texts: TextCache, key: str, shard: Shard, wanted: Mapping[str, Member]
) -> dict[str, str]:
    folder = f"{INDEX}/{key[:12]}"
    stale = {row for row, member in enumerate(shard) if wanted[member.id] != member}

    def publish(package: ZipFile) -> dict[str, object]:
        layout = msgspec.json.decode(package.read(LAYOUT), type=Layout)
        edited = _without_stale_texts(package, layout, stale)
        _unpack(site, folder, package, skipped={LAYOUT, *map(text_file, edited)})
        # Browsers keep these files for good, so other content needs another name.
        names = {number: f"{number}-{key_of(content)[:8]}" for number, content in edited.items()}
        for number, name in names.items():
            site.write(f"{folder}/{text_file(name)}", edited[number])
        return {**msgspec.to_builtins(layout), "editedTexts": names}

    layout = packages.use(key, partial(build_shard, _documents(site, texts, shard)), publish)
    table = pack(layout | _facts(site, shard, stale))
    table_path = f"{INDEX}/{key_of(table)[:12]}.pack"
    site.write(table_path, table)
    return {"folder": f"{folder}/", "table": table_path}


def _facts(site: Site, shard: Shard, stale: set[int]) -> dict[str, object]:
    """What filters and ranking need of each row. A stale row has no labels."""
    numbers: dict[tuple[Labels, str], int] = {}
    rows = []
    for row, member in enumerate(shard):
        article = site.library.get(member.id)
        assert article
        label = labels_of(article, site.library), article.source_key
        rows.append(None if row in stale else numbers.setdefault(label, len(numbers)))
    minutes = [int(site.entries[member.id].listed.timestamp() // 60) for member in shard]
    return {
        "labels": [label._asdict() | {"sourcePath": source_path(key)} for label, key in numbers],
        "labelNumbers": rows,
        "minutesLater": [later - earlier for earlier, later in pairwise([0, *minutes])],
    }


def _without_stale_texts(package: ZipFile, layout: Layout, stale: set[int]) -> dict[int, bytes]:
    """By its number, what is left of each text file that holds a stale row."""
    edited = {}
    for number, (first, end) in enumerate(pairwise(accumulate(layout.text_files, initial=0))):
        if not stale.isdisjoint(range(first, end)):
            documents = msgspec.json.decode(zlib.decompress(package.read(text_file(number))))
            kept = [None if row in stale else document for row, document in enumerate(documents, first)]
            edited[number] = pack(kept)
    return edited


def _unpack(site: Site, folder: str, package: ZipFile, skipped: Collection[str] = ()) -> None:
    for file in package.infolist():
        path = f"{folder}/{file.filename}"
        if file.filename in skipped:
            continue
        if _size(site.folder / path) == file.file_size:
            site.keep(path)
        else:
            site.write(path, package.read(file))


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except OSError:
        return None
