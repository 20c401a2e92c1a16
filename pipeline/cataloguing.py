"""Derive each archived contract's search terms, parties, kinds and date from its stored text and review."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath
from typing import Any

from clausewise.archive.keyword_index import Entry, KeywordIndex, PassageTerms
from clausewise.archive.store import Chunk, Store
from clausewise.document.chinese import CHINESE
from clausewise.document.contract import Document
from clausewise.document.english import ENGLISH
from clausewise.document.geometry import PageMap
from clausewise.retrieval.contract_names import contract_terms
from clausewise.retrieval.keywords import terms
from clausewise.retrieval.labels import label_term
from clausewise.rules.deal import find_kinds

_FORM = 2  # raise it when terms, names or kinds are derived differently: every entry is then made again
_LANGUAGES = {language.code: language for language in (ENGLISH, CHINESE)}
_OPENING_CHARACTERS = 1500
_ANNOUNCE_EVERY = 50


def update_catalogue(store: Store, announce: Callable[[str], None]) -> dict[str, list[str]]:
    """Bring the keyword index into step with the archive. Returns each archived document's files."""
    index = KeywordIndex(store)
    bases = index.bases()  # read first, so that a document archived meanwhile is not dropped
    files = _files(store)
    for sha256 in bases.keys() - files.keys():
        index.drop(sha256)
    stale = [sha256 for sha256, paths in files.items() if bases.get(sha256) != _basis(paths)]
    for done, sha256 in enumerate(stale, start=1):
        if done % _ANNOUNCE_EVERY == 0:
            announce(f"Indexing keywords: {done:,} of {len(stale):,}")
        _catalogue(store, sha256, files[sha256])
    return files


def is_catalogue_behind(store: Store) -> bool:
    return KeywordIndex(store).bases() != {sha256: _basis(paths) for sha256, paths in _files(store).items()}


def folded(name: str) -> str:
    """Case, width, punctuation and spacing do not tell one party from another."""
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold()))


def _files(store: Store) -> dict[str, list[str]]:
    files: defaultdict[str, list[str]] = defaultdict(list)
    for path, sha256 in store.rows("SELECT path, document FROM archived ORDER BY path"):
        files[sha256].append(path)
    return dict(files)


def _basis(paths: Sequence[str]) -> str:
    return "\n".join((str(_FORM), *paths))


def _catalogue(store: Store, sha256: str, paths: Sequence[str]) -> None:
    query = "SELECT text, language, report FROM archived JOIN documents ON sha256 = document WHERE document = ? LIMIT 1"
    for text, language, report in store.rows(query, sha256):
        review, chunks = json.loads(report), store.chunks(sha256)
        parties = review["fields"].get("parties", {})
        legal_names = [party["name"] for party in parties.get("value") or () if party["name"]]
        aliases = [alias for party in parties.get("value") or () for alias in party["aliases"]]
        # Where the parties were not all read, a name near the top is taken for one.
        opening = [] if parties.get("status") == "found" else [text[:_OPENING_CHARACTERS]]
        names = "\n".join(map(folded, (*legal_names, *aliases, *opening)))
        cited = list(_cited(review))
        passages = [
            PassageTerms(terms(chunk.headings), terms(chunk.citation.quote), _labels(chunk, cited)) for chunk in chunks
        ]
        KeywordIndex(store).put(
            Entry(sha256, names, _kinds(text, language), _date(review)),
            _basis(paths),
            contract_terms(text, legal_names, aliases, [PurePath(path).stem for path in paths]),
            passages,
        )


def _kinds(text: str, language: str) -> tuple[str, ...]:
    """A kind is told from the text alone, so a contract stored without its parse has one too."""
    bare = Document("", "", 0, _LANGUAGES[language], text, (), (), (), PageMap((), ()), (), (), ())
    return tuple(kind.name for kind in find_kinds(bare))


def _date(review: dict[str, Any]) -> str | None:
    fields = (review["fields"].get(name, {}) for name in ("effective_date", "agreement_date"))
    values = (str(field["value"]) for field in fields if field.get("status") == "found")
    return next((value for value in values if re.fullmatch(r"\d{4}-\d\d-\d\d", value)), None)


def _cited(review: dict[str, Any]) -> Iterator[tuple[str, int, int]]:
    """Each key clause and field, with the span that it is about."""
    evidence = [(clause["category"], clause["citations"]) for clause in review["key_clauses"]]
    evidence += [(name, field["citations"]) for name, field in review["fields"].items() if field["status"] != "absent"]
    for name, citations in evidence:
        for citation in citations[:1]:
            yield label_term(name), citation["start"], citation["end"]


def _labels(chunk: Chunk, cited: Sequence[tuple[str, int, int]]) -> list[str]:
    return sorted({label for label, start, end in cited if start < chunk.citation.end and chunk.citation.start < end})
