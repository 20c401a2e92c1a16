"""Search many contracts: pick those that the query names, gather passages, score them, and rerank the best."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from clausewise.archive.keyword_index import KeywordIndex, PassageTerms
from clausewise.archive.places import Place, chunk_at
from clausewise.archive.store import Store
from clausewise.archive.vectors import Vectors, load_chunk_vectors
from clausewise.retrieval.chroma import IndexUnavailableError
from clausewise.retrieval.chunks import chunk_text
from clausewise.retrieval.index import Index
from clausewise.retrieval.naming import read_query
from clausewise.retrieval.passage_scores import scores
from clausewise.retrieval.query import Query, discounted, make_query, widened

if TYPE_CHECKING:
    from clausewise.inference.cross_encoder import CrossEncoder
    from clausewise.inference.embedder import Embedder

_GATHERED = 50  # by each of keywords, meaning and labels
_READ_WHOLE = 3  # up to this many contracts, every passage is scored
_MOST_ROWS = 8000  # that FTS5 scores for a query; its commonest terms count only in our own scoring
_EXAMPLES = 12
_LEAST_EXAMPLES = 8
_RERANKED = 5
_RERANKER_WEIGHT = 0.01


@dataclass(frozen=True)
class Found:
    places: tuple[Place, ...]  # best first
    named: tuple[str, ...]  # the documents that the query names, to which the search was kept
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class ArchiveSearch:
    store: Store
    embedder: "Embedder | None"
    reranker: "CrossEncoder | None"

    def find(self, text: str, among: Collection[str], limit: int) -> Found:
        keywords = KeywordIndex(self.store)
        archived = keywords.bases().keys()
        reading = read_query(text, keywords, among, len(archived))
        scope = reading.named or among
        vector = self.embedder.embed([reading.question])[0] if self.embedder else None
        query = make_query(reading.question, vector, keywords)
        notices: list[str] = []
        if len(scope) <= _READ_WHOLE:
            passages = keywords.passages_of(scope)
            labelled = Counter(label for passage in passages.values() for label in passage.labels)
            query = self._learn_wording(discounted(query, labelled, len(passages), len(scope)), archived)
        else:
            query = discounted(query, keywords.passage_counts(query.labels), keywords.size(), len(archived))
            count = max(_GATHERED, limit)
            places = self._by_keyword(query, scope, count)
            try:
                places += self._by_meaning(query, None if len(scope) == len(archived) else scope, count)
            except IndexUnavailableError as error:
                notices.append(f"Searched by keyword only: {error}.")
            passages = keywords.passages_at(place for place in places if place.sha256 in scope)
        ranked = self._rerank(reading.question, self._ranked(query, passages))
        return Found(tuple(ranked[:limit]), reading.named, tuple(notices))

    def _learn_wording(self, query: Query, archived: Collection[str]) -> Query:
        """Some contract says it in nearly the asker's words; the rest of that passage is how the others say it."""
        if len(archived) < _LEAST_EXAMPLES:
            return query
        keywords = KeywordIndex(self.store)
        passages = keywords.passages_at(self._by_keyword(query, archived, _GATHERED))
        best: dict[str, PassageTerms] = {}
        for _, place in self._ranked(query, passages):
            best.setdefault(place.sha256, passages[place])
        return widened(query, list(best.values())[:_EXAMPLES], keywords) if len(best) >= _LEAST_EXAMPLES else query

    def _by_keyword(self, query: Query, scope: Collection[str], count: int) -> list[Place]:
        """By the query's own words, by any wording of its two weightiest things together, and by label."""
        keywords = KeywordIndex(self.store)
        own = {term for wordings in query.mentions for term in next(iter(wordings)) if term in query.holding}
        rarest = sorted(own, key=lambda term: (query.holding[term], term))
        rows = accumulate(query.holding[term] for term in rarest)
        telling = [term for term, total in zip(rarest, rows, strict=True) if total <= _MOST_ROWS] or rarest[:1]
        found = (one for one in query.mentions if len(one) > 1 or own.issuperset(next(iter(one))))
        weightiest = sorted(found, key=lambda wordings: -max(wordings.values()))[:2]
        return [
            *keywords.best([telling], scope, count),
            *keywords.best([[" ".join(phrase) for phrase in wordings] for wordings in weightiest], scope, count),
            *keywords.labelled([label for label, worth in query.labels.items() if worth], scope, count),
        ]

    def _by_meaning(self, query: Query, scope: Collection[str] | None, count: int) -> list[Place]:
        if query.vector is None:
            return []
        return Index(self.store, self.embedder).nearest(query.vector, scope, count)

    def _ranked(self, query: Query, passages: dict[Place, PassageTerms]) -> list[tuple[float, Place]]:
        """Without those that nothing speaks for."""
        vectors: Sequence[Vectors | None] = [None] * len(passages)
        if self.embedder:
            vectors = load_chunk_vectors(self.store, list(passages), self.embedder.name)
        scored = zip(scores(query, list(passages.values()), vectors), passages, strict=True)
        return sorted((pair for pair in scored if pair[0]), key=lambda pair: (-pair[0], pair[1]))

    def _rerank(self, question: str, ranked: list[tuple[float, Place]]) -> list[Place]:
        shortlist = ranked[:_RERANKED]
        if self.reranker and len(shortlist) > 1:
            chunks = [chunk_at(self.store, place) for _, place in shortlist]
            logits = self.reranker.logits([(question, chunk_text(chunk) if chunk else "") for chunk in chunks])[:, 0]
            rescored = zip(shortlist, logits, strict=True)
            shortlist = [pair for pair, _ in sorted(rescored, key=lambda x: -x[0][0] - _RERANKER_WEIGHT * x[1])]
        return [place for _, place in (*shortlist, *ranked[_RERANKED:])]
