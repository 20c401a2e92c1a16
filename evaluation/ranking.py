"""Measure the ranking of one contract's passages, beside plain vector search."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from clausewise.document.geometry import Span
from clausewise.evaluation.ranking_contracts import Announce, Questioned, read_contracts, unseen_candidates
from clausewise.evaluation.ranking_questions import Asked, read_questions
from clausewise.retrieval.evidence import ANSWERABLE, Evidence, Models, Ranking, load_models
from clausewise.retrieval.evidence.weights import Ranker


@dataclass(frozen=True)
class Outcome:
    asked: Asked
    gold: list[Span]
    ranking: Ranking
    nearest: list[Span]  # by vector search alone

    def is_right(self, spans: Sequence[Span]) -> bool:
        return any(span.overlaps(gold) for span in spans for gold in self.gold)


def evaluate_ranking(data: Path, announce: Announce) -> dict[str, Any]:
    """On the held-out questions only."""
    questions = [asked for asked in read_questions(data) if asked.held_out]
    contracts = read_contracts(questions, unseen_candidates(data, announce))
    announce(f"Ranking passages for {len(questions)} questions")
    return {
        "with_models": score_by_source(list(rank_all(contracts, load_models(announce)))),
        "without_models": score_by_source(list(rank_all(contracts, None))),
    }


def rank_all(contracts: Sequence[Questioned], models: Models | None, ranker: Ranker | None = None) -> Iterator[Outcome]:
    for contract in contracts:
        evidence = Evidence(contract.document, contract.candidates, models, ranker)
        for asked, gold in contract.questions:
            nearest = []
            if models and evidence.vectors is not None:
                cosines = evidence.vectors @ models.embedder.embed([asked.question])[0]
                nearest = [evidence.passages.spans[row] for row in np.argsort(-cosines)[:5]]
            yield Outcome(asked, gold, evidence.find(asked.question, party_names=contract.party_names), nearest)


def score_by_source(outcomes: Sequence[Outcome]) -> dict[str, dict[str, float]]:
    groups: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.asked.source].append(outcome)
    return {name: score(group) for name, group in (*sorted(groups.items()), ("all", outcomes))}


def score(outcomes: Sequence[Outcome]) -> dict[str, float]:
    answerable = [outcome for outcome in outcomes if outcome.gold]
    others = [outcome for outcome in outcomes if not outcome.gold]
    firsts = [(outcome, hit) for outcome in outcomes for hit in outcome.ranking.hits[:1]]
    rates = {
        "first": [o.is_right([hit.span for hit in o.ranking.hits[:1]]) for o in answerable],
        "top_five": [o.is_right([hit.span for hit in o.ranking.hits[:5]]) for o in answerable],
        "vector_first": [o.is_right(o.nearest[:1]) for o in answerable if o.nearest],
        "vector_top_five": [o.is_right(o.nearest) for o in answerable if o.nearest],
        "focus_right": [o.is_right([hit.focus]) for o, hit in firsts if o.is_right([hit.span])],
        "answerable_refused": [o.ranking.answerable < ANSWERABLE for o in answerable],
        "unanswerable_answered": [o.ranking.answerable >= ANSWERABLE for o in others],
    }
    return {
        "answerable": len(answerable),
        "unanswerable": len(others),
        **{name: round(float(np.mean(flags)), 3) for name, flags in rates.items() if flags},
        "share_calibration_error": _calibration_error([(hit.share, o.is_right([hit.span])) for o, hit in firsts]),
        "answerable_calibration_error": _calibration_error([(o.ranking.answerable, bool(o.gold)) for o in outcomes]),
    }


def _calibration_error(forecasts: Sequence[tuple[float, bool]]) -> float:
    """The mean gap between the chance stated and the rate seen, over five bands."""
    chances, truth = np.array(forecasts, dtype=float).T
    gaps = np.bincount(np.minimum(chances * 5, 4).astype(int), weights=chances - truth)
    return round(float(np.abs(gaps).sum() / len(forecasts)), 3)
