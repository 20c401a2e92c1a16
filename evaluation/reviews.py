"""Review all of CUAD without a model: count crashes and false quotes, and score the key terms."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from clausewise.document.contract import Citation
from clausewise.evaluation.cuad import HELD_OUT_FOLDS, LabelledContract, read_cuad
from clausewise.evaluation.fields import Verdict, fields_of, judge_fields
from clausewise.inference.machine import available_cores
from clausewise.pipeline.reviewing import Options, analyse, draft
from clausewise.reports.review import Review


def evaluate_reviews(folder: Path, announce: Callable[[str], None]) -> dict[str, Any]:
    contracts = read_cuad(folder)
    totals: Counter[str] = Counter(citations=0, quotes_unequal_to_span=0, citations_without_boxes=0)
    fields: defaultdict[str, Counter[str]] = defaultdict(Counter)
    failures = []
    with ProcessPoolExecutor(available_cores(), get_context("spawn")) as pool:
        for done, (contract, outcome) in enumerate(zip(contracts, pool.map(_review, contracts), strict=True), start=1):
            if done % 50 == 0:
                announce(f"Reviewed {done} of {len(contracts)}")
            if isinstance(outcome, str):
                failures.append(f"{contract.path.name}: {outcome}")
                continue
            totals.update(outcome[0])
            for name, verdict in outcome[1].items() if contract.fold in HELD_OUT_FOLDS else ():
                fields[name][verdict] += 1
    return {
        "contracts": len(contracts),
        "failures": failures,
        **totals,
        "held_out_contracts": sum(contract.fold in HELD_OUT_FOLDS for contract in contracts),
        "held_out_fields": {name: dict(sorted(verdicts.items())) for name, verdicts in fields.items()},
    }


def citations_of(review: Review) -> Iterator[Citation]:
    for part in (review.fields.values(), review.findings, review.withdrawn, review.key_clauses):
        for cited in part:
            yield from cited.citations


def _review(contract: LabelledContract) -> tuple[dict[str, int], dict[str, Verdict]] | str:
    try:
        analysis = analyse(contract.path)
        reviews = [draft(analysis, Options(us)) for us in (None, *analysis.survey.parties)]
    except Exception as error:  # counting these is the point
        return f"{type(error).__name__}: {error}"
    text = analysis.survey.document.text
    citations = {citation for review in reviews for citation in citations_of(review)}
    counts = {
        "citations": len(citations),
        "quotes_unequal_to_span": sum(not c.quote or c.quote != text[c.start : c.end] for c in citations),
        "citations_without_boxes": sum(not c.boxes or c.boxes[0].page != c.page for c in citations),
    }
    return counts, judge_fields(fields_of(analysis.survey.document), contract.answers)
