"""Search many contracts: pick those that the query names, gather passages, score them, and rerank the best."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from clausewise.archive.keyword_index import KeywordIndex, PassageTerms
from clausewise.archive.places import Place, chunk_at
from clausewise.archive.store import Store
from clausewise.archive.vectors import Vectors, load_chunk_vectors
from clausewise.retrieval.chroma import IndexUnavailableError
from clausewise.retrieval.chunks import chunk_text
from clausewise.retrieval.index import Index
from clausewise.retrieval.keywords import terms
from clausewise.retrieval.labels import asked_labels
from clausewise.retrieval.naming import read_query
from clausewise.retrieval.passage_scores import Query, rarity, scores, shared_terms, shares, widened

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
        query = self._query(reading.question)
        notices: list[str] = []
        if len(scope) <= _READ_WHOLE:
            query = self._learn_wording(query, archived)
            passages = keywords.passages_of(scope)
        else:
            count = max(_GATHERED, limit)
            places = self._by_keyword(query, scope, count) + keywords.labelled(query.labels, scope, count)
            try:
                places += self._by_meaning(query, None if len(scope) == len(archived) else scope, count)
            except IndexUnavailableError as error:
                notices.append(f"Searched by keyword only: {error}.")
            passages = keywords.passages_at(place for place in places if place.sha256 in scope)
        ranked = self._rerank(reading.question, self._ranked(query, passages))
        return Found(tuple(ranked[:limit]), reading.named, tuple(notices))

    def _query(self, text: str) -> Query:
        asked = terms(text)
        vector = self.embedder.embed([text])[0] if self.embedder else None
        return Query(shares(self._rarities(asked)), asked_labels(asked), vector)

    def _rarities(self, asked: Collection[str]) -> dict[str, float]:
        keywords = KeywordIndex(self.store)
        counts, passages = keywords.passage_counts(asked), keywords.size()
        return {term: rarity(counts.get(term, 0), passages) for term in asked}

    def _learn_wording(self, query: Query, archived: Collection[str]) -> Query:
        """Some contract says it in nearly the asker's words; the rest of that passage is how the others say it."""
        if len(archived) < _LEAST_EXAMPLES:
            return query
        passages = KeywordIndex(self.store).passages_at(self._by_keyword(query, archived, _GATHERED))
        best: dict[str, PassageTerms] = {}
        for _, place in self._ranked(query, passages):
            best.setdefault(place.sha256, passages[place])
        if len(best) < _LEAST_EXAMPLES:
            return query
        shared = shared_terms(list(best.values())[:_EXAMPLES])
        return widened(query, {term: shared[term] * rare for term, rare in self._rarities(shared).items()})

    def _by_keyword(self, query: Query, scope: Collection[str], count: int) -> list[Place]:
        keywords = KeywordIndex(self.store)
        telling: list[str] = []
        rows = 0
        for term, holding in sorted(keywords.passage_counts(query.weights).items(), key=lambda item: item[::-1]):
            rows += holding
            if rows <= _MOST_ROWS or not telling:
                telling.append(term)
        return keywords.best(telling, scope, count)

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
