"""The words by which a query may name a contract: those of its parties, its title and its files."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from clausewise.archive.keyword_index import ContractTerms
from clausewise.document.chinese import queries as chinese
from clausewise.document.chinese.words import HAN
from clausewise.document.english import queries as english
from clausewise.retrieval.keywords import terms

CONTRACT = rf"(?:{english.CONTRACT}|{chinese.CONTRACT})"
TITLE = re.compile(rf"([{HAN}]{{2}}|\b[a-z]{{2,}} )(?={CONTRACT})", re.IGNORECASE)  # its last word but one
_TITLE_CHARACTERS = 200
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])|_")
_ORDINARY_WORD = re.compile(rf"(?<![\w@./-])[a-z]+(?![\w@]|\.\w)|[{HAN}]+")  # lower case, and not in an address


def contract_terms(
    text: str, legal_names: Sequence[str], aliases: Sequence[str], files: Sequence[str]
) -> ContractTerms:
    file_names = [form for name in map(unquote, files) for form in (name, _JOINT.sub(" ", name))]
    given, opening = set(terms(" ".join((*legal_names, *file_names)))), text[:_TITLE_CHARACTERS]
    prose = text
    for name in legal_names:
        prose = prose.replace(name, " ")
    ordinary = terms(" ".join(_ORDINARY_WORD.findall(prose)))
    # A Chinese short name is used throughout, and has no capital to tell it by.
    short = given.intersection(terms(" ".join(alias for alias in aliases if not alias.isascii())))
    proper = {term for term in given.difference(ordinary) | short if len(term) > 1 and not term.isdecimal()}
    leading = proper.intersection(term for name in (*legal_names, *aliases) for term in terms(name)[:1])
    titles = {title_term(found[1]) for name in (opening, *file_names) for found in TITLE.finditer(name)} - {""}
    # Each word of "Solar Tax Partners" is an ordinary one, but two of them together are a name.
    pairs = {pair_term(*words[:2]) for name in legal_names if name.isascii() and len(words := terms(name)) > 1}
    proper |= pairs
    names = given.union(terms(" ".join((*aliases, opening))), titles, pairs)
    return ContractTerms(sorted(leading), sorted(proper), sorted(names), sorted(names.union(terms(text))))


def pair_term(first: str, second: str) -> str:
    return f"pair{first}{second}"


def title_term(word: str) -> str:
    """Unstemmed, so that "terminate agreement" does not name a Termination Agreement."""
    return f"title{word.strip().lower()}" if terms(word) else ""
