"""A contract's own table of contents, read from the PDF's raw words with none of the parser's code."""

import re
from collections.abc import Iterator
from pathlib import Path

import pymupdf

from clausewise.evaluation.outline_score import TrueClause, number_key

_FRONT_PAGES = 10
_MIN_ENTRIES = 8
_TITLE = re.compile(r"(?i)^(?:table of )?contents\b|^目 *录")
_ENTRY = re.compile(
    r"(?i:article |section |clause )?(?P<number>\d{1,2}(?:\.\d{1,2})+|\d{1,2}|[IVXL]{1,6}\b|(?<=ARTICLE )[A-Z-]{3,12}"
    r"|第[一二三四五六七八九十]+(?:部分|章|条)|[一二三四五六七八九十]+(?=、))[ .:、–—-]*(?P<heading>.*)"
)
_PAGE_NUMBER = re.compile(r"[ .…_-]*\d{0,3}[ -]*$")
_SENTENCE = re.compile(r"\b(?:shall|hereby|entered into|is made|WHEREAS|means)\b|[，。]")
_EXHIBITS = re.compile(r"(?i)(?:list of )?(?:exhibit|schedule|annex|appendi|attachment)\w*(?::?$| [A-Z0-9]{1,3}\b)")


def read_contents(path: Path) -> list[TrueClause]:
    """The numbered entries; none if there is no titled table of contents with at least eight."""
    with pymupdf.open(path) as pdf:
        rows = [row for page in pdf.pages(0, min(_FRONT_PAGES, pdf.page_count)) for row in _rows(page)]
    start = next((at for at, row in enumerate(rows) if _TITLE.match(row)), len(rows))
    entries: dict[str, TrueClause] = {}
    for row, following in zip(rows[start:], [*rows[start + 1 :], ""], strict=False):
        if entries and (_SENTENCE.search(row) or _EXHIBITS.match(row)):
            break
        if not (entry := _ENTRY.match(row)) or not (number := number_key(entry["number"])):
            continue
        heading = _PAGE_NUMBER.sub("", entry["heading"])
        if not heading and row[:4].lower() in ("arti", "sect"):
            heading = _PAGE_NUMBER.sub("", following)
        if not any(map(str.isalpha, heading)):
            continue
        if number in entries and number == next(iter(entries)):
            break  # the body has begun
        parent = number.rpartition(".")[0]
        entries.setdefault(number, TrueClause(number, heading, entries.get(parent)))
    return list(entries.values()) if len(entries) >= _MIN_ENTRIES else []


def _rows(page: pymupdf.Page) -> Iterator[str]:
    rows: list[list[tuple[float, str]]] = []
    level = float("-inf")
    for x0, y0, _, y1, word, *_ in sorted(page.get_text("words"), key=lambda word: word[1] + word[3]):
        if (y0 + y1) / 2 > level + 3:
            rows.append([])
            level = (y0 + y1) / 2
        rows[-1].append((x0, word))
    return (" ".join(" ".join(word for _, word in sorted(row)).split()) for row in rows)
