"""A parsed document as Markdown. The contract's own characters are escaped, so they never become markup."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from clausewise.document.contract import Clause, Document
from clausewise.document.table import Table

_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&]|^[-+=]")
_DEEPEST_HEADING = 6


def to_markdown(document: Document) -> str:
    notices = list(document.warnings)
    if document.unread_pages:
        notices.insert(0, f"Pages not read: {', '.join(map(str, document.unread_pages))}.")
    blocks = [*(f"> **Note:** {_escape(notice)}" for notice in notices), *_blocks(document)]
    return "\n\n".join(blocks) + "\n"


def _blocks(document: Document) -> Iterator[str]:
    text = document.text
    starting = {clause.span.start: clause for clause in document.clauses}
    cuts = sorted({*(gap.end() for gap in re.finditer("\n", text)), *starting})
    table_starts = [table.span.start for table in document.tables]
    written = 0
    for start, end in zip(cuts, (*cuts[1:], len(text)), strict=True):
        at = bisect_right(table_starts, start) - 1
        if at >= 0 and start < document.tables[at].span.end:
            if start == table_starts[at]:
                yield _table(document.tables[at])
            continue
        clause = starting.get(start)
        if clause and (title_end := _title_end(document, clause, end)):
            level = min(len(document.lineage(clause)) + 1, _DEEPEST_HEADING)
            yield f"{'#' * level} {_escape(text[start:title_end], inline=True)}"
            written = title_end
        if paragraph := text[max(start, written) : end].strip():
            yield _escape(paragraph)


def _title_end(document: Document, clause: Clause, paragraph_end: int) -> int | None:
    """Where the label and heading end, if the clause is one to show as a heading."""
    if clause.heading and document.text[clause.body_start : clause.body_start + len(clause.heading)] != clause.heading:
        found = document.text.find(clause.heading, clause.span.start, clause.body_start + len(clause.heading) + 5)
        return max(clause.body_start, found + len(clause.heading))
    return paragraph_end if clause.kind == "exhibit" else None


def _table(table: Table) -> str:
    rows = [[_escape(cell, inline=True) for cell in row] for row in table.rows]
    # Markdown has one header row, and no table without one.
    header = [" ".join(filter(None, column[: table.header_rows])) for column in zip(*rows, strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows[table.header_rows :]))


def _escape(text: str, *, inline: bool = False) -> str:
    escaped = _INLINE_MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return escaped if inline else _LIST_NUMBER.sub(r"\1\\\2", escaped)
