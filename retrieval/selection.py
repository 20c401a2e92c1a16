"""From candidates that overlap, to the clauses to report and the blocks to keep for the model."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.retrieval.predictor import LANGUAGES, Candidate, Extent, load_predictor
from clausewise.retrieval.topic_predictor import topic_scores

KEPT_SHARE = 0.25
_ALWAYS_KEPT = 12_000  # characters: a short contract is kept whole
_SAME_CLAUSE = 0.6  # of their joint length that two spans share


@dataclass(frozen=True)
class Pick:
    candidate: Candidate
    span: Span
    score: float


def pick_clauses(document: Document, candidates: Sequence[Candidate], min_score: float) -> list[Pick]:
    """In reading order. A span that overlaps a likelier one scores the chance that it is right and that one wrong."""
    options = [
        Pick(candidate, extent.span, candidate.score * extent.share)
        for candidate in candidates
        for extent in candidate.extents or [Extent(candidate.sentence.span, 1)]
        if candidate.score * extent.share >= min_score
    ]
    by_sentence: defaultdict[tuple[str, Span], list[Pick]] = defaultdict(list)
    quoted: set[tuple[str, str]] = set()  # a title or a date is reported once, however often it is printed
    picks = []
    for option in sorted(options, key=lambda option: -option.score):
        category, score = option.candidate.category, option.score
        places = [(category, sentence.span) for sentence in document.sentences_in(option.span)]
        for rival in {id(rival): rival for place in places for rival in by_sentence[place]}.values():
            shared = min(rival.span.end, option.span.end) - max(rival.span.start, option.span.start)
            if shared > 0:
                same = shared >= _SAME_CLAUSE * (len(rival.span) + len(option.span) - shared)
                score *= 0 if same else 1 - rival.score
        if score > 0 and (words := (category, document.quote(option.span))) not in quoted:
            quoted.add(words)
            picks.append(Pick(option.candidate, option.span, round(score, 4)))
            for place in places:
                by_sentence[place].append(picks[-1])
    return sorted((pick for pick in picks if pick.score >= min_score), key=lambda pick: pick.span)


def kept_blocks(document: Document, candidates: Sequence[Candidate]) -> list[Span]:
    """The sentences likeliest to hold a key clause for their length, up to a quarter of a long contract."""
    chances: defaultdict[Span, float] = defaultdict(float)
    for candidate in candidates:
        chances[candidate.sentence.span] += candidate.score
    room = max(KEPT_SHARE * len(document.text), _ALWAYS_KEPT)

    def fitting() -> Iterator[Span]:
        used = 0
        for span in sorted(chances, key=lambda span: -chances[span] / len(span)):
            if used + len(span) <= room:
                used += len(span)
                yield span

    return sorted(fitting())


def nearest_categories(document: Document, among: Collection[str]) -> list[str]:
    """For each sentence, the category that it is most like, however little."""
    if document.language.code in LANGUAGES:
        predictor = load_predictor()
        categories, scores = predictor.categories, predictor.sentence_logits(document)
    else:
        categories, scores = topic_scores(document)
    columns = [column for column, category in enumerate(categories) if category in among]
    return [categories[columns[best]] for best in scores[:, columns].argmax(axis=1)]
