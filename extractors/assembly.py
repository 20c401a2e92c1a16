"""A `Source` to a `Document`: one text, with its clauses, sentences and tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from clausewise.document.contract import Document, RecordedReference
from clausewise.document.geometry import Line, Span
from clausewise.document.table import Cell, Table
from clausewise.extractors.characters import detect_language
from clausewise.extractors.clauses import build_clauses, split_sentences
from clausewise.extractors.contents import find_contents
from clausewise.extractors.outline import Opening, find_openings
from clausewise.extractors.paragraphs import find_breaks, join_lines
from clausewise.extractors.source import Block, Grid, Source


@dataclass
class _Flow:
    """The body as one run of lines."""

    lines: list[Line] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    in_tables: dict[int, str | None] = field(default_factory=dict)  # what stands before the line; None within a cell


def assemble(source: Source, file: str, sha256: str) -> Document:
    flow = _flatten(source.blocks)
    lines = flow.lines
    language = detect_language("".join(line.text for line in lines))
    contents = find_contents(lines, language)
    breaks = find_breaks(lines) if source.pages else set(range(len(lines)))
    breaks |= {index + 1 for index in flow.in_tables}
    openings = find_openings(lines, breaks, contents, flow.in_tables.keys(), language)
    for footnote in source.footnotes:
        openings.append(Opening("footnote", f"footnote {footnote.mark}", len(lines), label_end=len(footnote.mark)))
        lines += footnote.lines
    separators = dict.fromkeys((*breaks, *contents, *(opening.line for opening in openings)), "\n") | flow.in_tables
    text, page_map = join_lines(lines, separators, language)
    starts = dict(zip(lines, page_map.starts, strict=True))
    clauses = build_clauses(openings, text, page_map, language)
    return Document(
        file=file,
        sha256=sha256,
        pages=source.pages,
        language=language,
        text=text,
        clauses=tuple(clauses),
        sentences=tuple(split_sentences(clauses, text, language)),
        tables=tuple(_place_table(grid, text, starts) for grid in flow.grids),
        page_map=page_map,
        furniture=tuple(source.furniture),
        unread_pages=tuple(source.unread_pages),
        warnings=tuple(source.warnings),
        hidden=tuple(source.hidden),
        recorded_references=tuple(
            RecordedReference(
                Span(starts[field.line] + field.start, starts[field.line] + field.end),
                starts.get(field.target) if field.target else None,
            )
            for field in source.field_references
            if field.line in starts
        ),
    )


def _flatten(blocks: Sequence[Block]) -> _Flow:
    flow = _Flow()
    for block in blocks:
        if isinstance(block, Line):
            flow.lines.append(block)
            continue
        flow.grids.append(block)
        row = None
        for cell in block.cells:
            first = len(flow.lines)
            flow.lines += cell.lines
            flow.in_tables |= dict.fromkeys(range(first, len(flow.lines)))
            flow.in_tables[first] = "\t" if cell.row == row else "\n"
            row = cell.row
    return flow


def _place_table(grid: Grid, text: str, starts: dict[Line, int]) -> Table:
    width = max(cell.column + cell.column_span for cell in grid.cells)
    rows = [[""] * width for _ in range(max(cell.row + cell.row_span for cell in grid.cells))]
    cells = []
    for cell in grid.cells:
        span = Span(starts[cell.lines[0]], starts[cell.lines[-1]] + len(cell.lines[-1].text))
        rows[cell.row][cell.column] = text[span.start : span.end]
        cells.append(Cell(cell.row, cell.column, span, cell.row_span, cell.column_span))
    return Table(
        pages=tuple(sorted({line.box.page for cell in grid.cells for line in cell.lines} - {0})),
        rows=tuple(map(tuple, rows)),
        span=Span(cells[0].span.start, cells[-1].span.end),
        cells=tuple(cells),
        header_rows=grid.header_rows,
    )
