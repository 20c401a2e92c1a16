"""The questions that ranking and answering are measured on, and where each is answered."""

import json
import tomllib
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.errors import ClausewiseError
from clausewise.evaluation.cuad import Aligner, read_cuad

Source = Literal["categories", "particulars", "review cases", "chinese cases"]

_PRESENT_A_CONTRACT, _ABSENT_A_CONTRACT = 14, 7
_LONGEST_RIGHT_CLAUSE = 1500  # characters; in a longer one only the anchor itself counts
_REVIEW_KINDS = ("ask", "exception", "redacted", "unanswerable")


@dataclass(frozen=True)
class Asked:
    path: Path
    party: str | None
    question: str
    kind: str  # ask, exception, redacted or unanswerable
    source: Source
    held_out: bool
    passages: tuple[str, ...] = ()  # CUAD's labelled passages
    anchors: tuple[str, ...] = ()  # a few words of the clause that answers
    labels: tuple[str, ...] = ()  # of the clauses that answer
    category: str | None = None

    @property
    def answerable(self) -> bool:
        return self.kind != "unanswerable"


class Gold:
    """Finds a question's answers in the contract's text. A citation is right if it overlaps one."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._aligner = Aligner(document)
        kept = [(letter, at) for at, character in enumerate(document.text) for letter in _squeezed(character)]
        self._text, self._offsets = "".join(letter for letter, _ in kept), [at for _, at in kept]

    def spans(self, asked: Asked) -> list[Span]:
        return [
            *(span for passage in asked.passages if (span := self._aligner.find(passage))),
            *(span for anchor in asked.anchors for span in self._clauses_holding(_squeezed(anchor))),
            *(clause.span for clause in self._document.clauses if clause.label in asked.labels),
        ]

    def _clauses_holding(self, anchor: str) -> Iterator[Span]:
        start = -1
        while (start := self._text.find(anchor, start + 1)) >= 0:
            span = Span(self._offsets[start], self._offsets[start + len(anchor) - 1] + 1)
            clause = self._document.clause_at(span.start)
            yield clause.span if len(clause.span) <= _LONGEST_RIGHT_CLAUSE else span


def read_questions(data: Path) -> list[Asked]:
    """Grouped by contract. `data` holds the folders cuad, field, review-cases and zh."""
    missing = [name for name in ("cuad", "field", "review-cases", "zh") if not (data / name).is_dir()]
    if missing:
        raise ClausewiseError(f"{data} lacks {', '.join(missing)}; give the folder that holds the data sets")
    questions = [*_on_categories(data), *_on_particulars(data), *_review_cases(data), *_chinese_cases(data)]
    return sorted(questions, key=lambda asked: asked.path)


def written(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"ranking_{name}.toml").read_text(encoding="utf-8"))


def _on_categories(data: Path) -> Iterator[Asked]:
    """A fixed draw of each contract's categories, each in one of its wordings. One that it lacks is unanswerable."""
    contracts = {contract.path.name: contract for contract in read_cuad(data / "cuad")}
    for part, listed in written("categories").items():
        for contract in (contracts[name] for name in listed["contracts"]):
            draws = {name: zlib.crc32(f"{name} {contract.path.name}".encode()) for name in listed["wordings"]}
            drawn = sorted(draws, key=draws.__getitem__)
            present = [category for category in drawn if contract.gold[category]][:_PRESENT_A_CONTRACT]
            absent = [category for category in drawn if not contract.gold[category]][:_ABSENT_A_CONTRACT]
            for category in (*present, *absent):
                wordings, passages = listed["wordings"][category], tuple(contract.gold[category])
                question, kind = wordings[draws[category] % len(wordings)], "ask" if passages else "unanswerable"
                yield Asked(
                    contract.path, None, question, kind, "categories", part == "held_out", passages, category=category
                )


def _on_particulars(data: Path) -> Iterator[Asked]:
    for contract in written("questions")["contracts"]:
        path, party = data / contract["file"], contract.get("party")
        for question, *labels in contract["questions"]:
            kind = "ask" if labels else "unanswerable"
            yield Asked(path, party, question, kind, "particulars", contract["held_out"], labels=tuple(labels))


def _review_cases(data: Path) -> Iterator[Asked]:
    for case in _cases(data / "review-cases"):
        if case["kind"] in _REVIEW_KINDS:
            cited = [case, *(case.get("also") or ())] if case["kind"] != "unanswerable" else []
            anchors = tuple(place["quote"] for place in cited if place["quote"])
            path = data / "cuad" / "pdf" / case["file"]
            yield Asked(path, case.get("party"), case["question"], case["kind"], "review cases", True, anchors=anchors)


def _chinese_cases(data: Path) -> Iterator[Asked]:
    """Those that ask for a value, or for a clause that is not there. The others ask for a judgement."""
    for case in _cases(data / "zh"):
        path = data / "zh" / case["file"]
        if case["kind"] == "field":
            yield Asked(path, None, case["question"], "ask", "chinese cases", True, anchors=(case["quote"],))
        elif case["kind"] == "absent" and not case["quote"]:
            yield Asked(path, None, case["question"], "unanswerable", "chinese cases", True)


def _cases(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / "cases.jsonl").read_text(encoding="utf-8").splitlines() if line]


def _squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())
