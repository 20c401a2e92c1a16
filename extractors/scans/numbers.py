"""Read each number again, closely, and blank out the characters that stay in doubt."""

import re
from difflib import SequenceMatcher

from clausewise.document.numerals import CHINESE_NUMERALS
from clausewise.extractors.characters import UNREADABLE
from clausewise.extractors.scans.recogniser import Glyph, spell
from clausewise.extractors.scans.rereading import LOOKS, cut_before, has_spare_ink, look_closely
from clausewise.extractors.scans.strips import Strip, boundaries

# The least confidence of any character, set on degraded prints of known numbers.
SURE, _LIKELY = 0.95, 0.8  # in the better and the worse of two close readings
_PLAIN = 0.98  # in the first reading and one close one
_CERTAIN = 0.995  # in the first reading alone, of a short number
_RATE_SIGNS = "%‰‱"
_POINT_FOR_COMMA = re.compile(r"(?<![\d.])[1-9][\d,]*\.\d{3}(?!\d)")
_NUMERAL = re.compile(rf"[\d{CHINESE_NUMERALS}]")
_LOOKALIKE = "[OolISB]"
_NUMBER = re.compile(
    rf"(?:\b{_LOOKALIKE}{{1,2}}|(?<![\w.)])\.)?\d(?:[.,]? ?\d|[.,]?{_LOOKALIKE}(?![A-Za-z]))*[{_RATE_SIGNS}]?"
    rf"|[{CHINESE_NUMERALS}]+"
)


def check_numbers(glyphs: list[Glyph], strip: Strip) -> list[Glyph]:
    text = spell(glyphs)
    spans = [match.span() for match in _NUMBER.finditer(_with_cell_breaks(glyphs, strip))]
    checked = list(glyphs)
    for start, end in reversed(_with_context(spans, text)):
        first, left, right = glyphs[start:end], cut_before(glyphs, start, strip), cut_before(glyphs, end, strip)
        # Squeezing loses one of two like characters, and a point or comma, with no loss of confidence.
        plain = not re.search(r"(.)\1|[.,]\d|\d{3}", text[start:end])
        plain = plain and not (text[start:end].isascii() and has_spare_ink(first, strip, left, right))
        if UNREADABLE not in text[start:end] and (not plain or _weakest(first) < _CERTAIN):
            checked[start:end] = _settle(first, strip, left, right)
    return checked


def _with_cell_breaks(glyphs: list[Glyph], strip: Strip) -> str:
    """A space between digits may be a misreading, and is checked with them, unless it is wide."""
    printed = [index for index, glyph in enumerate(glyphs) if glyph.character != " "]
    gaps = boundaries([glyphs[index] for index in printed], strip)
    wide = {
        index - 1 for index, (start, end) in zip(printed[1:], gaps, strict=True) if end - start > 0.4 * strip.height
    }
    return "".join(
        "\t" if at in wide and glyph.character == " " else glyph.character for at, glyph in enumerate(glyphs)
    )


def _with_context(spans: list[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    """Whole words, or a Chinese character each side, so that the cut falls in a gap."""
    widened: list[tuple[int, int]] = []
    for start, end in spans:
        while start and text[start - 1] != " " and text[start].isascii():
            start -= 1
        while end < len(text) and text[end] != " " and text[end - 1].isascii():
            end += 1
        if not text[start:end].isascii() and _NUMERAL.match(text[start]):
            start, end = max(start - 1, 0), min(end + 1, len(text))
        if widened and start <= widened[-1][1]:
            start = widened.pop()[0]
        widened.append((start, end))
    return widened


def _settle(first: list[Glyph], strip: Strip, left: float, right: float) -> list[Glyph]:
    """One close reading can confirm a number of which both are all but certain. Otherwise two must agree, surely."""
    looks = (look_closely(strip, left, right, look) for look in LOOKS)
    close = next(looks)
    if _figures(close) == _figures(first) and min(_weakest(close), _weakest(first)) >= _PLAIN:
        return first
    best, rival = sorted((close, next(looks)), key=_weakest, reverse=True)
    agreed = _figures(best) == _figures(rival) and not _is_contradicted(best, first)
    if agreed and _weakest(best) >= SURE and _weakest(rival) >= _LIKELY:
        return _rescored(first, best) if _figures(best) == _figures(first) else _spaced_like(first, best)
    if _NUMERAL.search(spell(best)):
        return _spaced_like(first, _blank_out(best, rival))
    if _NUMERAL.search(spell(first)) and not (agreed and _weakest(best) > _weakest(first)):
        return _blank_out(first, best)
    return _spaced_like(first, best) if _weakest(best) > _weakest(first) else first


def _is_contradicted(closer: list[Glyph], first: list[Glyph]) -> bool:
    """A sure first reading may have lost characters to squeezing, but it does not make them up."""
    remaining = iter(spell(closer))
    sure = (glyph for glyph in first if _NUMERAL.match(glyph.character) or glyph.character == "$")
    return not all(glyph.character in remaining for glyph in sure if glyph.confidence >= SURE)


def _blank_out(best: list[Glyph], rival: list[Glyph]) -> list[Glyph]:
    text = spell(best)
    agreed = {
        index
        for start, _, size in SequenceMatcher(None, text, spell(rival), autojunk=False).get_matching_blocks()
        for index in range(start, start + size)
    }
    figures = [index for match in _NUMBER.finditer(text) for index in range(*match.span()) if text[index] != " "]
    figures = figures or [index for index, letter in enumerate(text) if letter.isalnum()]
    figures = [index for index in figures if text[index] not in _RATE_SIGNS]
    doubtful = {index for index in figures if index not in agreed or best[index].confidence < SURE} or set(figures)
    return [glyph.spelt(UNREADABLE) if at in doubtful else glyph for at, glyph in enumerate(best)]


def _figures(glyphs: list[Glyph]) -> list[str]:
    text = re.sub(r"(?<!\d) | (?!\d)", "", spell(glyphs))
    return _NUMBER.findall(text) or [text]


def _weakest(glyphs: list[Glyph]) -> float:
    spans = [match.span() for match in _NUMBER.finditer(spell(glyphs))] or [(0, len(glyphs))]
    figures = (glyph for start, end in spans for glyph in glyphs[start:end] if glyph.character != " ")
    weakest = min((glyph.confidence for glyph in figures), default=0.0)
    # Blur takes the tail off a comma, and makes 94,000 into 94.000 with little loss of confidence.
    return weakest**20 if _POINT_FOR_COMMA.search(spell(glyphs)) else weakest


def _rescored(first: list[Glyph], closer: list[Glyph]) -> list[Glyph]:
    """The first reading saw the whole line, and so knows better what stands around the number."""
    least = _weakest(closer)
    return [glyph._replace(confidence=max(glyph.confidence, least)) for glyph in first]


def _spaced_like(first: list[Glyph], closer: list[Glyph]) -> list[Glyph]:
    """Keeps the spaces that stood at the ends of the first reading."""
    before, after = ([glyph] if glyph.character == " " else [] for glyph in (first[0], first[-1]))
    return [*before, *closer, *after]
