"""Reads the public sets of real pages that the benchmarks measure on. Their folder is a setting."""

import gzip
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

TEXT_SETS = ("pages-en", "pages-zh")
STRUCTURE_SETS = ("readability", "defuddle")
CONTENT_TYPE = "text/html; charset=utf-8"  # whatever their `meta` says


@dataclass(frozen=True)
class Sample:
    set_name: str
    name: str
    url: str
    body: bytes
    expected: str  # plain text in the text sets, HTML in readability's and Markdown in defuddle's


def corpus_folder(given: str | None = None) -> Path:
    folder = given or os.environ.get("FEEDKEEP_CORPUS")
    if not folder or not Path(folder).is_dir():
        raise SystemExit("No corpus: give its folder with --corpus, or set FEEDKEEP_CORPUS.")
    return Path(folder)


def load(corpus: Path, set_name: str) -> list[Sample]:
    folder = corpus / set_name
    if set_name in TEXT_SETS:
        truths = json.loads((folder / "truth.json").read_bytes())
        return [
            Sample(set_name, name, truth["url"], _unpacked(folder / f"{name}.html.gz"), truth["text"])
            for name, truth in sorted(truths.items())
        ]
    samples = []
    for path in sorted(folder.glob("*.expected.*.gz")):
        name = path.name.partition(".expected.")[0]
        body = _unpacked(folder / f"{name}.html.gz")
        stated = re.match(rb'<!--\s*\{"url":\s*"([^"]+)"', body)
        url = stated[1].decode() if stated else f"https://example.org/test/{name}.html"
        samples.append(Sample(set_name, name, url, body, _unpacked(path).decode()))
    return samples


def _unpacked(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes())
