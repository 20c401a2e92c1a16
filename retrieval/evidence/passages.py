"""What is known of a contract's passages before any question is asked."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from clausewise.document.contract import Document
from clausewise.document.forms.values import PLACEHOLDER
from clausewise.document.geometry import Span
from clausewise.graph.definitions import find_definitions
from clausewise.retrieval.chunks import chunk_text, make_chunks
from clausewise.retrieval.evidence.matching import Texts
from clausewise.retrieval.evidence.models import Values
from clausewise.retrieval.predictor import Candidate

_PLACEHOLDER = re.compile(PLACEHOLDER + r"|\{\{")
_IN_A_SCHEDULE = re.compile(r"\b(?:in|on|per) (?:Schedule|Exhibit|Annex|Appendix|Attachment) \w|[见按照以]附[件表录]")
_FRONT_AND_BACK = ("cover", "preamble", "recitals", "signatures")


class Passages:
    def __init__(self, document: Document, candidates: Sequence[Candidate], categories: Sequence[str]) -> None:
        self.document = document
        self.chunks = make_chunks(document)
        self.spans = [Span(chunk.citation.start, chunk.citation.end) for chunk in self.chunks]
        self._starts = [span.start for span in self.spans]
        self.texts = Texts([chunk_text(chunk) for chunk in self.chunks])
        clauses = [document.clause_at(start) for start in self._starts]
        self.headings = Texts([" ".join(document.headings(clause)[:1]) for clause in clauses])
        self.clauses = np.unique([clause.id for clause in clauses], return_inverse=True)[1]
        self.sections = np.unique([clause.parent or clause.id for clause in clauses], return_inverse=True)[1]
        kinds = [document.lineage(clause)[-1].kind for clause in clauses]
        self.is_contents = np.array([kind == "contents" for kind in kinds])
        self.is_matter = np.array([kind in _FRONT_AND_BACK for kind in kinds])
        self.is_exhibit = np.array([kind == "exhibit" for kind in kinds])
        self.opens_clause = np.diff(self.clauses, prepend=-1) != 0
        self.defines = [""] * len(self.chunks)
        for definition in find_definitions(document):
            if definition.stated and not definition.pointer:
                self.defines[self.row_at(definition.span.end - 1)] += f"{definition.term}\n"
        self.candidates = [candidate for candidate in candidates if candidate.category in categories]
        self.scores: Values = np.zeros((len(self.chunks), len(categories)), dtype=np.float32)
        for candidate in self.candidates:
            place = self.row_at(candidate.sentence.span.start), categories.index(candidate.category)
            self.scores[place] = max(self.scores[place], candidate.score)
        self._holding: dict[str, Values] = {}

    def __len__(self) -> int:
        return len(self.chunks)

    def row_at(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    @cached_property
    def defined_terms(self) -> Texts:
        return Texts(self.defines)

    def holding(self, kind: str) -> Values:
        """For each passage, whether it states this kind of value or has a mask, a blank or a schedule in its place."""
        if kind not in self._holding:
            held = [self.holds(kind, chunk.citation.quote) for chunk in self.chunks]
            self._holding[kind] = np.array(held, dtype=np.float32)
        return self._holding[kind]

    def holds(self, kind: str, text: str) -> bool:
        return any(pattern.search(text) for pattern in (_PLACEHOLDER, _IN_A_SCHEDULE, *self._patterns.get(kind, ())))

    @cached_property
    def _patterns(self) -> dict[str, tuple[re.Pattern[str], ...]]:
        forms = self.document.language.values
        durations = (forms.duration, *forms.lengths.values())
        return {
            "duration": (*durations, *forms.periods.values()),
            "time": (*durations, *forms.dates),
            "amount": (*forms.money, *forms.rates),
            "rate": forms.rates,
        }
