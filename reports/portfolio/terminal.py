"""The list of contracts and of deadlines, for a terminal."""

import datetime
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from clausewise.reports.portfolio.grid import MISSING, place_in
from clausewise.reports.portfolio.labels import PortfolioLabels
from clausewise.reports.portfolio.results import Deadlines, LeftOut, Listing, Row
from clausewise.reports.text import plain
from clausewise.rules.amendments.terms import Term
from clausewise.rules.field import NamedParty
from clausewise.rules.playbook import SEVERITIES

_T = PortfolioLabels("en")
_COLOURS = {"high": "red", "medium": "yellow", "low": ""}
_NO_VALUE = {"uncertain": "?", "illegible": "? (unread)", "not_checked": "not checked", "elsewhere": "elsewhere"}
_COLUMN_CHARACTERS = 13
Shorten = Callable[[str], str]


def print_listing(console: Console, listing: Listing) -> None:
    rows = listing.contracts
    short = _shortener(one.file for group in (rows, listing.undetermined, listing.failed) for one in group)
    names = list(dict.fromkeys(name for row in rows for name in row.fields))
    if rows and console.width >= _COLUMN_CHARACTERS * (len(names) + 3):
        headings = ("Contract", *(_T.name("field", name) for name in names), "Findings")
        table = Table(*(Column(plain(h), overflow="fold", min_width=10) for h in headings), box=box.SIMPLE_HEAD)
        table.pad_edge = table.show_edge = False
        for row in rows:
            table.add_row(_title(row, short), *(_cell(row.fields.get(name, MISSING)) for name in names), _counts(row))
        console.print(table)
    else:
        for row in rows:
            console.print(_title(row, short), soft_wrap=True)
            lines = [plain(f"{_T.name('field', name)}: ") + _cell(term) for name, term in row.fields.items()]
            _indented(console, Text("\n").join((*lines, plain("Findings: ") + _counts(row))))
    legend = " A ? marks what is uncertain; --json and `clausewise export` give the reasons and the quotes."
    console.print(plain(f"\n{_T('contract_count', n=len(rows))}.{legend * bool(rows)}", "dim"))
    noticed = [LeftOut(row.file, " ".join(row.notices)) for row in rows if row.notices]
    _print_group(console, "Take care with", noticed, short)
    _print_group(console, "Not listed, because a condition could not be told", listing.undetermined, short)
    _print_group(console, "Not reviewed", listing.failed, short)
    for notice in listing.notices:
        console.print(plain(notice, "yellow"), soft_wrap=True)


def print_deadlines(console: Console, found: Deadlines) -> None:
    left = (*found.undated, *found.ended, *found.failed)
    short = _shortener((*(one.file for one in found.deadlines), *(one.file for one in left)))
    for deadline in found.deadlines:
        days = (datetime.date.fromisoformat(deadline.date) - datetime.date.fromisoformat(found.on)).days
        when = plain(f"{deadline.date}{'?' * (deadline.status != 'found')}".ljust(13), "bold")
        what = f"{_T.name('deadline', deadline.kind)}, {_T('in_days', n=days) if days else _T('today')}: "
        console.print(when + plain(what) + plain(short(deadline.file), "bold"), soft_wrap=True)
        places = "; ".join(dict.fromkeys(place_in(citation, deadline.file) for citation in deadline.citations))
        _indented(console, plain(places, "cyan") + plain(f"  {deadline.note}" if deadline.note else "", "dim"), 13)
    console.print(plain(f"\n{_T('assumption')}" if found.deadlines else "No deadline was found in this period.", "dim"))
    _print_group(console, _T("undated"), found.undated, short)
    _print_group(console, _T("ended"), found.ended, short)
    _print_group(console, "Not reviewed", found.failed, short)
    if found.notices:
        console.print(plain("Take care", "bold yellow"))
    for notice in found.notices:
        _indented(console, plain(short(notice)))


def _print_group(console: Console, heading: str, files: Sequence[LeftOut], short: Shorten) -> None:
    if files:
        console.print()
        console.print(plain(f"{heading} ({len(files):,})", "bold yellow"))
    for one in files:
        console.print(plain(f"  {short(one.file)}: ", "bold") + plain(one.reason), soft_wrap=True)


def _title(row: Row, short: Shorten) -> Text:
    extras = [_T("amendment_count", n=len(row.amendments))] if row.amendments else []
    extras += [f"{len(row.copies) + 1} copies"] if row.copies else []
    title = plain(short(row.file), "bold") + plain(f" ({', '.join(extras)})" if extras else "", "not bold dim")
    return title + plain(" !" if row.notices else "", "yellow")


def _cell(term: Term) -> Text:
    parties = [party for party in term.value or () if isinstance(party, NamedParty)]
    words = "; ".join(party.name or "/".join(party.aliases[:1]) for party in parties) or _T.words(term)
    if not words:
        cell = plain(_NO_VALUE.get(term.status) or _T.status(term), "dim" if term.status == "absent" else "yellow")
    else:
        cell = plain(words) if term.status == "found" else plain(f"{words}?", "yellow")
    origin = term.decision.verdict if term.decision else term.amended_by and PurePath(term.amended_by).name
    return cell + plain(f" ({origin})" if origin else "", "cyan")


def _counts(row: Row) -> Text:
    counts = Counter(risk.severity for risk in row.findings)
    parts = [plain(f"{counts[level]} {level}", _COLOURS[level]) for level in SEVERITIES if counts[level]]
    return Text(", ").join(parts) or plain("none")


def _indented(console: Console, text: Text, by: int = 2) -> None:
    for line in text.wrap(console, max(console.width - by, 20)):
        line.rstrip()
        console.print(Text(" " * by) + line, soft_wrap=True)


def _shortener(paths: Iterable[str]) -> Shorten:
    """Leaves out the folder that all the files share."""
    shared = os.path.commonprefix(list(paths)).rpartition(os.sep)[0] + os.sep  # noqa: RUF071
    return lambda path: path.removeprefix(shared)
