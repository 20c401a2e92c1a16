"""Where "this Article", "the preceding sentence", "the foregoing" and 前款 lead."""

from bisect import bisect_left

from clausewise.document.contract import Clause
from clausewise.document.geometry import Span
from clausewise.graph.mentions import Mention
from clausewise.graph.numbering import Numbering

_OPENING_WORDS = 70  # characters of a sentence within which "the foregoing" can only mean an earlier one


def follow_relative(numbering: Numbering, mention: Mention, source: Clause) -> tuple[Clause, Span | None] | None:
    """The clause, and the passage where less than a whole clause is meant."""
    if mention.unit in ("sentence", "text"):
        return _sentence(numbering, mention, source)
    own = _enclosing(numbering, mention, source)
    if own is None or mention.direction == "this":
        return (own, None) if own else None
    step = -1 if mention.direction == "above" else 1
    if mention.unit == "paragraph" and (paragraph := _paragraph(numbering, mention, source, step)):
        return numbering.document.clause_at(paragraph.start), paragraph
    beside = _beside(numbering, own, step)
    return (beside, None) if beside else None


def _enclosing(numbering: Numbering, mention: Mention, source: Clause) -> Clause | None:
    lineage = numbering.document.lineage(source)
    if mention.unit == "exhibit":
        exhibits = [clause for clause in lineage if clause.kind == "exhibit"]
        return next((c for c in exhibits if mention.word in c.label.lower().rpartition(", ")[2]), None)
    if mention.unit == "part":
        return next(filter(numbering.is_part, lineage), None)
    sections = [clause for clause in lineage if clause.id in numbering.series_of]
    if mention.unit == "article" and sections:
        return next((c for c in sections if numbering.labels[c.id].unit == "article"), sections[-1])
    if mention.unit == "section":
        return next((clause for clause in sections if len(clause.number) <= 2), source)
    return source


def _beside(numbering: Numbering, clause: Clause, step: int) -> Clause | None:
    for level in numbering.document.lineage(clause):
        siblings = numbering.children[level.parent]
        at = bisect_left(siblings, level.span.start, key=lambda sibling: sibling.span.start) + step
        if 0 <= at < len(siblings):
            return siblings[at]
    return None


def _paragraph(numbering: Numbering, mention: Mention, source: Clause, step: int) -> Span | None:
    """The next or last paragraph, if the citing clause has one."""
    text = numbering.document.text
    if step < 0:
        end = text.rfind("\n", source.body_start + 1, mention.span.start)
        return Span(max(text.rfind("\n", source.body_start, end) + 1, source.body_start), end) if end > 0 else None
    start = text.find("\n", mention.span.end, source.span.end) + 1
    end = text.find("\n", start, source.span.end)
    return Span(start, end if end > 0 else source.span.end) if start else None


def _sentence(numbering: Numbering, mention: Mention, source: Clause) -> tuple[Clause, Span | None] | None:
    document = numbering.document
    at = bisect_left(document.sentences, mention.span.start + 1, key=lambda sentence: sentence.span.end)
    own = document.sentences[at].span
    if mention.unit == "text" and mention.span.start - own.start > _OPENING_WORDS:
        return source, Span(own.start, mention.span.start)
    at += {"above": -1, "below": 1}.get(mention.direction, 0)
    if not 0 <= at < len(document.sentences):
        return None
    meant = document.sentences[at]
    if mention.unit == "text" and meant.span.start < source.span.start and meant.clause != source.parent:
        before = _beside(numbering, source, -1)  # at the head of a clause, all of the one before is meant
        return (before, None) if before else None
    return document.clause(meant.clause), meant.span
