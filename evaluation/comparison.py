"""Whether `compare` finds planted changes and nothing else, and whether a Word file equals its own PDF."""

import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from clausewise.document.contract import Document
from clausewise.errors import ClausewiseError
from clausewise.evaluation.cuad import HELD_OUT_FOLDS, fold_of
from clausewise.evaluation.redrafts import Plant, redraft_text, redraft_word
from clausewise.graph.changes.words import keys_of
from clausewise.graph.links import link
from clausewise.pipeline.comparing import compare_wording
from clausewise.pipeline.parsing import read
from clausewise.reports.comparison import Change

_CUAD_SAMPLE = 30


@dataclass
class Tally:
    contracts: int = 0
    clauses: int = 0
    planted: Counter[str] = field(default_factory=Counter)
    missed: list[str] = field(default_factory=list)
    false: list[str] = field(default_factory=list)  # changes of wording with no plant; between twins, some are real
    other_references: int = 0  # unplanted, but often real: nothing updated them, or a range now takes in other clauses
    seconds: float = 0.0

    def add(self, old: Document, new: Document, plants: Sequence[Plant]) -> list[Change]:
        graphs, started = (link(old), link(new)), time.process_time()
        changes = compare_wording(*graphs)[0].changes
        self.seconds += time.process_time() - started
        self.contracts += 1
        self.clauses += len(old.clauses)
        self.planted.update(plant.kind for plant in plants)
        self.missed += [f"{old.file}: {p.kind}" for p in plants if not any(shows(change, p) for change in changes)]
        unplanted = [change for change in changes if not any(shows(change, plant) for plant in plants)]
        self.other_references += sum(change.kind == "reference" for change in unplanted)
        self.false += [f"{old.file}: {change.clause}" for change in unplanted if change.kind != "reference"]
        return unplanted

    def summary(self) -> dict[str, object]:
        found = self.planted.total() - len(self.missed)
        return vars(self) | {"planted": dict(self.planted), "found": found, "seconds": round(self.seconds, 1)}


def evaluate_comparison(data: Path, announce: Callable[[str], None]) -> dict[str, object]:
    words = sorted(data.rglob("*.docx"))
    pdfs = sorted(path for path in (data / "cuad").rglob("*") if path.suffix.lower() == ".pdf")
    held_out = [path for path in pdfs if fold_of(path) in HELD_OUT_FOLDS]
    if not (words or held_out):
        raise ClausewiseError(f"{data} has no Word files and no cuad folder; give the folder that holds the data sets")
    tallies = {name: Tally() for name in ("pdf_retyped", "word_edited", "word_against_own_pdf", "publishers_twins")}
    with TemporaryDirectory() as name:
        folder = Path(name)
        second = folder / "second.docx"
        for path in Random(0).sample(held_out, min(_CUAD_SAMPLE, len(held_out))):
            announce(path.name)
            old = read(path, None)
            plants = redraft_text(old, second, Random(path.name))
            tallies["pdf_retyped"].add(old, read(second, None), plants)
        printed = _print_to_pdf(words, folder)
        for path in words:
            announce(path.name)
            old = read(path, None)
            plants = redraft_word(path, old, second, Random(path.name))
            tallies["word_edited"].add(old, read(second, None), plants)
            twins = {"word_against_own_pdf": printed.get(path), "publishers_twins": path.with_suffix(".pdf")}
            for kind, twin in twins.items():
                if twin and twin.is_file():
                    tallies[kind].add(old, read(twin, None), [])
    return {name: tally.summary() for name, tally in tallies.items() if tally.contracts}


def shows(change: Change, plant: Plant) -> bool:
    """It is not enough that the clause is listed: an edit must stand at the plant."""
    if plant.kind == "stale_reference":
        return bool(change.notes) and _bare(plant.before + plant.old) in _bare(change.new)
    if plant.kind == "added":
        added = "".join(edit.new for edit in change.edits) if change.old else change.new
        return _mostly_in(plant.new, added)
    if plant.kind == "removed":
        removed = "".join(edit.old for edit in change.edits) if change.new else change.old
        return _mostly_in(plant.old, removed)
    before = _bare(plant.before)
    start = _bare(change.new).find(before + _bare(plant.new + plant.after))
    if start < 0:
        return False
    first, last = start + len(before), start + len(before + _bare(plant.new))
    places = ((len(_bare((change.new or "")[: edit.at])), len(_bare(edit.new))) for edit in change.edits)
    return any(at <= last and first <= at + size for at, size in places)


def _bare(text: str | None) -> str:
    return "".join(keys_of(text or ""))


def _mostly_in(planted: str, shown: str | None) -> bool:
    """Where a sentence begins or ends as its neighbour does, those words may be taken from either."""
    words = Counter(keys_of(planted))
    return (words & Counter(keys_of(shown or ""))).total() >= 0.8 * words.total()


def _print_to_pdf(words: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """With LibreOffice, if it is installed. It would print tracked changes as marked, so those files are left out."""
    office = shutil.which("soffice")
    clean = [path for path in words if office and not any("tracked" in w for w in read(path, None).warnings)]
    if office and clean:
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [office, profile, "--headless", "--convert-to", "pdf", "--outdir", str(folder), *map(str, clean)]
        subprocess.run(command, check=True, capture_output=True)
    return {path: folder / f"{path.stem}.pdf" for path in clean}
