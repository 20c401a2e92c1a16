"""The cited grid of contracts by fields, as rows of cells, and as CSV."""

import csv
import datetime
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path, PurePath

from clausewise.reports.portfolio.files import Export
from clausewise.reports.portfolio.labels import PortfolioLabels
from clausewise.reports.portfolio.measures import measure_of
from clausewise.reports.portfolio.results import Row
from clausewise.rules.amendments.terms import Source, Term

Cell = str | int | Decimal | datetime.date | None

PARTS = ("unit", "part_status", "part_document", "part_clause", "part_page", "part_quote", "part_note")
MISSING = Term("not_checked")
_LONGEST_CELL = 32_000  # in UTF-16 units; Excel holds 32,767
_FORMULA_SIGNS = tuple("=+-@")


def grid_header(fields: Sequence[str], t: PortfolioLabels) -> list[str]:
    header = [t("contract"), t("notices"), t("amendments")]
    for field in (t.name("field", name) for name in fields):
        header += (field, *(t("column", field=field, part=t(part)) for part in PARTS))
    return header


def grid_row(row: Row, fields: Sequence[str], t: PortfolioLabels) -> list[Cell]:
    cells: list[Cell] = [row.file, " ".join(row.notices), amendment_names(row, t)]
    for term in (row.fields.get(name, MISSING) for name in fields):
        measure = measure_of(term)
        cells += (measure.figure, t.name("unit", measure.unit)) if measure else (t.words(term), None)
        cells += (t.status(term), *cited(term.citations), t.remarks(term.note, decision=term.decision))
    return cells


def cited(citations: Sequence[Source]) -> list[Cell]:
    """The document, clause and page of the first, and the quotes of all, each later one after its own place."""
    if not citations:
        return [None] * 4
    first = citations[0]
    others = (f"[{place_in(other, first.file)}] {other.quote}" for other in citations[1:])
    return [PurePath(first.file).name, first.clause, first.page, "\n".join((first.quote, *others))]


def place_in(citation: Source, known_file: str | None = None) -> str:
    file = None if citation.file == known_file else PurePath(citation.file).name
    return ", ".join(filter(None, (file, citation.clause, f"p. {citation.page}" if citation.page else None)))


def amendment_names(row: Row, t: PortfolioLabels) -> str:
    return t("semicolon").join(PurePath(amendment.file).name for amendment in row.amendments)


def as_text(text: str, t: PortfolioLabels) -> str:
    """Without what XML cannot hold or a reader cannot see, and no longer than a cell."""
    lines = (line if line.isprintable() else "".join(map(_visible, line)) for line in text.split("\n"))
    units = "\n".join(lines).encode("utf-16-le")
    if len(units) <= 2 * _LONGEST_CELL:
        return units.decode("utf-16-le")
    return units[: 2 * _LONGEST_CELL].decode("utf-16-le", errors="ignore") + t("cut")


def write_csv(export: Export, path: Path, t: PortfolioLabels) -> None:
    """Excel takes a file for UTF-8 only if it begins with a byte order mark."""
    header = grid_header(export.fields, t)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)  # or a semicolon would split a cell in many locales

        def write(cells: Sequence[Cell]) -> None:
            writer.writerow([*(_inert(cell, t) for cell in cells), *[""] * (len(header) - len(cells))])

        write(header)
        for contract in export.contracts():
            write(grid_row(contract.row, export.fields, t))
        for one in export.left_out(t):
            write([one.file, one.reason])
        for notice in export.notices:
            write([None, notice])


def _inert(cell: Cell, t: PortfolioLabels) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = as_text(cell, t)
    return f"'{text}" if unicodedata.normalize("NFKC", text.lstrip()[:1]).startswith(_FORMULA_SIGNS) else text


def _visible(character: str) -> str:
    return " " if unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in "\ufffe\uffff" else character
