"""A query as the archive is searched for it: weighted wordings, the labels that it asks for, and its vector."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from clausewise.archive.keyword_index import KeywordIndex, PassageTerms
from clausewise.archive.vectors import Vectors
from clausewise.retrieval.evidence.question import read_question
from clausewise.retrieval.keywords import terms
from clausewise.retrieval.labels import asked_labels

Phrase = tuple[str, ...]  # of terms
Wordings = Mapping[Phrase, float]  # for one thing that a query mentions: its own words first, then synonyms

_WORTH_OF_A_SYNONYM = 0.7
_BORROWED_TERMS = 20
_BORROWED_SHARE = 0.7
_LEAST_AGREEING = 3
_SHARE_THAT_POINTS_NOWHERE = 0.06


@dataclass(frozen=True)
class Query:
    mentions: Sequence[Wordings]  # the weights of their own words add up to 1
    labels: Mapping[str, float]  # from 0 to 1
    vector: Vectors | None
    holding: Mapping[str, int]  # for each term, how many passages of the archive hold it

    def terms(self) -> set[str]:
        return {term for wordings in self.mentions for phrase in wordings for term in phrase}


def make_query(text: str, vector: Vectors | None, index: KeywordIndex) -> Query:
    question = read_question(text)
    said = [[tuple(words.split()) for words in (mention.said, *mention.synonyms)] for mention in question.mentions]
    said = said or [[(term,)] for term in dict.fromkeys(terms(text))]  # a query may be all filler: "section"
    holding = index.passage_counts({term for phrases in said for phrase in phrases for term in phrase})
    passages = index.size()

    def rarity(phrase: Phrase) -> float:
        return _rarity(min(holding.get(term, 0) for term in phrase), passages)

    total = sum(rarity(own) for own, *_ in said)
    mentions = [
        {own: rarity(own) / total}
        | {
            synonym: _WORTH_OF_A_SYNONYM * min(rarity(synonym), rarity(own)) / total
            for synonym in synonyms
            if synonym and synonym != own and all(term in holding for term in synonym)
        }
        for own, *synonyms in said
    ]
    return Query(mentions, asked_labels(question), vector, holding)


def discounted(query: Query, labelled: Mapping[str, int], passages: int, contracts: int) -> Query:
    """A label that many passages bear, as "confidentiality" is in an NDA, says little of which one is wanted."""

    def worth(label: str) -> float:
        share = max(labelled.get(label, 0) - contracts, 0) / max(passages, 1)  # one for each contract is free
        return max(1 - share / _SHARE_THAT_POINTS_NOWHERE, 0)

    return replace(query, labels={label: chance * worth(label) for label, chance in query.labels.items()})


def widened(query: Query, examples: Sequence[PassageTerms], index: KeywordIndex) -> Query:
    """The query with the weightiest of the terms that several of the examples share."""
    counts = Counter(term for passage in examples for term in sorted({*passage.headings, *passage.body}))
    shared = [term for term, count in counts.items() if count >= _LEAST_AGREEING]
    holding, passages = index.passage_counts(shared), index.size()
    weights = {term: counts[term] * _rarity(holding.get(term, 0), passages) for term in shared}
    best = sorted(weights, key=lambda term: -weights[term])[:_BORROWED_TERMS]
    total = sum(weights[term] for term in best)
    own = [{phrase: (1 - _BORROWED_SHARE) * weight for phrase, weight in one.items()} for one in query.mentions]
    borrowed: list[Wordings] = [{(term,): _BORROWED_SHARE * weights[term] / total} for term in best]
    return replace(query, mentions=[*own, *borrowed]) if best else query


def _rarity(holding: int, passages: int) -> float:
    return math.log(1 + (max(passages - holding, 0) + 0.5) / (holding + 0.5))
