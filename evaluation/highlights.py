"""The HTML report: whether a clicked citation's highlight lies on its words, and what the report costs."""

import random
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import pymupdf
from rapidfuzz.distance import LCSseq

from clausewise.document.contract import Citation, Document
from clausewise.errors import ClausewiseError
from clausewise.evaluation.printed_characters import Copy, Printed, letters, read_printed
from clausewise.pipeline.reviewing import Options, analyse, draft
from clausewise.reports.files import write_review
from clausewise.reports.original import Original
from clausewise.reports.review import KeyClause, Review

if TYPE_CHECKING:
    from playwright.sync_api import Page

# Shares of a quote's letters. A scan's quote holds OCR's misreadings, which are not the highlight's fault.
_MAY_MISS, _MAY_MISS_IN_A_SCAN, _MAY_ADD = 0.01, 0.03, 0.03
_LONG_CONTRACT = "cuad/pdf/UpjohnInc_*Supply Agreement.pdf"
_SHORT_PAGES = range(3, 21)
_TIMINGS = 3
# Each highlight against the picture that it lies on, and whether the first is in sight.
_MEASURE = """() => [...document.querySelectorAll('.page > mark.cited')].map((mark) => {
  const [box, page] = [mark, mark.parentElement.querySelector('img')].map((node) => node.getBoundingClientRect());
  const frame = document.getElementById('sheets').getBoundingClientRect();
  return [Number(mark.parentElement.dataset.number), (box.left - page.left) / page.width,
    (box.top - page.top) / page.height, (box.right - page.left) / page.width, (box.bottom - page.top) / page.height,
    box.top >= frame.top && box.bottom <= frame.bottom];
})"""


@dataclass(frozen=True)
class Mark:
    page: int
    left: float  # as shares of the page
    top: float
    right: float
    bottom: float
    in_sight: bool


@dataclass(frozen=True)
class Sample:
    kind: str
    source: Path
    citations: int
    copy: Copy = field(default_factory=Copy)


