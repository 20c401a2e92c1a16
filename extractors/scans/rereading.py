"""Read part of a row again, at the model's full height and unsqueezed."""

import re

from clausewise.extractors.scans.recogniser import Glyph, spell
from clausewise.extractors.scans.spelling import respell
from clausewise.extractors.scans.strips import Strip

LOOKS = ((5.5, 0.1), (7.5, 0.22))  # density and margin
_LABEL_LOOKS = ((7.5, 0.15), (11, 0.1), (15, 0.25))
_LABEL = re.compile(r"\(?[A-Za-z]{1,5}[.)]|\(1\)")
_STARTS_WITH_LABEL = re.compile(r"\(?[A-Za-z|!①]{1,5}[.)](?![a-z.,;])|\([ivxl|!①1]{0,4}(?![a-z\d.,])\)?")
_STEMS = {"|": "l", "①": "1", "!": "l"}
_SURE_WORD = 0.85
_MOST_WORDS_CHECKED = 4  # in one row
_WORD = re.compile(r"(?<![^ ])(?=[^ ]*[A-Za-z])[!-/:-~“”’]+(?![^ ])")


def check_label(glyphs: list[Glyph], strip: Strip) -> list[Glyph]:
    """Squeezing turns "(iii)" into "(ii)", so a row's lettered label is cut out by its ink and read stretched."""
    height, left = strip.height, strip.area.x0
    right = next(((start + end) / 2 for start, end in strip.gaps if end - start > 0.27 * height), strip.area.x1 + 1)
    inked = min((start for start, end in strip.gaps if start < right < end), default=right)
    if inked - left > 3.2 * height or not _STARTS_WITH_LABEL.match(spell(glyphs)):
        return glyphs
    pieces = 1 + sum(end < right for _, end in strip.gaps)
    looks = (
        [
            glyph.spelt(_STEMS.get(glyph.character, glyph.character))
            for glyph in look_closely(strip, 0, right, look)
            if glyph.character != " "
        ]
        for look in _LABEL_LOOKS
    )
    labels = []
    for label in looks:
        if _LABEL.fullmatch(spell(label)):
            labels.append(label)
            if len(label) >= pieces and _least(label) > _SURE_WORD:
                break
    if not labels:
        return glyphs
    best = max(labels, key=lambda label: (len(label) >= pieces, _least(label)))
    closed = next((at + 1 for at, glyph in enumerate(glyphs[:7]) if glyph.character in ")."), 0)
    rest = [glyph for glyph in glyphs[closed:] if glyph.x > (0 if closed else right)]
    return [*best, Glyph(" ", right, 1.0), *rest[bool(rest) and rest[0].character == " " :]]


def check_words(glyphs: list[Glyph], strip: Strip) -> list[Glyph]:
    """Squeezing now and then drops a narrow letter, and "shall" must not become "shl"."""
    doubtful = []
    for word in _WORD.finditer(spell(glyphs)):
        start, end = word.span()
        left, right = cut_before(glyphs, start, strip), cut_before(glyphs, end, strip)
        suspect = has_spare_ink(glyphs[start:end], strip, left, right)
        if (confidence := min(_least(glyphs[start:end]), 0.8 if suspect else 1)) < _SURE_WORD:
            doubtful.append((confidence, start, end, left, right))
    checked = list(glyphs)
    for confidence, start, end, left, right in sorted(sorted(doubtful)[:_MOST_WORDS_CHECKED], key=lambda d: -d[1]):
        close = look_closely(strip, left, right, LOOKS[0])
        if _WORD.fullmatch(spell(close)) and _least(close) > confidence and len(close) >= end - start - 1:
            checked[start:end] = close
    return checked


def look_closely(strip: Strip, left: float, right: float, look: tuple[float, float]) -> list[Glyph]:
    glyphs = respell(strip.read(look[0], left, right, look[1]))
    text = spell(glyphs)
    return glyphs[len(text) - len(text.lstrip()) : len(text.rstrip())]


def cut_before(glyphs: list[Glyph], at: int, strip: Strip) -> float:
    """Where to part the strip. A glyph's place is only good to half a letter, so the ink decides."""
    before = next((glyph for glyph in reversed(glyphs[:at]) if glyph.character != " "), None)
    after = next((glyph for glyph in glyphs[at:] if glyph.character != " "), None)
    if not before or not after:
        return float("inf") if before else 0.0
    middle = (before.x + after.x) / 2
    near = [(start, end) for start, end in strip.gaps if before.x < (start + end) / 2 < after.x]
    widest = min(max((end - start for start, end in near), default=0), 0.35 * strip.height)
    wide = [(start + end) / 2 for start, end in near if end - start > 0.6 * widest]
    return min(wide, key=lambda x: abs(x - middle), default=middle)


def has_spare_ink(glyphs: list[Glyph], strip: Strip, left: float, right: float) -> bool:
    """Whether the ink falls into more pieces than there are characters to account for."""
    pieces = 1 + sum(left < start and end < right for start, end in strip.gaps)
    return pieces > sum(2 if glyph.character in '"“”%' else glyph.character != " " for glyph in glyphs)


def _least(glyphs: list[Glyph]) -> float:
    return min((glyph.confidence for glyph in glyphs if glyph.character.isalnum()), default=1.0)
