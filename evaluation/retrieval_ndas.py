"""LegalBench-RAG's NDA queries, and its character precision and recall."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from clausewise.errors import ClausewiseError

_TUNED_ON_EVERY = 3


@dataclass(frozen=True)
class Question:
    query: str
    file: Path
    gold: frozenset[int]  # offsets in the file
    held_out: bool


def read_questions(folder: Path) -> list[Question]:
    """Every third contract, by name, was tuned on."""
    listing = folder / "contractnli.json"
    if not listing.is_file():
        raise ClausewiseError(f"{folder} has no contractnli.json; give the folder that holds legalbench-rag/")
    tests = json.loads(listing.read_text(encoding="utf-8"))["tests"]
    tuned = sorted({test["snippets"][0]["file_path"] for test in tests})[::_TUNED_ON_EVERY]
    return [
        Question(
            test["query"],
            (folder / "corpus" / test["snippets"][0]["file_path"]).resolve(),
            frozenset(offset for snippet in test["snippets"] for offset in range(*snippet["span"])),
            test["snippets"][0]["file_path"] not in tuned,
        )
        for test in tests
    ]


def file_offsets(text: str, file: Path) -> NDArray[np.int64]:
    """For each character of our normalised text, where it stands in the file."""
    raw = file.read_text(encoding="utf-8")
    blocks = [block for block in Indel.opcodes(text, raw) if block.tag == "equal"]
    ours = [offset for block in blocks for offset in (block.src_start, block.src_end - 1)]
    theirs = [offset for block in blocks for offset in (block.dest_start, block.dest_end - 1)]
    return np.interp(np.arange(len(text)), ours, theirs).round().astype(np.int64)


def precision_and_recall(question: Question, passages: Iterable[tuple[Path, int, int]]) -> Sequence[float]:
    returned = {(file, offset) for file, start, end in passages for offset in range(start, end)}
    right = sum(file == question.file and offset in question.gold for file, offset in returned)
    return right / max(len(returned), 1), right / len(question.gold)
