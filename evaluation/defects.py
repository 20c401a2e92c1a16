"""Proofreading: how many planted defects it catches, and a sample of its warnings on untouched contracts to read."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from clausewise.document.contract import Document
from clausewise.errors import ClausewiseError
from clausewise.evaluation.cuad import HELD_OUT_FOLDS, fold_of
from clausewise.evaluation.plants import PLANTERS, Plant
from clausewise.extractors.formats import extract
from clausewise.graph.proofreading.fault import Fault
from clausewise.graph.proofreading.faults import proofread
from clausewise.graph.references import find_references
from clausewise.settings import Settings

_SEED = 1
_ALREADY_READ = 90  # contracts of those folds whose warnings have since shaped the rules
_SAMPLE = 50
_CONTEXT = 80


@dataclass(frozen=True)
class Trial:
    kind: str
    name: str
    caught: bool


def evaluate_defects(folder: Path, announce: Callable[[str], None]) -> dict[str, object]:
    held_out = sorted(path for path in (folder / "cuad" / "pdf").glob("*") if fold_of(path) in HELD_OUT_FOLDS)
    read = random.Random(_SEED).sample(held_out, min(_ALREADY_READ, len(held_out)))
    paths = [path for path in held_out if path not in read]
    if not paths:
        raise ClausewiseError(f"{folder} has too few contracts in cuad/pdf; give the folder that holds the data sets")
    trials: list[tuple[str, Trial]] = []
    warnings: list[dict[str, object]] = []
    for done, path in enumerate(paths, start=1):
        document = extract(path, None, Settings())
        warnings += [_describe(document, fault) for fault in _faults(document)]
        trials += [(path.name, trial) for trial in try_plants(document)]
        if done % 20 == 0:
            announce(f"Proofread {done} of {len(paths)}")
    planted, caught = Counter(t.kind for _, t in trials), Counter(t.kind for _, t in trials if t.caught)
    return {
        "contracts": len(paths),
        "planted": planted.total(),
        "share_caught": round(caught.total() / max(planted.total(), 1), 3),
        "by_kind": {kind: {"planted": count, "caught": caught[kind]} for kind, count in planted.items()},
        "missed": [f"{file}: {trial.kind} {trial.name}" for file, trial in trials if not trial.caught],
        "warnings_when_untouched": dict(Counter(str(warning["kind"]) for warning in warnings).most_common()),
        "sample_to_read": random.Random(_SEED).sample(warnings, min(_SAMPLE, len(warnings))),
    }


def try_plants(document: Document) -> Iterator[Trial]:
    """One defect of each kind that the contract has room for, each alone in a copy that is parsed afresh."""
    sound = _parsed(document.text)  # so that it differs from each copy in the plant alone
    before = {(fault.kind, fault.name) for fault in _faults(sound)}
    for planter in PLANTERS:
        if sites := list(planter(sound)):
            plant = random.Random(f"{_SEED} {document.sha256} {planter.__name__}").choice(sites)()
            new = [fault for fault in _faults(_parsed(plant.text)) if (fault.kind, fault.name) not in before]
            yield Trial(planter.__name__, plant.name, _is_caught(plant, new))


def _is_caught(plant: Plant, new: Sequence[Fault]) -> bool:
    """A new warning must name what was removed, or a part of it. One about the gap in the numbering does not count."""

    def key(name: str) -> str:
        return re.sub(r"^article|\s|(?:ies|y|e?s|e|\.0)$", "", name.lower())

    kinds = ("broken_reference", "wrong_clause", "missing_exhibit", "undefined_term")
    names = (name for fault in new if fault.kind in kinds for name in fault.name.split(", "))
    lost = key(plant.name)
    return any(key(name) == lost or key(name).startswith((f"{lost}(", f"{lost}.")) for name in names)


def _faults(document: Document) -> list[Fault]:
    return proofread(document, find_references(document))


def _parsed(text: str) -> Document:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "planted.txt"
        path.write_text(text.replace("\n", "\n\n"), encoding="utf-8")
        return extract(path, None, Settings())


def _describe(document: Document, fault: Fault) -> dict[str, object]:
    span = fault.spans[0]
    return {
        "file": document.file,
        "page": document.page_map.page_at(span.start),
        "clause": document.clause_at(span.start).label,
        "kind": fault.kind,
        "warning": f"{fault.name} {fault.note}".strip(),
        "quote": document.text[max(span.start - _CONTEXT, 0) : span.end + _CONTEXT],
    }
