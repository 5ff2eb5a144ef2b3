"""Text and structure kept, and CPU time, beside bare trafilatura.

python -m benchmarks.fidelity [--corpus FOLDER] [--worst N] [--show NAME]
"""

import argparse
import time
from dataclasses import dataclass
from statistics import mean

import trafilatura

from benchmarks.corpus import CONTENT_TYPE, STRUCTURE_SETS, TEXT_SETS, Sample, corpus_folder, load
from benchmarks.fidelity_measures import KINDS, f1, parts, precision_and_recall
from feedkeep.extract.page import extract_page
from feedkeep.extract.result import Page
from feedkeep.text.markdown import to_html, visible_text


@dataclass(frozen=True)
class Outcome:
    sample: Sample
    seconds: float
    text_score: tuple[float, float]
    shares: dict[str, float]  # of each kind of part that the page is expected to have
    problem: str | None


def ours(sample: Sample) -> Outcome:
    start = time.process_time()
    page = extract_page(sample.body, CONTENT_TYPE, sample.url)
    seconds = time.process_time() - start
    # A page with a problem does not reach the archive.
    markdown = "" if page.problem else page.markdown
    return _judge(sample, seconds, visible_text(markdown), markdown, page)


def bare(sample: Sample) -> Outcome:
    """Timed and scored for text at its best, plain text; its Markdown is scored for structure."""
    html = sample.body.decode(errors="replace")
    start = time.process_time()
    text = trafilatura.extract(html, url=sample.url, include_comments=False) or ""
    seconds = time.process_time() - start
    markdown = None
    if sample.set_name in STRUCTURE_SETS:
        markdown = trafilatura.extract(
            html, url=sample.url, include_comments=False, include_images=True, output_format="markdown"
        )
    return _judge(sample, seconds, text, markdown or "", Page())


def _judge(sample: Sample, seconds: float, text: str, markdown: str, page: Page) -> Outcome:
    truth, shares = sample.expected, {}
    if sample.set_name in STRUCTURE_SETS:
        expected = sample.expected if sample.set_name == "readability" else to_html(sample.expected)
        truth = visible_text(f"<div>{' '.join(expected.split())}</div>")
        kept = parts(to_html(markdown))
        wanted = {kind: values for kind, values in parts(expected).items() if values}
        shares = {kind: mean(value in kept[kind] for value in values) for kind, values in wanted.items()}
    # Some truths begin with the title.
    scores = [precision_and_recall(candidate, truth) for candidate in (text, f"{page.title or ''}\n{text}")]
    return Outcome(sample, seconds, max(scores, key=lambda score: f1([score])), shares, page.problem)


def report(our_outcomes: list[Outcome], bare_outcomes: list[Outcome]) -> None:
    print("| Measure | Pages | feedkeep | trafilatura |\n|---|---|---|---|")
    both = (our_outcomes, bare_outcomes)
    for name in (*TEXT_SETS, *STRUCTURE_SETS):
        scores = [[one.text_score for one in outcomes if one.sample.set_name == name] for outcomes in both]
        print(f"| Text F1, {name} | {len(scores[0])} | {f1(scores[0]):.3f} | {f1(scores[1]):.3f} |")
    for kind in KINDS:
        shares = [[one.shares[kind] for one in outcomes if kind in one.shares] for outcomes in both]
        print(f"| {kind.title()} | {len(shares[0])} | {mean(shares[0]):.0%} | {mean(shares[1]):.0%} |")
    for label, names in (("text sets", TEXT_SETS), ("all sets", TEXT_SETS + STRUCTURE_SETS)):
        times = [[one.seconds for one in outcomes if one.sample.set_name in names] for outcomes in both]
        print(f"| CPU time, {label} | {len(times[0])} | {sum(times[0]) / sum(times[1]):.2f}× | 1× |")


def report_worst(outcomes: list[Outcome], count: int) -> None:
    for name in (*TEXT_SETS, *STRUCTURE_SETS):
        print(f"\nWorst text in {name} (precision, recall)")
        of_set = [one for one in outcomes if one.sample.set_name == name]
        for one in sorted(of_set, key=lambda one: f1([one.text_score]))[:count]:
            print(f"  {one.text_score[0]:.2f} {one.text_score[1]:.2f} {one.sample.name} {one.problem or ''}")
    for kind in KINDS:
        print(f"\nWorst {kind}")
        short = [one for one in outcomes if one.shares.get(kind, 1) < 1]
        for one in sorted(short, key=lambda one: one.shares[kind])[:count]:
            print(f"  {one.shares[kind]:.0%} {one.sample.set_name}/{one.sample.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures extraction beside bare trafilatura.")
    parser.add_argument("--corpus", help="the folder of real pages; default: FEEDKEEP_CORPUS")
    parser.add_argument(
        "--worst", type=int, default=0, metavar="N", help="list the N worst pages by each measure"
    )
    parser.add_argument("--show", metavar="NAME", help="print one page's Markdown instead")
    arguments = parser.parse_args()
    corpus = corpus_folder(arguments.corpus)
    samples = [sample for name in (*TEXT_SETS, *STRUCTURE_SETS) for sample in load(corpus, name)]
    if arguments.show:
        for sample in samples:
            if sample.name == arguments.show:
                print(extract_page(sample.body, CONTENT_TYPE, sample.url).markdown)
        return

    ours(samples[0]), bare(samples[0])  # both load some of their data on first use
    pairs = [(ours(sample), bare(sample)) for sample in samples]
    our_outcomes = [pair[0] for pair in pairs]
    report(our_outcomes, [pair[1] for pair in pairs])
    if arguments.worst:
        report_worst(our_outcomes, arguments.worst)


if __name__ == "__main__":
    main()
