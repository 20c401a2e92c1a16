"""Write the portfolio to a file, in the format that the file's extension names."""

import datetime
import pkgutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from clausewise.errors import ClausewiseError
from clausewise.reports.portfolio.labels import PortfolioLabels
from clausewise.reports.portfolio.results import Contract, LeftOut

# Each is imported when it is used.
EXPORTS = {
    ".xlsx": "clausewise.reports.portfolio.workbook:write_workbook",
    ".csv": "clausewise.reports.portfolio.grid:write_csv",
    ".html": "clausewise.reports.portfolio.index:write_index",
}


@dataclass
class Export:
    source: Iterable[Contract]
    fields: Sequence[str]
    checks: Sequence[str]
    undetermined: Sequence[LeftOut]  # whole only once the contracts have passed
    failed: Sequence[LeftOut]
    notices: Sequence[str]
    today: datetime.date
    folder: Path = Path()  # where the file will be, for its links
    written: int = 0
    with_notices: int = 0

    def contracts(self) -> Iterator[Contract]:
        for contract in self.source:
            self.written += 1
            self.with_notices += bool(contract.row.notices)
            yield contract

    def left_out(self, t: PortfolioLabels) -> Iterator[LeftOut]:
        for key, files in (("set_aside", self.failed), ("undetermined", self.undetermined)):
            yield from (LeftOut(one.file, t("pair", name=t(key), value=one.reason)) for one in files)


def check_format(path: Path, formats: Collection[str]) -> None:
    if path.suffix.lower() not in formats:
        raise ClausewiseError(f"cannot write {path.name}: its name must end in {' or '.join(formats)}")
    if path.is_dir():
        raise ClausewiseError(f"cannot write {path}: it is a folder")


def write_export(export: Export, path: Path, lang: str) -> None:
    check_format(path, EXPORTS)
    writer: Callable[[Export, Path, PortfolioLabels], None] = pkgutil.resolve_name(EXPORTS[path.suffix.lower()])
    export.folder = path.absolute().parent
    with replacing(path) as draft:
        writer(export, draft, PortfolioLabels(lang))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the file's place whole or not at all."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
            yield (draft := Path(folder) / "draft")
            draft.replace(path)
    except OSError as error:
        raise ClausewiseError(f"cannot write {path}: {error.strerror}") from None
