"""A PDF file to a `Document`."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from clausewise.document.contract import Document, Table
from clausewise.document.geometry import Line, PageMap, Span
from clausewise.errors import UnreadableFileError
from clausewise.extractors.characters import detect_language
from clausewise.extractors.clauses import build_clauses, split_sentences
from clausewise.extractors.contents import find_contents
from clausewise.extractors.furniture import is_unread, split_furniture
from clausewise.extractors.layout import read_page
from clausewise.extractors.outline import find_openings
from clausewise.extractors.paragraphs import find_breaks, join_lines
from clausewise.extractors.pdf_file import display_name, open_pdf
from clausewise.extractors.tables import Grid, looks_tabular, read_grids
from clausewise.settings import Settings


def extract_pdf(path: Path, password: str | None, settings: Settings) -> Document:
    with open_pdf(path, password, settings) as pdf:
        pages = [read_page(pdf, index) for index in range(pdf.page_count)]
        language = detect_language("".join(line.text for page in pages for line in page.lines))
        bodies, furniture = split_furniture(pages, language)
        unread = [page.number for page, body in zip(pages, bodies, strict=True) if is_unread(page, body)]
        lines = [line for body in bodies for line in body.lines]
        if not lines or len(unread) == len(pages):
            raise UnreadableFileError(
                f"{path.name} has no readable text, so nothing was read; if it is a scan, run OCR on it first"
            )
        contents = find_contents(lines, language)
        contents_pages = {lines[index].box.page for index in contents}
        tabular = [body for body in bodies if body.number not in contents_pages and looks_tabular(body)]
        grids, failed = read_grids(pdf, tabular)
        warnings = [f"The table on page {page} was read as plain text only." for page in failed]
        if pdf.is_repaired:
            warnings.append("The file is damaged and was repaired to be read; check that no text is missing.")

    grid_lines = _lines_by_grid(grids, lines)
    # Camelot's box often takes in the prose above and below a borderless table.
    rows = {index for indexes in grid_lines.values() for index in indexes if len(lines[index].cell_starts) > 2}
    openings = find_openings(lines, breaks := find_breaks(lines), contents, rows, language)
    text, page_map = join_lines(lines, {*breaks, *contents, *rows, *(o.line for o in openings)}, language)
    clauses = build_clauses(openings, text, page_map, language)
    return Document(
        file=display_name(path),
        sha256=content_hash(path),
        pages=len(pages),
        language=language,
        text=text,
        clauses=tuple(clauses),
        sentences=tuple(split_sentences(clauses, text, language)),
        tables=tuple(_table(grid, indexes, page_map) for grid, indexes in grid_lines.items()),
        page_map=page_map,
        furniture=tuple(furniture),
        unread_pages=tuple(unread),
        warnings=tuple(warnings),
    )


def content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _lines_by_grid(grids: Sequence[Grid], lines: Sequence[Line]) -> dict[Grid, list[int]]:
    on_page: defaultdict[int, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        on_page[line.box.page].append(index)
    inside = {grid: [i for i in on_page[grid.box.page] if grid.box.holds_centre_of(lines[i].box)] for grid in grids}
    return {grid: indexes for grid, indexes in inside.items() if indexes}


def _table(grid: Grid, indexes: list[int], page_map: PageMap) -> Table:
    end = page_map.starts[indexes[-1]] + len(page_map.lines[indexes[-1]].text)
    return Table((grid.box.page,), grid.rows, Span(page_map.starts[indexes[0]], end))
