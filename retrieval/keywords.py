"""The terms that keyword search compares: English word stems, and pairs of Chinese characters."""

import re
import sqlite3
import threading
import unicodedata
from functools import cache, lru_cache

from clausewise.document.chinese import stop_words as chinese
from clausewise.document.chinese.words import HAN
from clausewise.document.english import stop_words as english

# Chinese has no spaces, so its stop words are cut out of a run before the run is paired.
_UNSPACED_STOP = re.compile("|".join(sorted(chinese.STOP_WORDS, key=len, reverse=True)))
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_RUN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)")
_LONGEST_WORD = 64
_STEMMING = threading.Lock()


def terms(text: str) -> list[str]:
    """In reading order, with repeats. A term is lower case and holds only letters and digits."""
    plain = _UNSPACED_STOP.sub(" ", _THOUSANDS.sub("", unicodedata.normalize("NFKC", text).lower()))
    found: list[str] = []
    for characters, word in _RUN.findall(plain):
        if characters:
            found.extend(characters[start : start + 2] for start in range(max(len(characters) - 1, 1)))
        elif word not in english.STOP_WORDS:
            found.append(_stem(word[:_LONGEST_WORD]))
    return found


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """By SQLite's Porter stemmer, which also drops accents."""
    with _STEMMING:
        stemmer = _stemmer()
        stemmer.execute("INSERT INTO word VALUES (?)", (word,))
        stem = "".join(term for (term,) in stemmer.execute("SELECT term FROM stem ORDER BY offset"))
        stemmer.rollback()
    return stem or word


@cache
def _stemmer() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    connection.executescript(
        "CREATE VIRTUAL TABLE word USING fts5(text, tokenize = 'porter unicode61 remove_diacritics 2');"
        "CREATE VIRTUAL TABLE stem USING fts5vocab(word, instance);"
    )
    return connection
