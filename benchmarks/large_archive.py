"""Renders, daily runs, commands and growth on an archive of a given size.

python -m benchmarks.large_archive [--corpus FOLDER] [--articles N] [--plain] [--keep FOLDER]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.corpus import corpus_folder
from benchmarks.processes import Cost, feedkeep, measure
from benchmarks.slow_web import SlowWeb
from benchmarks.synthetic import SOURCES, make_archive
from tests.support.owner import git

NEW_ARTICLES = 20
LINKS = 10_000


def row(work: str, cost: Cost, full: Cost) -> None:
    print(
        f"| {work} | {cost.seconds:.2f} | {cost.seconds / full.seconds:.1%} | {cost.megabytes:.0f} |",
        flush=True,
    )


def fresh_checkout(folder: Path) -> None:
    """As on Actions: a shallow clone with new file times, no site, and only the cache restored."""
    git(folder, "add", "archive", "feeds.opml", "site_config.yaml")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", "Articles")
    former = folder.rename(folder.with_name("former"))
    git(folder.parent, "clone", "--depth=1", former.as_uri(), folder)
    shutil.copytree(former / ".cache", folder / ".cache", copy_function=shutil.copyfile)
    shutil.rmtree(former)


def daily_runs(folder: Path, web: SlowWeb, full: Cost, where: str) -> None:
    for count, work in ((NEW_ARTICLES, f"{NEW_ARTICLES} new articles"), (0, "Nothing new")):
        if where == "fresh checkout":
            fresh_checkout(folder)
        web.publish(count)
        row(f"{work}, {where}", feedkeep(folder, "run"), full)


def import_links(folder: Path, web: SlowWeb) -> Cost:
    web.subscribe(folder)
    rows = [f"Link {n},https://example.org/{n},{1300000000 + n * 9999},db,unread\n" for n in range(LINKS)]
    (folder / "pocket.csv").write_text("title,url,time_added,tags,status\n" + "".join(rows), encoding="utf-8")
    return feedkeep(folder, "import", str(folder / "pocket.csv"))


def plain_runs(folder: Path, web: SlowWeb) -> None:
    script = [sys.executable, "-m", "benchmarks.plain_script", folder]
    measure(*script, "fetch")
    full = measure(*script, "render")
    row("Plain script: full render", full, full)
    web.publish(NEW_ARTICLES)
    row(f"Plain script: {NEW_ARTICLES} new articles", measure(*script, "run"), full)
    row("Plain script: nothing new", measure(*script, "run"), full)


def growth(folder: Path, articles: int) -> None:
    git(folder, "gc", "--quiet")
    print("\n| Per 1,000 articles | Files | MB |\n|---|---|---|")
    for name in ("archive/articles", "archive/.state", ".git/objects", "public", ".cache"):
        sizes = [path.stat().st_size for path in (folder / name).rglob("*") if path.is_file()]
        print(f"| `{name}` | {len(sizes) * 1000 / articles:.1f} | {sum(sizes) / 1000 / articles:.3f} |")


def measure_all(folder: Path, corpus: Path, articles: int, plain: bool) -> None:
    make_archive(folder, corpus, articles)
    git(folder, "init", "--quiet")
    web = SlowWeb(corpus, SOURCES)
    web.subscribe(folder)
    web.publish(SOURCES)
    feedkeep(folder, "fetch")
    shutil.rmtree(folder / ".cache")

    print(f"| On {articles:,} articles | Seconds | Of a full render | Peak MB |\n|---|---|---|---|")
    full = feedkeep(folder, "render")
    row("Full render", full, full)
    feedkeep(folder, "fetch")
    for where in ("same folder", "fresh checkout"):
        daily_runs(folder, web, full, where)
    web.hosts[0]["/saved"] = web.page(web.count)
    for command in (
        ["add", web.hosts[0].url("/saved")],
        ["queue"],
        ["search", "一致性哈希"],
        ["search", "cargo"],
    ):
        row(f"`{command[0]}`", feedkeep(folder, *command), full)
    row(f"`import` of {LINKS:,} links into a new workspace", import_links(folder.with_name("new"), web), full)
    growth(folder, articles)
    if plain:
        print("\n| Work | Seconds | Of its full render | Peak MB |\n|---|---|---|---|")
        plain_runs(folder, web)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus")
    parser.add_argument("--articles", type=int, default=10_000)
    parser.add_argument("--plain", action="store_true", help="also measure the plain script")
    parser.add_argument("--keep", type=Path, help="a new folder to work in and leave, for profiling")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve() / "workspace"
        measure_all(folder, corpus_folder(arguments.corpus), arguments.articles, arguments.plain)


if __name__ == "__main__":
    main()
