"""Cut a document into passages for the index. A chunk never crosses a clause or splits a sentence."""

from itertools import groupby

from clausewise.archive.store import Chunk
from clausewise.document.contract import Document
from clausewise.document.geometry import Span

# In UTF-8 bytes, which track tokens better than characters do across English and Chinese.
_CHUNK_BYTES = 800


def make_chunks(document: Document) -> list[Chunk]:
    chunks = []
    for clause_id, sentences in groupby(document.sentences, key=lambda sentence: sentence.clause):
        headings = " > ".join(reversed(document.headings(document.clause(clause_id))))
        spans: list[Span] = []
        for sentence in sentences:
            joined = Span(spans[-1].start, sentence.span.end) if spans else None
            if joined and len(document.quote(joined).encode()) <= _CHUNK_BYTES:
                spans[-1] = joined
            else:
                spans.append(sentence.span)
        chunks += [Chunk(headings, document.cite(span)) for span in spans]
    return chunks
