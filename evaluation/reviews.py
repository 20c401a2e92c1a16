"""Review all of CUAD without a model: count crashes and false quotes, and score the key terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from dateutil import parser as dates

from clausewise.document.contract import Citation
from clausewise.evaluation.cuad import LabelledContract, read_cuad
from clausewise.inference.machine import available_cores
from clausewise.pipeline.reviewing import Options, analyse, draft
from clausewise.reports.review import Review
from clausewise.rules.fields import Field, NamedParty, read_fields
from clausewise.rules.provisions import Survey

# The wording rules were written while reading the other folds, so only these give a fair score.
HELD_OUT_FOLDS = (3, 4)
_DAYS = {"d": 1, "w": 7, "m": 30, "y": 360}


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


def score_fields(fields: dict[str, Field], answers: dict[str, str]) -> dict[str, str]:
    """For each field that the labellers gave one plain answer to: right, wrong, no_value or called_absent."""
    verdicts = {}
    for name, (category, read) in _COMPARISONS.items():
        field, expected = fields[name], read(answers[category])
        if expected is None:
            continue
        if field.status == "found" and isinstance(field.value, str):
            got = str(read(field.value))
            verdicts[name] = "right" if got == expected or (read is _place and expected in got) else "wrong"
        else:
            verdicts[name] = "called_absent" if field.status == "absent" else "no_value"
    labelled = _letters(answers["Parties"])
    parties = fields["parties"]
    names = [_letters(p.name or "") for p in parties.value or () if isinstance(p, NamedParty)]
    named_rightly = all(name[:12] in labelled for name in names)
    verdicts["parties"] = "no_value" if parties.status != "found" else "right" if named_rightly else "wrong"
    return verdicts


def _review(contract: LabelledContract) -> tuple[dict[str, int], dict[str, str]] | str:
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
    # The shipped predictor has seen every one of these contracts, so the fields are scored without it.
    survey = Survey(analysis.survey.graph, analysis.survey.parties, candidates=())
    return counts, score_fields(read_fields(survey, survey.provisions(())), contract.answers)


def _date(text: str) -> str | None:
    whole = re.fullmatch(r"\d{1,2}/\d{1,2}/\d{2,4}|\d{4}-\d\d-\d\d", text.strip())
    try:
        return dates.parse(text).strftime("%y-%m-%d") if whole else None
    except ValueError:
        return None


def _days(text: str) -> str | None:
    match = re.fullmatch(r"(?:successive |p)?(\d+) ?([dwmy])[a-z]*", text.strip().lower())
    return str(int(match[1]) * _DAYS[match[2]]) if match else None


def _place(text: str) -> str | None:
    return None if ";" in text else _letters(text.split(",")[0]) or None


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]|^the ", "", text.lower())


_COMPARISONS: dict[str, tuple[str, Callable[[str], str | None]]] = {
    "effective_date": ("Effective Date", _date),
    "expiry_date": ("Expiration Date", _date),
    "renewal_term": ("Renewal Term", _days),
    "non_renewal_notice": ("Notice Period to Terminate Renewal", _days),
    "governing_law": ("Governing Law", _place),
}
