"""Narrow a contract down to the sentences that are worth reading for each topic."""

import re
import string
from collections.abc import Iterator, Mapping

from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span
from clausewise.document.table import table_at
from clausewise.rules.rows import rows_touched
from clausewise.rules.topics import Topic

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_MOST_UNDER_A_HEADING = 30  # sentences


def find_hinted(document: Document, topics: Mapping[str, Topic]) -> dict[str, list[Sentence]]:
    # Topics share hints, and a search that need not ignore case is several times faster.
    text = document.text.translate(_ASCII_LOWER)
    hints = {topic.hint for topic in topics.values()}
    hits = {hint: list(_one_a_sentence(document, hint.finditer(text))) for hint in hints}
    return {
        name: list(dict.fromkeys(sentence for hit in hits[topic.hint] for sentence in _touched(document, hit, topic)))
        for name, topic in topics.items()
    }


def _one_a_sentence(document: Document, hits: Iterator[re.Match[str]]) -> Iterator[Span]:
    """In a table every hit counts, since each cell bears on different others."""
    covered = 0
    for hit in hits:
        if hit.end() > covered:
            span = Span(*hit.span())
            yield span
            if not table_at(document.tables, span.start):
                covered = max((sentence.span.end for sentence in document.sentences_in(span)), default=0)


def _touched(document: Document, hit: Span, topic: Topic) -> Iterator[Sentence]:
    sentences = document.sentences_in(hit)
    clause = document.clause_at(hit.start)
    if table := table_at(document.tables, hit.start):
        yield from (sentence for span in rows_touched(table, hit) for sentence in document.sentences_in(span))
        return
    yield from sentences
    in_heading = not sentences and clause.kind != "contents"
    opens_list = topic.itemised and sentences and not document.quote(sentences[0].span).endswith((".", "。"))
    if in_heading or opens_list:
        yield from document.sentences_in(Span(hit.end, clause.span.end))[:_MOST_UNDER_A_HEADING]
