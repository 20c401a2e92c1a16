"""Open a contract for questions: from the store if it has been read before."""

from dataclasses import replace
from pathlib import Path

from clausewise.archive.parsed import keep_parsed, load_parsed, pack
from clausewise.archive.store import Store
from clausewise.document.contract import Document
from clausewise.extractors.files import check_file, content_hash, display_name
from clausewise.extractors.formats import extract
from clausewise.pipeline.versions import stage_version
from clausewise.retrieval.chunks import make_chunks
from clausewise.settings import load_settings


def open_document(path: Path, password: str | None, store: Store) -> Document:
    """A file that needs a password is never stored, since the store has none."""
    settings, version = load_settings(), stage_version("parse")
    check_file(path, settings)
    if password is None and (stored := load_parsed(store, content_hash(path), version)):
        return replace(stored, file=display_name(path))
    document = extract(path, password, settings)
    if password is None:
        store.add_document(document, path, make_chunks(document))
        keep_parsed(store, document.sha256, version, pack(document))
    return document
