"""What one would write without feedkeep: feedparser, httpx, trafilatura and Pagefind, one after another.

python -m benchmarks.plain_script FOLDER fetch|render|run
"""

import hashlib
import html
import re
import subprocess
import sys
from pathlib import Path

import comrak
import feedparser
import httpx
import trafilatura


def fetch(folder: Path) -> None:
    (folder / "plain").mkdir(exist_ok=True)
    with httpx.Client() as client:
        for url in re.findall(r'xmlUrl="([^"]+)"', (folder / "feeds.opml").read_text(encoding="utf-8")):
            for entry in feedparser.parse(client.get(url).content).entries:
                path = folder / "plain" / f"{hashlib.sha256(entry.link.encode()).hexdigest()[:12]}.md"
                if not path.exists():
                    text = trafilatura.extract(client.get(entry.link).text, include_comments=False)
                    path.write_text(f"# {entry.title}\n\n{text}", encoding="utf-8")


def render(folder: Path) -> None:
    """Also the articles of `archive/`, so that both programs can be given the same."""
    site = folder / "plain-site"
    site.mkdir(exist_ok=True)
    for path in [*folder.glob("plain/*.md"), *folder.glob("archive/articles/*/*/*.md")]:
        body = comrak.render_markdown(path.read_text(encoding="utf-8"))
        page = f'<html lang="en"><title>{html.escape(path.stem)}</title><body>{body}</body></html>'
        (site / f"{path.stem}.html").write_text(page, encoding="utf-8")
    subprocess.run([sys.executable, "-m", "pagefind_bin", "--site", site], check=True)


if __name__ == "__main__":
    for stage in {"fetch": [fetch], "render": [render], "run": [fetch, render]}[sys.argv[2]]:
        stage(Path(sys.argv[1]))
