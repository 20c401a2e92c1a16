"""Whether the body text holds all that CUAD's labellers marked, and none of the page furniture."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import pymupdf

from clausewise.document.contract import Document
from clausewise.evaluation.cuad import Aligner, LabelledContract, plain, read_cuad
from clausewise.extractors.formats import extract
from clausewise.settings import Settings

TextBlock = tuple[float, float, float, float, str]

_SOURCE_FOOTER = re.compile(r"Source: .{3,90}, \d{1,2}/\d{1,2}/\d{4}")
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(\d{1,3})(?: of \d+)?[-–— ]*")
_EDGE_LETTERS = 40
_MOST_FURNITURE_LETTERS = 400


def evaluate_body_text(folder: Path, announce: Callable[[str], None]) -> dict[str, object]:
    counts: Counter[str] = Counter()
    contracts = read_cuad(folder)
    for position, contract in enumerate(contracts, start=1):
        announce(f"[{position}/{len(contracts)}] {contract.path.name}")
        counts.update(name for name, _ in observe(contract, extract(contract.path, None, Settings())))
    return {
        "contracts": len(contracts),
        "labelled_spans": counts["span"],
        "spans_in_body": round(1 - counts["span missing"] / (counts["span"] or 1), 4),
        "spans_letter_for_letter": round(counts["span exact"] / (counts["span"] or 1), 4),
        "source_footers": counts["footer"],
        "source_footers_in_body": counts["footer in body"],
        "page_numbers": counts["page number"],
        "page_numbers_in_body": counts["page number in body"],
        "cut_at_page_break": counts["cut"],
        "cut_and_not_whole": counts["cut not whole"],
    }


def observe(contract: LabelledContract, document: Document) -> Iterator[tuple[str, str]]:
    """Each thing to count, with the words that it concerns. The truth comes from the labels and the raw pages."""
    aligner = Aligner(document)
    for passage in (passage for passages in contract.gold.values() for passage in passages if plain(passage)):
        yield "span", passage
        if aligner.find_exactly(passage):
            yield "span exact", passage
        elif not aligner.find(passage):  # which allows for furniture that the labellers left in
            yield "span missing", passage
    with pymupdf.open(contract.path) as pdf:
        pages = [page.get_text("blocks") for page in pdf]
    texts = ["".join(block[4] for block in blocks) for blocks in pages]
    yield from (("footer", footer) for text in texts for footer in _SOURCE_FOOTER.findall(text))
    yield from (("footer in body", footer) for footer in _SOURCE_FOOTER.findall(document.text))
    for page, middle, printed in _page_numbers(pages):
        yield "page number", printed
        if any(o.box.page == page and o.box.y0 < middle < o.box.y1 for o in document.page_map.lines):
            yield "page number in body", f"{printed} on page {page}"
    for before, after in _cuts(contract, texts):
        yield "cut", before
        joined = aligner.find_exactly(before + after)
        first = aligner.find_exactly(before, joined.start) if joined else None
        if not first or "\n" in document.text[first.end : first.end + 2]:
            yield "cut not whole", f"{before} | {after}"


def _page_numbers(
    pages: Sequence[Sequence[TextBlock]],
) -> Iterator[tuple[int, float, str]]:
    """Numbers that stand alone on their row, in a run that counts up by one from page to page."""
    alone = [
        (page, (block[1] + block[3]) / 2, block[4].strip(), int(match[1]))
        for page, blocks in enumerate(pages, start=1)
        for block in blocks
        if (match := _PAGE_NUMBER.fullmatch(block[4].strip()))
        if not any(o is not block and o[4].strip() and o[1] < (block[1] + block[3]) / 2 < o[3] for o in blocks)
    ]
    seen = {(page, number) for page, _, _, number in alone}
    for page, middle, printed, number in alone:
        if (page - 1, number - 1) in seen and (page + 1, number + 1) in seen:
            yield page, middle, printed


def _cuts(contract: LabelledContract, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The two sides of each "<omitted>" that falls in mid-sentence at the turn of a page."""
    pages = [plain(text) for text in texts]
    ends, raw = list(accumulate(map(len, pages))), "".join(pages)
    for before, after in {pair for pieces in contract.cut_spans for pair in pairwise(pieces)}:
        left, right = plain(before)[-_EDGE_LETTERS:], plain(after)[:_EDGE_LETTERS]
        stop = raw.find(left) + len(left)
        resume = raw.find(right, stop, stop + _MOST_FURNITURE_LETTERS)
        found = raw.count(left) == 1 and min(len(left), len(right)) > 10 and resume >= 0
        mid_sentence = before[-1].isalpha() or before[-1] == ","
        if (
            found
            and mid_sentence
            and not after.startswith("(")
            and bisect_right(ends, stop - 1) < bisect_right(ends, resume)
        ):
            yield left, right
