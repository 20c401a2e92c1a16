"""Find the sentences of a contract that read like a user's examples: TF-IDF over stems, with polarity."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from clausewise.document.contract import Clause, Sentence
from clausewise.document.geometry import Span
from clausewise.rules.binding import Grammar
from clausewise.rules.parties import Party
from clausewise.rules.provisions import Survey
from clausewise.rules.reading import Reader, Reading

Vector = Mapping[str, float]

_HEADING_WEIGHT = 0.6
_PAIR_WEIGHT = 0.4
_NAME_WEIGHT = 0.7
_SHORTEST = 3  # stems; with fewer, a sentence is a heading or a fragment
_PRIOR_SENTENCES = 30  # so that a short contract's few sentences do not decide what is rare
_NEGATION_AFTER = 10  # characters after a verb group: "shall pay no fee"
_PROPER_NAME = re.compile(r"\b(?!(?:The|This|Such|Each|Either|Neither|No|Nothing|Any|All)\b)[A-Z][\w&-]+(?= \w)")


@dataclass(frozen=True)
class Likeness:
    reading: Reading
    score: float
    opposite: bool  # it denies what the examples say, or allows what they forbid


class SentenceIndex:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        document = survey.document
        self._language = document.language
        self._readings = [survey.reading(sentence) for sentence in document.sentences]
        own = [self._terms(reading.text) for reading in self._readings]
        self._holding = Counter(term for terms in own for term in terms)
        self._postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for at, (reading, terms) in enumerate(zip(self._readings, own, strict=True)):
            if sum(" " not in term for term in terms) >= _SHORTEST:
                heading = " ".join(document.headings(document.clause(reading.sentence.clause))[-2:])
                for term, weight in self._vector(_blend((terms, 1), (self._terms(heading), _HEADING_WEIGHT))).items():
                    self._postings[term].append((at, weight))

    def like(
        self, name: str, examples: Sequence[str], counter_examples: Sequence[str], lowest: float
    ) -> list[Likeness]:
        """The sentences that score at least `lowest`, best first, less those nearer to a counter-example."""
        readings = [self.read(example) for example in examples]
        vectors = [self._vector(self._terms(reading.text)) for reading in readings]
        named = (self._vector(self._terms(self.read(name).text)), _NAME_WEIGHT)
        query = _unit(_blend(*((vector, 1 / math.sqrt(len(vectors))) for vector in vectors), named))
        polarities = {self._is_denial(reading, query) for reading in readings}
        contrary = [(self._is_denial(r, query), self._scores_of(r)) for r in map(self.read, counter_examples)]
        alike = [self._scores(vector) for vector in vectors] if contrary else []
        found = []
        for at, score in sorted(self._scores(query).items(), key=lambda pair: (-pair[1], pair[0])):
            if score < lowest:
                break
            denial = self._is_denial(self._readings[at], query)
            nearest = max((scores[at] for scores in alike), default=0.0)
            if not any(denies == denial and scores[at] > nearest for denies, scores in contrary):
                found.append(Likeness(self._readings[at], score, denial not in polarities))
        return found

    def read(self, example: str) -> Reading:
        """An example, masked as the contract's sentences are. The names in it are those of some other contract."""
        meaning, whole = self._language.meaning, Span(0, len(example))
        acting = [name for name in _PROPER_NAME.finditer(example) if meaning.modal.match(example, name.end() + 1)]
        roles = [role for side in (meaning.buyer_roles, meaning.supplier_roles) for role in side.finditer(example)]
        names = {match[0] for match in acting if match[0].lower() not in self._survey.document.text}
        names |= {role[0] for role in roles if not role[0].islower()}
        sentence, clause = Sentence(whole, ""), Clause("", "preamble", "", "", None, whole, 0)
        document = replace(self._survey.document, text=example, clauses=(clause,), sentences=(sentence,), tables=())
        others = [Party(None, (name,), whole) for name in sorted(names)]
        return Reader(document, [*self._survey.parties, *others]).read(sentence)

    def stems(self, text: str) -> list[str]:
        return self._language.ties.keywords(text.lower())

    def _terms(self, text: str) -> dict[str, float]:
        stems = self.stems(text)
        terms = {stem: 1 + math.log(count) for stem, count in Counter(stems).items()}
        return terms | dict.fromkeys(map(" ".join, pairwise(stems)), _PAIR_WEIGHT)

    def _vector(self, terms: Vector) -> Vector:
        total = len(self._readings) + _PRIOR_SENTENCES
        # A term that the contract lacks counts as if it were there once, or it would drown the rest.
        return _unit({term: n * math.log(total / (1 + max(self._holding[term], 1))) for term, n in terms.items()})

    def _scores_of(self, reading: Reading) -> defaultdict[int, float]:
        return self._scores(self._vector(self._terms(reading.text)))

    def _scores(self, query: Vector) -> defaultdict[int, float]:
        scores: defaultdict[int, float] = defaultdict(float)
        for term, weight in query.items():
            for at, own in self._postings.get(term, ()):
                scores[at] += weight * own
        return scores

    def _is_denial(self, reading: Reading, query: Vector) -> bool:
        """Whether the verb that governs most of the query's words is denied."""
        meaning, text = self._language.meaning, reading.text
        predicates = Grammar(reading, meaning.binding, frozenset(self._survey.parties)).main()
        if not predicates:
            mentioned = (mention.words for _, mention in reading.mentions(0, len(text)))
            return bool(meaning.negation.search(" ".join((text, *mentioned))))
        cuts = pairwise((0, *(predicate.start for predicate in predicates[1:]), len(text)))
        weights = [sum(query.get(stem, 0) for stem in set(self.stems(text[start:end]))) for start, end in cuts]
        verb = predicates[weights.index(max(weights))]
        denial = meaning.negation.search(text, verb.start)
        return verb.binding.negated or bool(denial and denial.start() < verb.end + _NEGATION_AFTER)


def _blend(*parts: tuple[Vector, float]) -> Vector:
    blended: defaultdict[str, float] = defaultdict(float)
    for vector, share in parts:
        for term, weight in vector.items():
            blended[term] += share * weight
    return blended


def _length(weights: Iterable[float]) -> float:
    return math.hypot(*weights) or 1.0


def _unit(vector: Vector) -> Vector:
    length = _length(vector.values())
    return {term: weight / length for term, weight in vector.items()}
