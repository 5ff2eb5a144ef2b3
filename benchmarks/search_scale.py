"""What a first search costs on a large archive: in a new browser profile, and at the terminal.

python -m benchmarks.search_scale FOLDER [--corpus FOLDER] [--articles N]

FOLDER is filled and rendered once, and can be used again.
"""

import argparse
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Browser

from benchmarks.corpus import corpus_folder
from benchmarks.processes import feedkeep
from benchmarks.search import chromium
from benchmarks.synthetic import make_archive
from tests.support.site import PHONE, StaticHost

QUERIES = (
    "的",
    "布隆",
    "缓存",
    "一致性哈希",
    "我们可以通过下面的方式",
    "AI编程",
    "redis 分布式锁",
    "kuber",
    "the",
    "borrow checker errors",
    '"of the standard library"',
    "tag:tools after:2020-06 cargo",
    "这句话并不在任何文章里面",
)
NOTE_WHEN_DONE = """new MutationObserver(() => {
  if (document.querySelector('[data-search-state="done"]')) window.doneAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-search-state"] });"""


def cold_search(browser: Browser, host: StaticHost, query: str) -> tuple[float, float, str]:
    """Seconds from asking for the page to its results, all megabytes sent until then, and what it says."""
    # Not a watched page, whose listeners slow down every request.
    with browser.new_context(viewport=PHONE) as profile:
        page = profile.new_page()
        page.add_init_script(NOTE_WHEN_DONE)
        host.requests.clear()
        page.goto(host.url(f"search/?{urlencode({'q': query})}"))
        page.wait_for_selector('[data-search-state="done"]', state="attached")
        megabytes = sum(size for _, size in host.requests) / 1e6
        return page.evaluate("doneAt") / 1000, megabytes, page.inner_text("[data-search-status]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--corpus")
    parser.add_argument("--articles", type=int, default=10_000)
    arguments = parser.parse_args()
    make_archive(arguments.folder, corpus_folder(arguments.corpus), arguments.articles)
    feedkeep(arguments.folder, "render")

    print("| Query | Found | Browser s | MB | Terminal s |\n|---|---|---|---|---|")
    with StaticHost(arguments.folder / "public") as host, chromium() as browser:
        for query in QUERIES:
            seconds, megabytes, found = cold_search(browser, host, query)
            terminal = feedkeep(arguments.folder, "search", query).seconds
            print(f"| `{query}` | {found} | {seconds:.2f} | {megabytes:.2f} | {terminal:.2f} |")


if __name__ == "__main__":
    main()
