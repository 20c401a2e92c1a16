"""Whether a query names a contract, and what it asks besides.

A word is a name if contracts mostly have it as one: "Acme" is, and "insurance" is not, though a party may be called
General Insurance. Taking a word for a name hides every other contract, so an uncertain one is left a keyword.
"""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from clausewise.archive.keyword_index import KeywordIndex
from clausewise.document.chinese import queries as chinese
from clausewise.document.chinese.words import HAN
from clausewise.document.english import queries as english
from clausewise.retrieval.contract_names import CONTRACT, TITLE, pair_term, title_term
from clausewise.retrieval.keywords import terms

_WORD = re.compile(rf"(?=([{HAN}]{{2}}))|([^\W_{HAN}]+)")  # Chinese pairs overlap
_MENTION = re.compile(rf"(?:\s*(?:{CONTRACT}|{english.BESIDE_A_NAME}|{chinese.BESIDE_A_NAME}))*", re.IGNORECASE)
_OPENING_PHRASE = re.compile(r"(.+?)(?:[;:]\s|[；：])(.+)", re.DOTALL)
_MANY = 20  # contracts: enough that a word found in few of them is rare
_RARE = 2
_NAMING_SHARE = 0.5
_CAPITALISED_NAMING_SHARE = 0.1
_RIVAL_SHARE = 0.4


@dataclass(frozen=True)
class Reading:
    named: tuple[str, ...]  # documents, the best named first
    question: str  # without their names, which would draw the search to the preamble and the signatures


@dataclass(frozen=True)
class _Word:
    term: str
    start: int
    end: int
    capitalised: bool
    mentioned: bool  # as in "Acme's" or "the Acme contract"


def read_query(query: str, index: KeywordIndex, among: Collection[str], archived: int) -> Reading:
    if phrases := _OPENING_PHRASE.fullmatch(query):  # "Acme supply agreement: can they raise prices?"
        named, naming = _name(phrases[1], index, among, archived, whole=True)
        if named and naming and terms(phrases[2]):
            return Reading(named, phrases[2].strip())
    named, naming = _name(query, index, among, archived, whole=False)
    question = _without(query, naming)
    # A name alone is looked for wherever it is written.
    return Reading(named, question) if named and terms(question) else Reading((), query)


def _name(
    text: str, index: KeywordIndex, among: Collection[str], archived: int, *, whole: bool
) -> tuple[tuple[str, ...], list[_Word]]:
    """The documents named, and the words of their parties' and files' names. `whole` if the text may be all name."""
    words = list(_words(text))
    pairs = list(_pairs(text, words))
    titles = [term for found in TITLE.finditer(text) if (term := title_term(found[1]))]
    asked = sorted({*(word.term for word in (*words, *pairs)), *titles})
    names = index.contracts_with(asked, "names")
    wanted = asked if whole else [term for term in asked if names[term]]
    leading, proper, anywhere = (index.contracts_with(wanted, column) for column in ("leading", "proper", "body"))

    def named_by(word: _Word) -> set[str]:
        term = word.term
        if term not in anywhere or len(term) < 2 or term.isdecimal() or len(names[term]) > max(archived / 2, _MANY):
            return set()
        beside = {key for other in words if _touch(word, other) for key in proper.get(other.term, ())}
        marked = word.capitalised or word.mentioned or whole
        found = proper[term] if marked else leading[term] | (proper[term] & beside)
        least = _CAPITALISED_NAMING_SHARE if marked else _NAMING_SHARE
        return found if len(found) >= least * len(anywhere[term]) else set()

    def rare_in(word: _Word) -> set[str]:
        """For a name that is written in lower case, or whose party was not recognised."""
        holding = anywhere.get(word.term, set())
        if archived < _MANY or len(holding) > _RARE or not (word.mentioned or whole):
            return set()
        return names[word.term] or (holding if word.capitalised else set())

    naming = {word: found for word in (*words, *pairs) if (found := named_by(word).intersection(among))}
    naming |= {
        word: found
        for word in words
        if word not in naming and (names[word.term] or not naming) and (found := rare_in(word).intersection(among))
    }
    names |= {word.term: found for word, found in naming.items() if not names[word.term]}
    candidates = set().union(*naming.values()) or set().union(*(names[title] for title in titles)).intersection(among)
    weights = {
        term: len(found) / len(anywhere[term] | found) * math.log(1 + archived / len(found))
        for term, found in names.items()
        if found
    }
    mention = _mention(words, naming, names) if not whole else [*words, *pairs]
    said = {word.term for word in mention}.union(titles)
    named = _best({key: frozenset(term for term in said if key in names[term]) for key in candidates}, weights)
    return named, mention if naming else []


def _words(text: str) -> Iterator[_Word]:
    for found in _WORD.finditer(text):
        start, end = found.span(found.lastindex or 0)
        written = text[start:end]
        mention = _MENTION.match(text, end)
        # The first word has a capital whatever it is.
        capitalised = written[1:] != written[1:].lower() or (start > 0 and written[0].isupper())
        for term in terms(written)[:1]:
            yield _Word(term, start, end, capitalised, bool(mention and mention[0]))


def _pairs(text: str, words: list[_Word]) -> Iterator[_Word]:
    for first, second in pairwise(words):
        if _touch(first, second) and text[first.start].isupper() and not text[second.start].islower():
            yield _Word(pair_term(first.term, second.term), first.start, second.end, True, second.mentioned)


def _touch(one: _Word, other: _Word) -> bool:
    return one.term != other.term and one.start <= other.end + 1 and other.start <= one.end + 1


def _mention(words: list[_Word], naming: Mapping[_Word, set[str]], names: Mapping[str, set[str]]) -> list[_Word]:
    """The naming words, and the rest of the names that they begin or end."""
    mention = dict(naming)
    for order in (words, words[::-1]):
        for previous, word in pairwise(order):
            shared = mention.get(previous, set()) & names[word.term]
            if shared and _touch(previous, word) and (word.capitalised or word.mentioned or not word.term.isascii()):
                mention.setdefault(word, shared)
    return list(mention)


def _best(matched: Mapping[str, frozenset[str]], weights: Mapping[str, float]) -> tuple[str, ...]:
    """All that are named about as well as any, unless another has the same words and more."""
    score = {found: sum(weights[term] for term in sorted(found)) for found in set(matched.values())}
    least = _RIVAL_SHARE * max(score.values(), default=0)
    best = {found for found in score if score[found] >= least and not any(found < other for other in score)}
    return tuple(sorted((key for key in matched if matched[key] in best), key=lambda key: (-score[matched[key]], key)))


def _without(query: str, mention: Collection[_Word]) -> str:
    spans = [(word.start, found.end()) for word in mention if (found := _MENTION.match(query, word.end))]
    cut = {offset for span in spans for offset in range(*span)}
    return " ".join("".join(" " if offset in cut else letter for offset, letter in enumerate(query)).split())
