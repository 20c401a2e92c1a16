"""Cut a document into passages for the index. A chunk keeps to one clause or table, and never splits a sentence."""

from itertools import groupby

from clausewise.archive.store import Chunk
from clausewise.document.contract import Document, Sentence
from clausewise.document.geometry import Span
from clausewise.document.table import Table, table_at
from clausewise.graph.lists import lead_in

# In UTF-8 bytes, which track tokens better than characters do across English and Chinese.
_CHUNK_BYTES = 600
_LEAD_IN_BYTES = 120
_TABLE_HEADING_CHARACTERS = 300


def chunk_text(chunk: Chunk) -> str:
    """What is embedded and ranked: the passage under its headings, lead-in or table headers."""
    return f"{chunk.headings}\n{chunk.citation.quote}".strip()


def leads_into(opening: Chunk, item: Chunk) -> bool:
    """Whether the one ends with the lead-in that the other carries."""
    carried = item.headings.rpartition(" > ")[2]
    # A clause with no text but its heading is not a lead-in to what stands under that heading.
    is_heading = opening.headings.rpartition(" > ")[2] == carried
    return bool(carried) and not is_heading and opening.citation.quote.endswith(carried)


def make_chunks(document: Document) -> list[Chunk]:
    def place(sentence: Sentence) -> tuple[str, Span | None]:
        table = table_at(document.tables, sentence.span.start)
        return sentence.clause, table.span if table else None

    chunks = []
    for (clause_id, _), sentences in groupby(document.sentences, key=place):
        headings = document.headings(document.clause(clause_id))[::-1]
        spans: list[Span] = []
        for sentence in sentences:
            joined = Span(spans[-1].start, sentence.span.end) if spans else None
            if joined and len(document.quote(joined).encode()) <= _CHUNK_BYTES:
                spans[-1] = joined
            else:
                spans.append(sentence.span)
        table = table_at(document.tables, spans[0].start)
        for span in spans:
            above = [*headings, *(_table_headings(table, span) if table else _lead_in_words(document, span))]
            chunks.append(Chunk(" > ".join(above), document.cite(span)))
    return chunks


def _lead_in_words(document: Document, span: Span) -> list[str]:
    """A list item means little without the last words of the sentence that opens its list."""
    opening = lead_in(document, document.sentences_in(span)[0])
    return [_last_words(document.quote(opening))] if opening else []


def _last_words(text: str) -> str:
    return text.encode()[-_LEAD_IN_BYTES:].decode(errors="ignore").strip()


def _table_headings(table: Table, span: Span) -> list[str]:
    """The column headers, then the cells before the chunk that name its first row."""
    headers = [cell for row in range(table.header_rows) for cell in table.row(row) if cell.row == row]
    row = table.row(table.cells_in(span)[0].row)
    names = [cell for cell in row if cell.span.end <= span.start and (cell is row[0] or cell.row_span > 1)]
    groups = (headers, [cell for cell in names if cell not in headers])
    return [" | ".join(map(table.text, cells))[:_TABLE_HEADING_CHARACTERS] for cells in groups if cells]
