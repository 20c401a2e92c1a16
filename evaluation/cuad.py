"""The CUAD contracts and their labels, aligned to our own text."""

import json
import re
import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.errors import ClausewiseError

# These four are names and dates, not clauses.
FIELD_CATEGORIES = ("Document Name", "Parties", "Agreement Date", "Effective Date")
FOLDS = 5
HELD_OUT_FOLDS = (3, 4)  # the parser, rules, prompts and predictor were developed on the others


@dataclass(frozen=True)
class LabelledContract:
    path: Path
    gold: dict[str, list[str]]  # category to its labelled passages
    answers: dict[str, str]
    cut_spans: tuple[tuple[str, ...], ...] = ()  # the pieces of each span from which the labellers left something out

    @property
    def fold(self) -> int:
        return fold_of(self.path)


def fold_of(path: Path) -> int:
    """Contracts filed by one company share a fold, since they share wording."""
    company = re.sub(r"[^a-z]", "", path.name.lower())[:6]
    return zlib.crc32(company.encode()) % FOLDS


def read_cuad(folder: Path) -> list[LabelledContract]:
    labels = folder / "labels.jsonl"
    if not labels.is_file():
        raise ClausewiseError(f"{folder} has no labels.jsonl; give the CUAD folder, with its pdf/ beside that file")
    records = [json.loads(line) for line in labels.read_text(encoding="utf-8").splitlines() if line.strip()]
    return [
        LabelledContract(
            path=folder / "pdf" / record["file"],
            gold={category: list(_pieces(spans)) for category, spans in record["spans"].items()},
            answers=record["answers"],
            cut_spans=tuple(
                tuple(_pieces([span])) for spans in record["spans"].values() for span in spans if "<omitted>" in span
            ),
        )
        for record in records
    ]


class Aligner:
    """Finds labelled passages by their letters and digits alone, since the labellers' text is not ours."""

    def __init__(self, document: Document) -> None:
        kept = [(letter, offset) for offset, character in enumerate(document.text) for letter in plain(character)]
        self._text = "".join(letter for letter, _ in kept)
        self._offsets = [offset for _, offset in kept]

    def find_exactly(self, passage: str, after: int = 0) -> Span | None:
        wanted = plain(passage)
        start = self._text.find(wanted, bisect_left(self._offsets, after)) if wanted else -1
        return Span(self._offsets[start], self._offsets[start + len(wanted) - 1] + 1) if start >= 0 else None

    def find(self, passage: str) -> Span | None:
        wanted = plain(passage)
        start = self._text.find(wanted)
        end = start + len(wanted)
        if start < 0 and len(wanted) > 80:  # a page number or footer inside the labelled passage
            start = self._text.find(wanted[:40])
            end = self._text.find(wanted[-40:], start, start + len(wanted) + 200) + 40
        return (
            Span(self._offsets[start], self._offsets[end - 1] + 1)
            if wanted and 0 <= start < end - 1 and end >= 40
            else None
        )


def _pieces(spans: list[str]) -> Iterator[str]:
    for span in spans:
        yield from filter(None, (" ".join(piece.split()) for piece in span.split("<omitted>")))


def plain(text: str) -> str:
    if len(text) == 1 and text.isascii():
        return text.lower() if text.isalnum() else ""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())
