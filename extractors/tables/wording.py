"""What a cell's text looks like, in any of the languages: a bilingual page has two."""

import re
from collections.abc import Sequence

from clausewise.document.chinese.tables import TABLES as CHINESE
from clausewise.document.english.tables import TABLES as ENGLISH


def _in_any_language(form: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{getattr(forms, form)})" for forms in (ENGLISH, CHINESE)))


LABEL = _in_any_language("label")
CLAUSE_OPENING = _in_any_language("clause_opening")
CAPTION = _in_any_language("caption")
NOTE = _in_any_language("note")
CONTINUED = _in_any_language("continued")
SIGNING = _in_any_language("signing")
CONTENTS = _in_any_language("contents")
TOTAL = _in_any_language("total")

BULLET = re.compile(r"[•·▪■●○◦□☐☒➢►§¨Ø\ue000-\uf8ff\ufffd]")
CURRENCY = re.compile(r"\(?(?:US|A|C|HK)?[$€£¥￥]")
HAN = re.compile(r"[\u4e00-\u9fff]")

_NUMBER = r"[-–−+<>≤≥~(\[ ]*(?:(?:[A-Z.]{0,4}[$€£¥￥]|USD|EUR|GBP|RMB) ?)?\(?\.?\d[\d.,:/ %‰()\]*†‡$–-]*"
_UNIT = r"[A-Za-z/.]{1,7}|[\u4e00-\u9fff/]{1,3}"
_NO_VALUE = r"[$€£¥]? ?\[?[*●†‡ ]+\]?%?|[-–—]+|(?i:n[/.]?a\.?)"
_FIGURE = re.compile(rf"{_NUMBER}(?:{_UNIT})?|{_NO_VALUE}")
_YEARS = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?年?")
_CLOSED = re.compile(r"[.;:!?。；：！？][”\"’)）]*$")


def is_figure(text: str) -> bool:
    """A number with its sign and unit, or what stands in for one: "$1,200", "30 days", "[***]", "n/a"."""
    return len(text) < 30 and bool(_FIGURE.fullmatch(text))


def is_datum(text: str) -> bool:
    """A figure that is unlikely to head a column, as a year may."""
    return is_figure(text) and not _YEARS.fullmatch(text)


def are_cells(texts: Sequence[str]) -> bool:
    """Whether text divided by wide gaps is two cells' worth, which a clause number and its words are not."""
    if len(texts) < 2:
        return False
    numbered_figure = texts[0].replace(".", "", 1).isdecimal() and is_figure(texts[-1])
    return numbered_figure or not all(LABEL.fullmatch(text) or BULLET.fullmatch(text) for text in texts[:-1])


def is_left_open(text: str) -> bool:
    """Whether it opens a bracket or a quotation that it does not close."""
    quotes = text.count("“") + text.count("”") + text.count('"')  # drafters mix curly and straight
    return quotes % 2 == 1 or text.count("(") + text.count("（") > text.count(")") + text.count("）")


def is_closed(text: str) -> bool:
    return bool(_CLOSED.search(text[-6:]))


def length(text: str) -> int:
    """In Latin letters, of which a Chinese character is worth about three."""
    return len(text.encode())
