"""The report's list of key clauses, from the predictor or, in a language that it lacks, from the rules."""

from collections.abc import Sequence

from clausewise.document.contract import Document
from clausewise.graph.neighbours import whole_statement
from clausewise.reports.review import KeyClause
from clausewise.retrieval.predictor import LANGUAGES, Candidate
from clausewise.rules.provisions import CONFIDENT_SCORE, Provision

_UNCALIBRATED_SCORE = 0.6


def key_clauses(
    document: Document,
    candidates: Sequence[Candidate],
    before_the_model: Sequence[Candidate],
    provisions: Sequence[Provision],
    min_score: float,
) -> tuple[KeyClause, ...]:
    if document.language.code not in LANGUAGES:
        cued = (Candidate(p.topic.category, p.sentence, _UNCALIBRATED_SCORE) for p in provisions if p.topic.category)
        candidates = before_the_model = list(dict.fromkeys(cued))
    return tuple(
        KeyClause(
            category=candidate.category,
            score=candidate.score,
            citations=(document.cite(whole_statement(document, candidate.sentence)),),
            in_doubt=candidate.score < CONFIDENT_SCORE,
            changed_by_model=candidate.score != before.score,
        )
        for candidate, before in zip(candidates, before_the_model, strict=True)
        if candidate.score >= min_score
    )
