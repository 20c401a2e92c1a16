"""The portfolio as a workbook, written a row at a time."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path, PurePath
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter

from clausewise.reports.portfolio.files import Export
from clausewise.reports.portfolio.grid import (
    MISSING,
    PARTS,
    Cell,
    amendment_names,
    as_text,
    cited,
    grid_header,
    grid_row,
)
from clausewise.reports.portfolio.labels import PortfolioLabels
from clausewise.reports.portfolio.measures import measure_of
from clausewise.reports.portfolio.results import Contract, Row
from clausewise.rules.amendments.terms import Term
from clausewise.rules.playbook import SEVERITIES

_TINTS = {"plain": None, "head": "DDE3EC", "high": "FCEBE9", "medium": "FDF2D9", "low": "EAEEF3"}
_TONES = {"found": "plain", "absent": "low"}  # any other status is a doubt
_SOURCE = ("part_document", "part_clause", "part_page", "part_quote", "part_note")
_SOURCE_WIDTHS = (28, 12, 7, 60, 50)
_WIDE_FIELDS = ("parties", "fees", "termination", "liability_cap", "forum", "penalty_base")
_ROW_POINTS = 44  # three lines; a whole quote would make a row as high as the screen
_FIRST_EXCEL_DAY = datetime.date(1900, 3, 1)


class _Sheet:
    def __init__(self, book: Workbook, title: str, header: Sequence[str], widths: Sequence[int], t: PortfolioLabels):
        self._sheet: Any = book.create_sheet(title)
        self._t, self._columns, self._rows = t, len(header), 0
        for number, width in enumerate(widths, start=1):
            self._sheet.column_dimensions[get_column_letter(number)].width = width
        self._sheet.freeze_panes = "B2"
        self._sheet.page_setup.orientation = "landscape"
        self.add([name[:1].upper() + name[1:] for name in header], dict.fromkeys(range(len(header)), "head"))

    def add(
        self, values: Sequence[Cell], tones: dict[int, str] | None = None, formats: dict[int, str] | None = None
    ) -> None:
        self._rows += 1
        self._sheet.row_dimensions[self._rows].height = _ROW_POINTS
        tones, formats = tones or {}, formats or {}
        self._sheet.append([self._cell(value, tones.get(at), formats.get(at)) for at, value in enumerate(values)])
        del self._sheet.row_dimensions[self._rows]
        self._sheet.auto_filter.ref = f"A1:{get_column_letter(self._columns)}{self._rows}"

    def _cell(self, value: Cell, tone: str | None, number_format: str | None) -> object:
        if value in (None, "") and not tone:
            return None
        if isinstance(value, datetime.date) and value < _FIRST_EXCEL_DAY:
            value = value.isoformat()
        cell = WriteOnlyCell(self._sheet)
        cell.value = as_text(value, self._t) if isinstance(value, str) else value
        cell.style = tone or "plain"
        if isinstance(value, str):
            cell.data_type = "s"  # never a formula or an error, whatever it begins with
        elif number_format or isinstance(value, datetime.date):
            cell.number_format = number_format or "yyyy-mm-dd"
        return cell


def write_workbook(export: Export, path: Path, t: PortfolioLabels) -> None:
    book, fields = _styled_book(), export.fields
    widths = [40 if name in _WIDE_FIELDS else 19 for name in fields]
    source, contract = [t(part) for part in _SOURCE], t("contract")
    counts = [t.name("severity", severity) for severity in SEVERITIES]
    header = [contract, *counts, *(t.name("field", name) for name in fields), t("amendments"), t("notices")]
    overview = _Sheet(book, t("overview"), header, [36, 8, 10, 8, *widths, 36, 60], t)
    cited_widths = [width for first in widths for width in (first, 11, 16, *_SOURCE_WIDTHS)]
    grid = _Sheet(book, t("cited_terms"), grid_header(fields, t), [44, 24, 24, *cited_widths], t)
    header = [contract, t("severity"), t("check"), t("finding"), *source]
    findings = _Sheet(book, t("findings"), header, [36, 11, 22, 44, *_SOURCE_WIDTHS], t)
    header = [contract, t("date"), t("event"), t("part_status"), *source]
    deadlines = _Sheet(book, t("deadlines"), header, [36, 12, 24, 15, *_SOURCE_WIDTHS], t)
    notices = _Sheet(book, t("notices"), [contract, t("notices")], [60, 110], t)
    for notice in (t("as_of", date=export.today), t("disclaimer"), t("assumption"), *export.notices):
        notices.add([None, notice])
    for one in export.contracts():
        row = one.row
        _add_overview(overview, row, fields, t)
        tones = {3 + at * (len(PARTS) + 1): _tone(row.fields.get(name, MISSING)) for at, name in enumerate(fields)}
        grid.add(grid_row(row, fields, t), tones)
        for risk in row.findings:
            words = [t.name("severity", risk.severity), t.name("check", risk.check), t.title(risk)]
            remarks = t.remarks(*risk.doubts, decision=risk.decision)
            findings.add([PurePath(row.file).name, *words, *cited(risk.citations), remarks], {1: risk.severity})
        _add_deadlines(deadlines, one, t)
        for notice in row.notices:
            notices.add([row.file, notice])
    for left in export.left_out(t):
        overview.add([PurePath(left.file).name, None, None, None, left.reason], {0: "high", 4: "high"})
        grid.add([left.file, left.reason], {0: "high"})
        notices.add([left.file, left.reason])
    book.save(path)


def _add_overview(sheet: _Sheet, row: Row, fields: Sequence[str], t: PortfolioLabels) -> None:
    """Dates and sums are typed. A doubt shows in the cell itself, and not by its colour alone."""
    cells: list[Cell] = [PurePath(row.file).name]
    cells += (sum(risk.severity == severity for risk in row.findings) for severity in SEVERITIES)
    tones, formats = {0: "medium"} if row.notices else {}, {}
    for term in (row.fields.get(name, MISSING) for name in fields):
        at, measure, words = len(cells), measure_of(term), t.words(term)
        doubt = t("bracketed", words=t.status(term)) if term.status != "found" else ""
        tones[at] = _tone(term)
        if measure and (measure.scale == "date" or measure.scale.isupper()):
            pence = isinstance(measure.figure, Decimal) and measure.figure % 1
            figure = "yyyy-mm-dd" if measure.scale == "date" else f'#,##0{".00" if pence else ""} "{measure.unit}"'
            formats[at] = figure + ('" (?)"' if doubt else "")
            cells.append(measure.figure)
        else:
            cells.append(words + doubt if words else t.status(term))
    sheet.add([*cells, amendment_names(row, t), " ".join(row.notices)], tones, formats)


def _add_deadlines(sheet: _Sheet, contract: Contract, t: PortfolioLabels) -> None:
    name = PurePath(contract.row.file).name
    for deadline in contract.deadlines:
        status = t.status(Term(deadline.status, deadline.date))
        when = [datetime.date.fromisoformat(deadline.date), t.name("deadline", deadline.kind), status]
        sheet.add([name, *when, *cited(deadline.citations), t.remarks(deadline.note)])  # type: ignore[list-item]
    for key, reason in (("undated", contract.undated), ("ended", contract.ended)):
        if reason:
            citations = contract.row.fields["next_notice" if contract.deadlines else "next_expiry"].citations
            sheet.add(
                [name, None, t(key), None, *cited(citations), t.remarks(reason)],
                {2: "low" if key == "ended" else "medium"},
            )


def _tone(term: Term) -> str:
    return _TONES.get(term.status, "medium")


def _styled_book() -> Workbook:
    book = Workbook(write_only=True)
    book.properties.creator = "Clausewise"
    for name, tint in _TINTS.items():
        font, alignment = Font(name="Calibri", size=10, bold=name == "head"), Alignment("left", "top", wrap_text=True)
        book.add_named_style(
            NamedStyle(name, font, PatternFill("solid", tint) if tint else PatternFill(), alignment=alignment)
        )
    return book
