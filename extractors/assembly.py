"""A `Source` to a `Document`: one text, with its clauses, sentences and tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from clausewise.document.contract import Document, RecordedReference
from clausewise.document.geometry import Line, Span
from clausewise.document.language import Language
from clausewise.document.table import Cell, Table
from clausewise.extractors.bilingual import split_alternating
from clausewise.extractors.characters import detect_language
from clausewise.extractors.furniture import states_terms
from clausewise.extractors.notices import notices
from clausewise.extractors.outline.clauses import build_clauses
from clausewise.extractors.outline.contents import find_contents
from clausewise.extractors.outline.openings import find_outline
from clausewise.extractors.outline.tree import Opening
from clausewise.extractors.paragraphs import find_breaks, join_lines
from clausewise.extractors.source import Block, Grid, Source
from clausewise.extractors.tables.headers import count_header_rows


@dataclass
class _Flow:
    """The body as one run of lines."""

    lines: list[Line] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    separators: dict[int, str | None] = field(default_factory=dict)  # before a line; None where it only wraps
    roots: list[Opening] = field(default_factory=list)

    def outline(self, language: Language, *, paged: bool, scope: str = "") -> None:
        in_tables = self.separators
        contents = find_contents(self.lines, language)
        breaks = find_breaks(self.lines) if paged else set(range(len(self.lines)))
        breaks |= {index + 1 for index in in_tables if index + 1 < len(self.lines)}
        self.roots = find_outline(self.lines, breaks, contents, in_tables.keys(), language, scope)
        openings = (opening.line for root in self.roots for opening in root.walk() if not opening.column)
        self.separators = dict.fromkeys((*breaks, *contents, *openings), "\n") | in_tables

    def add_translation(self, lines: Sequence[Line], *, paged: bool) -> None:
        language = detect_language("".join(line.text for line in lines))
        version = _Flow(list(lines))
        label = f"{language.name} version"
        version.outline(language, paged=paged, scope=label)
        offset = len(self.lines)
        for opening in (opening for root in version.roots for opening in root.walk()):
            opening.line += offset
        children = version.roots[1:] if version.roots[0].kind in ("cover", "preamble") else version.roots
        self.roots.append(Opening("translation", offset, label=label, children=children))
        self.lines += lines
        self.separators |= {offset + index: separator for index, separator in version.separators.items()}

    def add_note(self, label: str, lines: Sequence[Line]) -> None:
        self.roots.append(Opening("footnote", len(self.lines), label=label))
        self.separators[len(self.lines)] = "\n"
        self.lines += lines


def assemble(source: Source, file: str, sha256: str) -> Document:
    if not source.translation:
        blocks, translation = split_alternating(source.blocks)
        source = replace(source, blocks=blocks, translation=translation)
    flow = _flatten(source.blocks)
    language = detect_language("".join(line.text for line in flow.lines))
    flow.outline(language, paged=bool(source.pages))
    if source.translation:
        flow.add_translation(source.translation, paged=bool(source.pages))
    for footnote in source.footnotes:
        flow.add_note(f"footnote {footnote.mark}", footnote.lines)
    # A page prints its footer among its other lines, where terms are kept. Word holds it apart.
    for line in {line.text: line for line in source.furniture if not source.pages}.values():
        if states_terms(line.text, language) or language.meaning.modal.search(line.text):
            flow.add_note("header or footer", [line])
    text, page_map = join_lines(flow.lines, flow.separators, language)
    starts = dict(zip(flow.lines, page_map.starts, strict=True))
    clauses, sentences = build_clauses(flow.roots, text, page_map, language)
    return Document(
        file=file,
        sha256=sha256,
        pages=source.pages,
        language=language,
        text=text,
        clauses=tuple(clauses),
        sentences=tuple(sentences),
        tables=tuple(_place_table(grid, text, starts) for grid in flow.grids),
        page_map=replace(page_map, turns=source.turns),
        furniture=tuple(source.furniture),
        unread_pages=tuple(source.unread_pages),
        warnings=(*source.warnings, *notices(source, text, language)),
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
            flow.separators |= dict.fromkeys(range(first, len(flow.lines)))
            flow.separators[first] = "\t" if cell.row == row else "\n"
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
        header_rows=grid.header_rows or (0 if grid.box.page else count_header_rows(grid)),
    )
