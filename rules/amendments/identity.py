"""What a contract's opening says that it is, and which agreement an amendment says that it amends."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from clausewise.document import numerals
from clausewise.document.geometry import Span
from clausewise.document.language import Language
from clausewise.rules.amendments.wording import Wording, load_wording
from clausewise.rules.field import Field, NamedParty
from clausewise.rules.party import comparable
from clausewise.rules.quantities import find_quantities

OPENING_CHARACTERS = 4000
_HEAD_CHARACTERS = 1500
_TITLE_LINES = 8
_COVER_LINES = 30  # may stand before the sentence in which a document names itself
_TITLE_BYTES = 150  # bytes compare fairly across languages
_LOOK_BACK = 300
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_WORD = re.compile(r"[a-z0-9]+|[^\W\x00-\x7f]")
_STEM = 6  # letters: a "Distributor Agreement" is cited as the "Distribution Agreement"


@dataclass(frozen=True)
class Identity:
    """Of an amendment, the name, numbers and dates are those of the agreement that it cites."""

    name: str | None
    words: frozenset[str]  # of the name, without those that every name has
    numbers: frozenset[str]
    dates: frozenset[str]
    parties: frozenset[str]  # legal names, without their legal form
    opening: str  # in the spelling of `parties`
    made: str | None  # the document's own date
    ordinal: int | None = None  # 2 for a second amendment


def is_amendment(opening: str, language: Language) -> bool:
    return title_of(opening, language) is not None


def title_of(text: str, language: Language) -> Span | None:
    """Where the document calls itself an amendment. A contract that lists an addendum has named itself first."""
    wording, opening, start = load_wording(language.code), text[:OPENING_CHARACTERS], 0
    for number, line in enumerate(opening.split("\n")[:_COVER_LINES]):
        if len(line.encode()) > _TITLE_BYTES or (line.endswith((".", "。")) and not line.isupper()):
            if found := wording.self_named.search(line[:_LOOK_BACK]):
                return Span(start + found.start(), start + found.end())
            if any(_names(line, wording)):
                return None
        elif number < _TITLE_LINES and wording.title.search(line):
            return None if _stands_under_a_title(opening, line, wording) else Span(start, start + len(line))
        start += len(line) + 1
    return None


def identify_agreement(opening: str, language: Language, fields: Mapping[str, Field]) -> Identity:
    wording, head = load_wording(language.code), opening[:_HEAD_CHARACTERS]
    name = next(_names(head, wording), None)
    dates = [date for key in ("agreement_date", "effective_date") if (date := _date_of(fields, key))]
    stated = [date for date, own, _ in _dates(head, language) if own]
    return Identity(
        name,
        _words(name, wording),
        frozenset(_numbers(head, wording)[:1]),
        frozenset((*dates, *stated[:1])),
        _parties(fields, wording),
        _spelling(opening, wording),
        min(dates, default=None),
    )


def identify_amendment(opening: str, language: Language, fields: Mapping[str, Field]) -> Identity:
    wording = load_wording(language.code)
    recitals = opening[: recitals_end(opening, language) or _HEAD_CHARACTERS]
    dates = list(_dates(recitals, language))
    cited = frozenset(date for date, own, of_agreement in dates if of_agreement and not own)
    read = (_date_of(fields, key) for key in ("agreement_date", "effective_date"))
    candidates = (*(date for date, own, _ in dates if own), *(date for date in read if date not in cited))
    name = next(_names(recitals, wording), None)
    return Identity(
        name,
        _words(name, wording),
        frozenset(_numbers(recitals, wording)),
        cited,
        _parties(fields, wording),
        _spelling(opening, wording),
        next(filter(None, candidates), None),
        _ordinal(opening[: _LOOK_BACK * 2], wording),
    )


def recitals_end(text: str, language: Language) -> int:
    """0 where no words mark the end of the recitals."""
    found = load_wording(language.code).operative.search(text, 0, OPENING_CHARACTERS)
    return found.start() if found else 0


def _stands_under_a_title(opening: str, line: str, wording: Wording) -> bool:
    """The line just above may be the name of what is amended, but not one further up."""
    above = opening[: opening.index(line)].split("\n")[:-2]
    return any(any(_names(other, wording)) for other in above) and not wording.self_named.search(opening)


def _names(text: str, wording: Wording) -> Iterator[str]:
    """A title may be broken over two lines, so the lines are tried together if none has a name alone."""
    for stretch in (text, text.replace("\n", " ")):
        for match in wording.name.finditer(stretch):
            name = wording.before_name.sub("", match[0], count=1).strip(" ,")
            if _words(name, wording):
                yield name


def _words(name: str | None, wording: Wording) -> frozenset[str]:
    return frozenset(word[:_STEM] for word in _WORD.findall(wording.empty_words.sub(" ", comparable(name or ""))))


def _numbers(text: str, wording: Wording) -> list[str]:
    return [found["number"].upper() for found in wording.number.finditer(text) if re.search(r"\d", found["number"])]


def _dates(text: str, language: Language) -> Iterator[tuple[str, bool, bool]]:
    """Each date, whether it is said to be the document's own, and whether to be an agreement's."""
    wording = load_wording(language.code)
    for quantity in find_quantities(text, language.values):
        if quantity.kind == "date":
            start, end = quantity.span.start, quantity.span.end
            before = text[max(start - _LOOK_BACK, 0) : start].rpartition("\n")[2]
            cited = wording.cited_before.search(before) or wording.cited_after.match(text, end)
            for date in (quantity.value,) if quantity.value else quantity.readings:
                yield date, bool(wording.own_date.search(before) or wording.own_after.match(text, end)), bool(cited)


def _date_of(fields: Mapping[str, Field], name: str) -> str | None:
    value = fields[name].value if name in fields else None
    return value if isinstance(value, str) and _ISO_DATE.fullmatch(value) else None


def _parties(fields: Mapping[str, Field], wording: Wording) -> frozenset[str]:
    parties = (fields["parties"].value if "parties" in fields else None) or ()
    names = (party.name for party in parties if isinstance(party, NamedParty) and party.name)
    return frozenset(name for name in (_spelling(name, wording) for name in names) if name.strip())


def _spelling(text: str, wording: Wording) -> str:
    """Words between single spaces, so that one name is found in another text only as whole words."""
    return f" {' '.join(_WORD.findall(wording.company.sub(' ', comparable(text))))} "


def _ordinal(head: str, wording: Wording) -> int | None:
    if not (found := wording.ordinal.search(head)):
        return None
    said = (found["number"] or found["word"]).lower()
    if said in wording.ordinals:
        return wording.ordinals.index(said) + 1
    return int(said) if said.isdecimal() else numerals.read_english(said) or numerals.read_chinese(said)
