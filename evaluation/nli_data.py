"""Labelled statements: ContractNLI's, those implied by LegalBench-RAG's NDA queries, and our own."""

import json
import re
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from clausewise.agents.verifying.terms import find_terms
from clausewise.agents.verifying.verdict import STATUSES, Status
from clausewise.document.contract import Document
from clausewise.errors import ClausewiseError
from clausewise.pipeline.parsing import read

_CHOICES: dict[str, Status] = dict(zip(("Entailment", "Contradiction", "NotMentioned"), STATUSES, strict=True))


@dataclass(frozen=True)
class Label:
    status: Status | None  # None where the NDA is known to speak to the statement, but not on which side
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Nda:
    text: str
    labels: Mapping[str, Label]  # by ContractNLI's id for the statement


@dataclass(frozen=True)
class WrittenCases:
    path: Path
    party: str | None
    held_out: bool
    statements: tuple[tuple[str, Status], ...]


def read_contractnli(data: Path, split: str) -> tuple[dict[str, str], list[Nda]]:
    """The makers' wording of each statement, and the NDAs."""
    content = json.loads(_existing(data / "contractnli" / f"{split}.json").read_text(encoding="utf-8"))
    ndas = []
    for entry in content["documents"]:
        quotes = [entry["text"][start:end] for start, end in entry["spans"]]
        labels = {
            key: Label(_CHOICES[label["choice"]], tuple(quotes[index] for index in label["spans"]))
            for key, label in entry["annotation_sets"][0]["annotations"].items()
        }
        ndas.append(Nda(entry["text"], labels))
    return {key: label["hypothesis"] for key, label in content["labels"].items()}, ndas


def training_ndas(data: Path) -> list[Nda]:
    """LegalBench-RAG asks about a statement exactly where ContractNLI has evidence for or against it."""
    wording, ndas = read_contractnli(data, "train-50")
    folder = data / "legalbench-rag"
    evidence: defaultdict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    keys: dict[str, str] = {}
    for test in json.loads(_existing(folder / "contractnli.json").read_text(encoding="utf-8"))["tests"]:
        question = test["query"].rpartition(";")[2]
        if question not in keys:
            keys[question] = max(wording, key=lambda key: _likeness(question, wording[key]))
        evidence[test["snippets"][0]["file_path"]][keys[question]] = tuple(s["answer"] for s in test["snippets"])
    if len(set(keys.values())) != len(wording):
        raise ClausewiseError(f"the queries in {folder} do not match ContractNLI's statements one to one")
    known = {nda.text for nda in ndas}
    for file, found in sorted(evidence.items()):
        if (text := (folder / "corpus" / file).read_bytes().decode()) not in known:
            labels = {key: Label(None, found[key]) if key in found else Label("not_mentioned", ()) for key in wording}
            ndas.append(Nda(text, labels))
    return ndas


def parse_text(text: str) -> Document:
    """As a user's .txt file is read."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "nda.txt"
        path.write_text(text, encoding="utf-8")
        return read(path, None)


def written_cases(data: Path) -> Iterator[WrittenCases]:
    here = Path(__file__).resolve().parent
    for entry in tomllib.loads((here / "nli_statements.toml").read_text(encoding="utf-8"))["contracts"]:
        path = _existing((here.parent if entry["file"].startswith("examples/") else data) / entry["file"])
        statements = tuple((statement, status) for status in STATUSES for statement in entry[status])
        yield WrittenCases(path, entry.get("party"), entry.get("held_out", False), statements)


def letters_of(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def _likeness(question: str, statement: str) -> float:
    asked, stated = ({term.key for term in find_terms(text)} for text in (question, statement))
    return len(asked & stated) / len(asked | stated)


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise ClausewiseError(f"{path} is missing; give the folder that holds the data sets, and run in the repository")
    return path
