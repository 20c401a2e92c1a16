"""One page for the whole archive: contracts by checks, with their deadlines."""

import datetime
import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path, PurePath
from typing import cast
from urllib.parse import quote

from clausewise.reports.html.page import page_environment, render_page
from clausewise.reports.portfolio.files import Export
from clausewise.reports.portfolio.labels import PortfolioLabels
from clausewise.reports.portfolio.results import Contract, Risk
from clausewise.rules.playbook import SEVERITIES

_QUOTE_CHARACTERS = 320
_SIGNS = {"found": "·", "absent": "–"}
_HERE = "../portfolio"  # as seen from the package that holds the shared page


@dataclass(frozen=True)
class Mark:
    """What a contract shows under one check."""

    sign: str
    tone: str
    weight: int  # the graver, the higher
    meaning: str


def write_index(export: Export, path: Path, t: PortfolioLabels) -> None:
    """Each contract is rendered as it passes, so that only the page itself is held."""
    environment, package = page_environment(), files(__package__)

    def link(report: str) -> str:
        return "./" + quote(os.fsencode(Path(os.path.relpath(report, export.folder)).as_posix()))

    shared = {
        "t": t,
        "export": export,
        "name_of": lambda file: PurePath(file).name,
        "days_to": lambda date: (datetime.date.fromisoformat(date) - export.today).days,
        "excerpt": lambda text: text if len(text) <= _QUOTE_CHARACTERS else text[:_QUOTE_CHARACTERS] + "…",
        "severities": SEVERITIES,
    }
    parts = environment.from_string(package.joinpath("index_parts.html").read_text("utf-8"), shared).module
    deadlines: list[tuple[str, str]] = []
    rows, undated, with_high = [], [], 0
    for number, contract in enumerate(export.contracts()):
        marks = [_mark(contract, check, t) for check in export.checks]
        report = link(contract.report) if contract.report else None
        rows.append(parts.contract_row(number, contract, marks, _weight(contract.row.findings), report))  # type: ignore[attr-defined]
        deadlines += ((one.date, parts.deadline_row(number, one)) for one in contract.deadlines)  # type: ignore[attr-defined]
        undated += [(contract.row.file, t.remarks(contract.undated))] if contract.undated else []
        with_high += any(risk.severity == "high" for risk in contract.row.findings)
    template = environment.from_string(package.joinpath("index.html").read_text("utf-8"), shared)
    page = render_page(
        cast(str, template),  # the loader hands back a template that is given in place of a name
        t,
        styles=(f"{_HERE}/index.css",),
        scripts=(f"{_HERE}/index.js",),
        rows=rows,
        deadlines=[row for _, row in sorted(deadlines, key=lambda pair: pair[0])],
        undated=undated,
        with_high=with_high,
        pairs=lambda left_out: [(one.file, one.reason) for one in left_out],
    )
    path.write_bytes(page)


def _mark(contract: Contract, check: str, t: PortfolioLabels) -> Mark:
    if risks := tuple(risk for risk in contract.row.findings if risk.check == check):
        return Mark(str(len(risks)), risks[0].severity, _weight(risks), t.name("severity", risks[0].severity))
    if not (status := contract.checks.get(check)):
        return Mark("", "", 0, t("not_run"))
    meaning = t("clause_found") if status == "found" else t.name("status", status)
    return Mark(_SIGNS.get(status, "?"), "", int(status not in _SIGNS), meaning)


def _weight(risks: tuple[Risk, ...]) -> int:
    return sum(1000 ** (len(SEVERITIES) - SEVERITIES.index(risk.severity)) for risk in risks)
