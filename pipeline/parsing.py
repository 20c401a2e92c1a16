"""The first two stages on their own: extract and link."""

from os import PathLike
from pathlib import Path

from clausewise.extractors.formats import extract
from clausewise.graph.links import link
from clausewise.reports.outline import Outline, outline_of
from clausewise.settings import load_settings


def parse(path: str | PathLike[str], *, password: str | None = None) -> Outline:
    """Any PDF's text, clause tree, tables, cross-references and defined terms."""
    return outline_of(link(extract(Path(path), password, load_settings())))
