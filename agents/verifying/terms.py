"""What a text is about: its concepts, which are the same in both languages, and its other words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from clausewise.agents.verifying.speech import load_table
from clausewise.document.chinese import CHINESE
from clausewise.document.chinese.words import HAN
from clausewise.document.numerals import ENGLISH_WORDS
from clausewise.graph.wording import lower_case

NUMBER = "#"
OWN_WORD = "~"  # marks a word outside the table, so that it never equals a concept's name
_TOKEN = re.compile(rf"(?P<han>[{HAN}]+)|(?P<number>\d+(?:[,.]\d+)*)|(?:non-(?=exclusive|disclosure))?[a-z]+")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ation|ment|ance|ence|ion|ing|ed|al|ly|(?<!s)s|[eiy])$|(?<=[a-z]{5})at$")
_DOUBLED = re.compile(r"(?<=[a-z]{2})([^r])\1$|(?<=[a-z]{3}e)(r)r$")
_HAN_COUNT = re.compile("([一二两三四五六七八九十百千]{1,7})([份次台吨件名套期批倍])")
_MOST_ENDINGS = 5
_LONGEST_PHRASE = 5
_LONGEST_HAN_WORD = 7


@dataclass(frozen=True)
class Term:
    key: str
    start: int
    end: int
    share: float = 1.0  # of a word: Chinese outside the table is taken in overlapping pairs of characters


@dataclass(frozen=True)
class Concepts:
    by_words: dict[tuple[str, ...], str]  # stems, or one Chinese word; filler has an empty name
    by_spelling: dict[str, str]  # tells apart words with one stem, such as "inform" and "information"
    filler: frozenset[str]
    decisive: frozenset[str]
    narrowing: frozenset[str]
    conditions: frozenset[str]
    placed: frozenset[str]
    wider: dict[str, frozenset[str]]
    rivals: dict[str, frozenset[str]]


@cache
def load_concepts() -> Concepts:
    table = load_table("concepts")
    filler = table["filler"].split()
    entries = [(word, "") for word in filler if "_" in word or not word.isascii()]
    entries += [(word, name) for name, words in table["concepts"].items() for word in words.split()]
    groups = [set(group.split()) for group in table["alternatives"]]
    return Concepts(
        by_words={tuple(map(stem, word.split("_"))): name for word, name in reversed(entries)},
        by_spelling=dict(entries),
        filler=frozenset(filler),
        decisive=frozenset(table["decisive"].split()),
        narrowing=frozenset(table["narrowing"].split()),
        conditions=frozenset(table["conditions"].split()),
        placed=frozenset(table["placed"].split()),
        wider={name: frozenset(names.split()) for name, names in table["wider"].items()},
        rivals={
            name: frozenset(rival for group in groups if name in group for rival in group - {name})
            for name in set().union(*groups)
        },
    )


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    word = word.replace("-", "")
    if word.endswith(("ee", "ees")):  # an employee is not to employ
        return word.removesuffix("s")
    for _ in range(_MOST_ENDINGS):
        word = _ENDING.sub("", word)
    return _DOUBLED.sub(r"\1\2", word)


def word_key(word: str) -> str:
    """The key that a word of a table stands for: a concept's name, or any other English word."""
    return word if word in load_table("concepts")["concepts"] else find_terms(word)[0].key


def find_terms(text: str) -> list[Term]:
    concepts = load_concepts()
    tokens = list(_TOKEN.finditer(lower_case(text)))
    stems = [stem(token[0]) if not token.lastgroup else "" for token in tokens]
    terms: list[Term] = []
    taken = 0
    for index, token in enumerate(tokens):
        if index < taken:
            continue
        if token.lastgroup == "han":
            terms += _han_terms(token[0], token.start(), concepts)
        elif token.lastgroup == "number":
            terms.append(Term(NUMBER + token[0].replace(",", ""), *token.span()))
        elif token[0] in ENGLISH_WORDS and token[0] not in concepts.filler:
            terms.append(Term(f"{NUMBER}{ENGLISH_WORDS[token[0]]}", *token.span()))
        else:
            lengths = range(min(_LONGEST_PHRASE, len(tokens) - index), 1, -1)
            taken = index + next((n for n in lengths if tuple(stems[index : index + n]) in concepts.by_words), 1)
            key = concepts.by_words.get(tuple(stems[index:taken]), OWN_WORD + stems[index])
            key = concepts.by_spelling.get(token[0], key) if taken == index + 1 else key
            if key and (taken > index + 1 or token[0] not in concepts.filler):
                terms.append(Term(key, token.start(), tokens[taken - 1].end()))
    return terms


def _han_terms(run: str, offset: int, concepts: Concepts) -> Iterator[Term]:
    at = loose = 0
    while at < len(run):
        if (count := _HAN_COUNT.match(run, at)) and (number := CHINESE.values.read_number(count[1])):
            yield from _pairs(run[loose:at], offset + loose)
            yield Term(f"{NUMBER}{number}", offset + at, offset + count.end(1))
            yield Term(OWN_WORD + count[2], offset + count.start(2), offset + count.end(), 0.5)
            at = loose = count.end()
            continue
        words = (run[at : at + length] for length in range(_LONGEST_HAN_WORD, 0, -1))
        word = next((word for word in words if (word,) in concepts.by_words), "")
        if word:
            yield from _pairs(run[loose:at], offset + loose)
            if key := concepts.by_words[word,]:
                yield Term(key, offset + at, offset + at + len(word))
            loose = at + len(word)
        at += len(word) or 1
    yield from _pairs(run[loose:], offset + loose)


def _pairs(run: str, offset: int) -> Iterator[Term]:
    for at in range(len(run) - 1):
        yield Term(OWN_WORD + run[at : at + 2], offset + at, offset + at + 2, len(run) / 2 / (len(run) - 1))