def evaluate_highlights(
    data: Path, announce: Callable[[str], None], seed: int = 0, *, timed: bool = True
) -> dict[str, object]:
    """Scans and turned pages are made from text PDFs, so that the true place of each character is known."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        raise ClausewiseError("chromium is not on PATH; install it to measure the report in a browser")
    if not (long_contract := next(data.glob(_LONG_CONTRACT), None)):
        raise ClausewiseError(f"{data} has no {_LONG_CONTRACT}; name the folder that holds cuad, field, word and zh")
    chance = random.Random(seed)
    clicked: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    faults = []
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for sample in _samples(data, chance):
            announce(f"{sample.kind}: {sample.source.name}")
            for citation, fault in _try(sample, page, Path(scratch), chance):
                clicked[sample.kind] += 1
                covered[sample.kind] += not fault
                faults += [f"{sample.kind}, {sample.source.name}, p. {citation.page}: {fault}"] * bool(fault)
        cost = _cost(long_contract, Path(scratch), announce) if timed else {}
    by_kind = {kind: f"{covered[kind]} of {count}" for kind, count in clicked.items()}
    return {"citations": clicked.total(), "covered": covered.total(), "by_kind": by_kind, "faults": faults, **cost}


def marks_shown(page: "Page") -> list[Mark]:
    return [Mark(*mark) for mark in page.evaluate(_MEASURE)]


def fault_of(quote: str, marks: Sequence[Mark], printed: Printed, may_miss: float = _MAY_MISS) -> str | None:
    """The letters whose middles lie under the highlight must spell the quote."""
    if not marks or not marks[0].in_sight:
        return "no highlight in sight"
    under = {
        (mark.page, at): character.text
        for mark in marks
        for at, character in enumerate(printed.get(mark.page, ()))
        if mark.left <= character.x <= mark.right and mark.top <= character.y <= mark.bottom
    }
    wanted, lit = letters(quote), "".join(under.values())
    shared = LCSseq.similarity(wanted, lit)
    missed, added = len(wanted) - shared, len(lit) - shared
    if missed > may_miss * len(wanted) or added > _MAY_ADD * len(wanted):
        return f"of {len(wanted)} letters, {missed} are not covered, and {added} others are"
    return None


def _samples(data: Path, chance: random.Random) -> list[Sample]:
    files = sorted((data / "cuad" / "pdf").glob("*.pdf"))
    short = (file for file in chance.sample(files, len(files)) if pymupdf.open(file).page_count in _SHORT_PAGES)
    chinese, columns = data / "zh" / "ore-sale.pdf", data / "field" / "au-dspp-deed.pdf"
    return [
        *(Sample("text", next(short), 6) for _ in range(5)),
        Sample("two columns", columns, 7),
        Sample("Chinese", chinese, 8),
        Sample("table", data / "word" / "ccs-joint-01-definitions.pdf", 17, Copy(pages=6)),
        Sample("table", data / "word" / "ccs-joint-07-financial-distress.pdf", 3),
        *(Sample("turned", next(short), 5, Copy(quarter_turns=turns)) for turns in (1, 2, 3)),
        Sample("scan", next(short), 8, Copy(pages=2, skew=chance.uniform(-1, 1))),
        Sample("scan", chinese, 6, Copy(pages=2, skew=chance.uniform(-1, 1))),
        Sample("scan", next(short), 6, Copy(pages=2, quarter_turns=1, skew=chance.uniform(-1, 1))),
    ]


def _try(sample: Sample, page: "Page", scratch: Path, chance: random.Random) -> Iterator[tuple[Citation, str | None]]:
    path, report = sample.copy.make(sample.source, scratch / "contract.pdf"), scratch / "report.html"
    analysis = analyse(path)
    review = draft(analysis, Options())
    chosen = _choose(sample, review, analysis.survey.document, chance)
    listed = tuple(KeyClause(str(at), 1, (citation,), False, False) for at, citation in enumerate(chosen))
    write_review(replace(review, key_clauses=listed), report, Original(path, None, analysis.survey.graph))
    page.goto(report.as_uri())
    shown = []
    for link in page.locator("#key_clauses .place .cite").all():
        link.evaluate("link => link.click()")
        shown.append(marks_shown(page))
    printed = read_printed(sample.source, {mark.page for marks in shown for mark in marks})
    with pymupdf.open(sample.source) as pdf:
        for number, characters in printed.items():
            aspect = pdf[number - 1].rect.height / pdf[number - 1].rect.width
            printed[number] = [sample.copy.moved(character, aspect) for character in characters]
    may_miss = _MAY_MISS if sample.copy.skew is None else _MAY_MISS_IN_A_SCAN
    for citation, marks in zip(chosen, shown, strict=True):
        yield citation, fault_of(citation.quote, marks, printed, may_miss)


def _choose(sample: Sample, review: Review, document: Document, chance: random.Random) -> list[Citation]:
    """The review's own citations first. It cites few tables, so there any sentence or row may be taken."""
    cited = (
        *(finding.citations for finding in review.findings),
        *(term.citations for term in review.fields.values()),
        *(clause.citations for clause in review.key_clauses),
    )
    own = list(dict.fromkeys(chain(*cited))) if sample.kind != "table" else []
    sentences = [s for table in document.tables for s in document.sentences_in(table.span)]
    others = [document.cite(s.span) for s in (sentences if sample.kind == "table" else document.sentences)]
    pool = dict.fromkeys((*chance.sample(own, len(own)), *chance.sample(others, len(others))))
    return [citation for citation in pool if letters(citation.quote)][: sample.citations]


def _cost(contract: Path, scratch: Path, announce: Callable[[str], None]) -> dict[str, object]:
    """The whole command's processor time, without the report and with it, in turn."""
    announce(f"Timing {contract.name}")
    report = scratch / "long.html"
    runs = [(_seconds(contract), _seconds(contract, "--out", str(report))) for _ in range(_TIMINGS)]
    without, with_report = (median(times) for times in zip(*runs, strict=True))
    return {
        "report_megabytes": round(report.stat().st_size / 10**6, 2),
        "review_cpu_seconds": round(without, 2),
        "with_report_cpu_seconds": round(with_report, 2),
        "added_share": round(with_report / without - 1, 2),
    }


def _seconds(contract: Path, *options: str) -> float:
    command = [sys.executable, "-m", "clausewise.cli.app", "review", str(contract), "--model", "none", *options]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
