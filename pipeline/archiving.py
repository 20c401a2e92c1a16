"""A folder's contracts, one at a time: what a batch does for each file."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path

from clausewise.archive.store import Store
from clausewise.errors import ClausewiseError, UnknownPartyError
from clausewise.extractors.files import check_file, content_hash, display_name
from clausewise.pipeline.models import ModelSupply
from clausewise.pipeline.reviewing import Analysis, Options, Profile, draft, refine
from clausewise.reports.files import WRITERS, write_review
from clausewise.reports.json_form import review_from_json, to_json
from clausewise.reports.review import Review
from clausewise.retrieval.chunks import make_chunks
from clausewise.rules.parties import match_party
from clausewise.rules.playbooks.overlay import Overlay
from clausewise.settings import load_settings

# These are almost surely contracts, so one that cannot be read is a failure. Other files get a notice.
_CONTRACT_SUFFIXES = {".pdf", ".doc", ".docx", ".docm", ".odt", ".rtf", ".wps", ".tif", ".tiff"}
_TRIED_SUFFIXES = {".txt", ".md", ".png", ".jpg", ".jpeg", ".bmp", ".webp"}  # as often a note or a logo
_OTHER_FILES_NAMED = 5


def is_surely_meant(path: Path) -> bool:
    return path.suffix.lower() in _CONTRACT_SUFFIXES


def _may_be_contract(path: Path) -> bool:
    our_report = path.suffix in WRITERS and Path(path.stem).suffix.lower() in _CONTRACT_SUFFIXES | _TRIED_SUFFIXES
    return is_surely_meant(path) or (path.suffix.lower() in _TRIED_SUFFIXES and not our_report)


@dataclass(frozen=True)
class Batch:
    folder: Path
    reports: Path
    party: str | None
    profile: Profile
    supply: ModelSupply
    store: Store
    playbook: Overlay = field(default_factory=Overlay)

    def files(self) -> tuple[list[Path], list[str]]:
        """The contracts in the folder, and a notice of any files passed over."""
        found = sorted(self._walk(self.folder))
        others = [display_name(path, self.folder) for path in found if not _may_be_contract(path)]
        named = ", ".join(others[:_OTHER_FILES_NAMED]) + (", ..." if len(others) > _OTHER_FILES_NAMED else "")
        notices = [f"Not reviewed, being of a kind that is not read ({len(others)}): {named}"] if others else []
        return [path for path in found if _may_be_contract(path)], notices

    def stored_review(self, path: Path) -> Review | None:
        """The review of this content with these options, if there has been one."""
        check_file(path, load_settings())
        sha256 = content_hash(path)
        stored = self.store.review(sha256, self._options_key())
        if not stored:
            return None
        review = review_from_json(stored)
        if review.run.model != self.supply.choice:  # a better model may have become available since
            model = self.supply.best(review.language)
            if review.run.model != (model.name if model else None):
                return None
        self.store.record_path(sha256, path)
        return replace(review, file=display_name(path))

    def judge(self, analysis: Analysis) -> Review:
        us, notices = None, []
        if self.party is not None:
            try:
                us = match_party(self.party, analysis.survey.parties, "this contract")
            except UnknownPartyError as error:
                notices.append(f"Reviewed for no side: {error}.")
        options = Options(us, self.profile, playbook=self.playbook)
        review = refine(analysis, options, draft(analysis, options), self.supply)
        return replace(review, notices=(*notices, *review.notices))

    def keep(self, path: Path, analysis: Analysis, review: Review) -> None:
        document = analysis.survey.document
        self.store.add_document(document, path, make_chunks(document))
        self.store.add_review(document.sha256, self._options_key(), to_json(review))

    def write(self, path: Path, review: Review) -> None:
        for report in self._report_paths(path):
            write_review(review, report)

    def withdraw(self, path: Path) -> None:
        """A file that now fails must not keep the report of its earlier version."""
        for report in self._report_paths(path):
            if report.is_file():
                report.unlink()

    def _report_paths(self, path: Path) -> list[Path]:
        return [self.reports / f"{path.relative_to(self.folder)}{suffix}" for suffix in WRITERS]

    def _options_key(self) -> str:
        playbook = [self.playbook.name, self.playbook.sha256] if self.playbook.sha256 else []
        return json.dumps([version("clausewise"), self.party, self.supply.choice, self.profile, *playbook])

    def _walk(self, folder: Path) -> Iterator[Path]:
        try:
            entries = [entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$"))]
        except OSError as error:
            raise ClausewiseError(f"{folder} cannot be listed: {error.strerror}") from None
        for entry in entries:
            if entry.is_dir():
                if not entry.is_symlink() and entry.resolve() != self.reports.resolve():
                    yield from self._walk(entry)
            else:
                yield entry
