"""The passages worth a second look for each category, and what is known of each beyond its own words."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from clausewise.document.contract import Document
from clausewise.retrieval.features import sentence_features
from clausewise.retrieval.passages import Passage, Passages, Shape
from clausewise.retrieval.sentence_model import Scores, SentenceModel, probabilities

_SHORTLISTED, _BEST_SHORTLISTED, _WIDENED = -6.0, -8.5, -4.5  # logits
_FLOOR = -10.0
_NAMES = ("Document Name",)
_DATES = ("Agreement Date", "Effective Date", "Expiration Date")


@dataclass(frozen=True)
class Shortlist:
    """An entry for each pair of a passage and a category."""

    passages: list[Passage]
    anchors: NDArray[np.intp]  # the sentence in it that scored best
    columns: NDArray[np.intp]  # the category
    signals: Scores


def make_shortlist(document: Document, logits: Scores, model: SentenceModel, categories: tuple[str, ...]) -> Shortlist:
    logits = np.maximum(logits, _FLOOR)
    ranks = (-logits).argsort(axis=0, kind="stable").argsort(axis=0, kind="stable")
    around = cache(Passages(document).around)
    entries: list[tuple[Passage, int, int]] = []
    for row, column in np.argwhere((logits > _SHORTLISTED) | ((ranks < 2) & (logits > _BEST_SHORTLISTED))).tolist():
        wide = logits[row, column] > _WIDENED or ranks[row, column] == 0
        for passage in around(row) if wide else around(row)[:1]:
            best = passage.first + logits[passage.first : passage.last + 1, column].argmax()
            if best == row and _suits(passage.shape, categories[column]):
                entries.append((passage, row, column))
    passages = [passage for passage, _, _ in entries]
    anchors, columns = (np.array([entry[at] for entry in entries], dtype=np.intp) for at in (1, 2))
    signals = (
        _of_passage(document, passages, anchors),
        _of_members(document, logits, passages, columns),
        _of_own_words(document, model, passages, logits[anchors, columns], columns),
        _in_contract(document, logits, ranks, anchors, columns),
        probabilities(logits[anchors] + 2) * 2,  # what else the sentence seems to be
        np.eye(len(categories))[columns],
    )
    return Shortlist(passages, anchors, columns, np.hstack(signals, dtype=np.float32))


def _suits(shape: Shape, category: str) -> bool:
    return category in {Shape.TITLE: _NAMES, Shape.DATE: _DATES}.get(shape, (category,))


def _of_passage(document: Document, passages: list[Passage], anchors: NDArray[np.intp]) -> NDArray[np.float64]:
    text = document.text
    rows = []
    for passage, anchor in zip(passages, anchors, strict=True):
        span, sentence = passage.span, document.sentences[anchor]
        rows.append((
            *(passage.shape == shape for shape in Shape),
            np.log(len(span)) - 5,
            np.log(len(span) / len(sentence.span)),
            np.log(passage.last - passage.first + 1),
            text[span.start].islower(),
            span.start == sentence.span.start,
            span.end == sentence.span.end,
            text[span.end - 1] in ":,",
            text[span.end - 1] in ".”\")",
            min(text.count("\n", span.start, span.end), 4) / 2,
            span.start - document.clause(sentence.clause).body_start < 3,
        ))  # fmt: skip
    return np.array(rows, dtype=np.float64).reshape(len(rows), len(Shape) + 10)


def _of_members(
    document: Document, logits: Scores, passages: list[Passage], columns: NDArray[np.intp]
) -> NDArray[np.float64]:
    """How evenly the passage's sentences score, and how the ones just outside it do."""
    first, last = (np.array([getattr(p, end) for p in passages], dtype=np.intp) for end in ("first", "last"))
    lengths = np.array([len(sentence.span) for sentence in document.sentences], dtype=np.float64)[:, None]

    def summed(values: NDArray[np.float64]) -> NDArray[np.float64]:
        running = np.vstack((np.zeros(logits.shape[1]), np.broadcast_to(values, logits.shape).cumsum(axis=0)))
        inside: NDArray[np.float64] = running[last + 1, columns] - running[first, columns]
        return inside

    padded = np.pad(logits, ((1, 1), (0, 0)), constant_values=_FLOOR)
    edges = (padded[row, columns] for row in (first, first + 1, last + 1, last + 2))
    means = (
        summed(lengths * logits) / summed(lengths),
        8 * summed(lengths * probabilities(logits)) / summed(lengths) - 4,
    )
    return np.asarray((np.column_stack((*edges, *means)) + 4) / 3, dtype=np.float64)


def _of_own_words(
    document: Document, model: SentenceModel, passages: list[Passage], whole: Scores, columns: NDArray[np.intp]
) -> Scores:
    """For part of a sentence, how it scores alone beside the whole."""
    parts = {passage: row for row, passage in enumerate(dict.fromkeys(p for p in passages if p.shape >= Shape.PART))}
    logits = model.logits([sentence_features(document, part.first, part.span) for part in parts])
    own = [
        max(logits[parts[p], c], _FLOOR) if p in parts else w for p, c, w in zip(passages, columns, whole, strict=True)
    ]
    return ((np.array(own, dtype=np.float32) - whole) / 2)[:, None]


def _in_contract(
    document: Document, logits: Scores, ranks: NDArray[np.intp], anchors: NDArray[np.intp], columns: NDArray[np.intp]
) -> NDArray[np.float64]:
    """The sentence's standing in its clause, its article and its contract."""
    own = logits[anchors, columns]
    chances = probabilities(logits)
    lineages = [document.lineage(document.clause(sentence.clause)) for sentence in document.sentences]
    groups = []
    for level in (0, -2, -1):
        _, group = np.unique([chain[max(level, -len(chain))].span.start for chain in lineages], return_inverse=True)
        totals, best = np.zeros((group.max() + 1, logits.shape[1])), np.full((group.max() + 1, logits.shape[1]), _FLOOR)
        np.add.at(totals, group, logits)
        np.maximum.at(best, group, logits)
        sizes, at = np.bincount(group), group[anchors]
        groups += [(totals[at, columns] / sizes[at] + 5) / 2, (best[at, columns] - own) / 2, np.log(sizes[at]) / 2]
    others = logits[anchors].copy()
    others[np.arange(len(anchors)), columns] = _FLOOR
    in_exhibit = np.array([chain[-1].kind == "exhibit" for chain in lineages])
    return np.column_stack((
        (own + 4) / 3,
        chances[anchors, columns] * 3,
        (logits.max(axis=0)[columns] - own) / 3,
        np.log1p(ranks[anchors, columns]) - 1,
        ranks[anchors, columns] == 0,
        np.log(chances.sum(axis=0)[columns]) / 2,
        (others.max(axis=1, initial=_FLOOR) + 3) / 3,
        np.full(len(anchors), np.log(len(logits)) - 5),
        anchors / len(logits),
        np.log1p(anchors) / 2 - 2,
        in_exhibit[anchors],
        *groups,
    ))  # fmt: skip
