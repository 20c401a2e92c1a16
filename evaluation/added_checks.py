"""How well a check made of two examples finds its clause in other contracts.

A trial takes two labelled spans of a category from one contract, with the category's name, and looks in a contract
of another company.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from clausewise.document.contract import Document
from clausewise.evaluation.cuad import FIELD_CATEGORIES, HELD_OUT_FOLDS, Aligner, LabelledContract, read_cuad
from clausewise.graph.links import link
from clausewise.pipeline.parsing import read
from clausewise.rules.parties import find_parties
from clausewise.rules.playbooks.similarity import SentenceIndex
from clausewise.rules.provisions import Survey

_EXAMPLE_LENGTHS = range(60, 601)
_THRESHOLDS = (0.1, 0.12, 0.15, 0.18, 0.2, 0.25, 0.3, 0.35, 0.4)


@dataclass(frozen=True)
class Trial:
    labelled: bool  # whether the contract has a clause of the category
    nearest: float  # the best score, whatever the polarity
    score: float  # of the best sentence that agrees with the examples
    right: bool  # whether that sentence is in a labelled span


def run_trials(
    sources: Sequence[LabelledContract], targets: Iterable[tuple[LabelledContract, Document]]
) -> Iterator[Trial]:
    chance = random.Random(0)
    pairs: dict[str, list[tuple[str, list[str]]]] = {}
    for source in sources:
        for category, spans in source.gold.items():
            usable = [span for span in spans if len(span) in _EXAMPLE_LENGTHS]
            if category not in FIELD_CATEGORIES and len(usable) > 1:
                pairs.setdefault(category, []).append((_company(source), usable[:2]))
    for target, document in targets:
        index, aligner = SentenceIndex(Survey(link(document), find_parties(document), ())), Aligner(document)
        for category, choices in sorted(pairs.items()):
            if others := [examples for company, examples in choices if company != _company(target)]:
                gold = list(filter(None, map(aligner.find, target.gold.get(category, ()))))
                found = index.like(category, chance.choice(others), (), _THRESHOLDS[0])
                best = next((likeness for likeness in found if not likeness.opposite), None)
                right = bool(best and any(best.reading.sentence in document.sentences_in(span) for span in gold))
                labelled = bool(target.gold.get(category))
                yield Trial(labelled, found[0].score if found else 0.0, best.score if best else 0.0, right)


def report(trials: Sequence[Trial]) -> Iterator[str]:
    labelled = sum(trial.labelled for trial in trials)
    yield f"{len(trials)} trials, {labelled} with a labelled clause"
    yield "score  precision  recall  | nothing this near: share of trials, rightly so"
    for threshold in _THRESHOLDS:
        cited = [trial.right for trial in trials if trial.score >= threshold]
        silent = [not trial.labelled for trial in trials if trial.nearest < threshold]
        shares = (
            (sum(cited), len(cited)),
            (sum(cited), labelled),
            (len(silent), len(trials)),
            (sum(silent), len(silent)),
        )
        yield f"{threshold:<7}" + "".join(f"{part / max(whole, 1):<10.2f}" for part, whole in shares)


def _company(contract: LabelledContract) -> str:
    return contract.path.name.lower()[:6]


def evaluate_added_checks(cuad: Path) -> str:
    contracts = [contract for contract in read_cuad(cuad) if contract.fold not in HELD_OUT_FOLDS]
    sample = ((contract, read(contract.path, None)) for contract in contracts[::4])
    return "\n".join(report(list(run_trials(contracts, sample))))
