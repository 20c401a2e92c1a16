"""Give recognised text the spaces that the page shows and the punctuation of its script."""

import re
import unicodedata
from bisect import bisect
from statistics import median

from clausewise.extractors.characters import normalise
from clausewise.extractors.scans.recogniser import Glyph, spell
from clausewise.extractors.scans.strips import Strip

HAN = re.compile(r"[\u4e00-\u9fff]")
_NARROW = {"。": ".", "、": ",", "【": "[", "】": "]"}
_WIDE = {",": "，", ";": "；", ":": "："}
_WITHIN_NUMBER = re.compile(r"(?<=\d)(?:，(?=\d{3}(?!\d))|[．：](?=\d))")
_QUOTE = re.compile(r'(?P<opens>(?<![^ (\[])["“”](?=[^ ).,;])|["“”](?=[A-Z0])|“(?=[a-z]))|["“”]')
_ZERO_FOR_O = re.compile(r"(?<![\w.,])0(?=[a-z]{3})(?!day|week|month|year)")
_DOUBLED_QUOTE = re.compile("(?<=“)“|(?<=”)”")
_AFTER_HAN = re.compile(rf"(?<={HAN.pattern})[,;:]")
_BETWEEN_WORDS = re.compile(r"[A-Za-z,;:)”][A-Za-z(“$]|[a-z]\d")
_LOOSE_SPACE = re.compile(r"(?<=[，。、；：（）《》]) | (?=[，。、；：（）《》])|(?<=\d,) (?=\d{3}(?!\d))")
_SPACED_AMOUNT = re.compile(r"[$£€]\d{1,3}(?:, ?\d{3}(?!\d))+")
_CHINESE_SPACE = 0.5  # in heights of the strip


def respell(glyphs: list[Glyph]) -> list[Glyph]:
    glyphs = [glyph.spelt(letter) for glyph in glyphs for letter in normalise(_unspeckled(glyph))]
    text = spell(glyphs)
    text = _ZERO_FOR_O.sub("O", text)
    if HAN.search(text):
        text = _WITHIN_NUMBER.sub(lambda mark: _narrow(mark[0]), text)
        text = _AFTER_HAN.sub(lambda mark: _WIDE[mark[0]], text)
    else:
        text = _QUOTE.sub(lambda quote: "“" if quote["opens"] else "”", "".join(map(_narrow, text)))
    return [glyph.spelt(letter) for glyph, letter in zip(glyphs, text, strict=True)]


def respace(glyphs: list[Glyph], strip: Strip) -> list[Glyph]:
    """A squeezed reading drops some spaces, and the gaps in the ink say where."""
    height, glyphs = strip.height, list(glyphs)
    gaps = [(start, end) for start, end in strip.gaps if end - start > 0.12 * height]
    claimed = set()
    for at, space in enumerate(glyphs[1:-1], start=1):
        near = (
            [gap for gap in gaps if gap[0] - 0.4 * height < space.x < gap[1] + 0.4 * height]
            if space.character == " "
            else []
        )
        if near := [gap for gap in near if gap not in claimed]:
            start, end = max(near, key=lambda gap: gap[1] - gap[0] - 0.3 * max(gap[0] - space.x, space.x - gap[1], 0))
            claimed.add((start, end))
            # A narrow letter's place is often off by its own width, and so on the wrong side of the gap.
            glyphs[at - 1] = glyphs[at - 1]._replace(x=min(glyphs[at - 1].x, start - 1))
            glyphs[at] = space._replace(x=(start + end) / 2)
            glyphs[at + 1] = glyphs[at + 1]._replace(x=max(glyphs[at + 1].x, end + 1))
    places = [glyph.x for glyph in glyphs]
    usual = median(end - start for start, end in claimed) if len(claimed) > 2 else 0.4 * height
    spaced = list(glyphs)
    for start, end in reversed(gaps):
        middle, width = (start + end) / 2, end - start
        at = bisect(places, middle)
        if (start, end) in claimed or not 0 < at < len(glyphs):
            continue
        pair = glyphs[at - 1].character + glyphs[at].character
        if HAN.search(pair):
            missing = width > _CHINESE_SPACE * height and all(letter.isalnum() or letter == "%" for letter in pair)
        else:
            missing = width > (0.85 * usual if _BETWEEN_WORDS.match(pair) else max(1.5 * usual, 0.6 * height))
        if (missing or strip.has_wall(start, end)) and " " not in pair:
            spaced.insert(at, Glyph(" ", middle, 1.0))
    return spaced


def drop_loose_spaces(glyphs: list[Glyph]) -> list[Glyph]:
    """The room that full-width or typewriter punctuation leaves around itself is not a space."""
    text = spell(glyphs)
    loose = {match.start() for match in _LOOSE_SPACE.finditer(text)} if HAN.search(text) else set()
    loose.update(match.start() for match in _DOUBLED_QUOTE.finditer(text))
    loose.update(at for match in _SPACED_AMOUNT.finditer(text) for at in range(*match.span()) if text[at] == " ")
    return [glyph for index, glyph in enumerate(glyphs) if index not in loose]


def _unspeckled(glyph: Glyph) -> str:
    """A doubtful accent is more likely a speck."""
    accented = "\u00c0" <= glyph.character <= "\u017f" and glyph.confidence < 0.99
    return unicodedata.normalize("NFD", glyph.character)[0] if accented else glyph.character


def _narrow(character: str) -> str:
    full_width = "\uff01" <= character <= "\uff5e"
    return unicodedata.normalize("NFKC", character) if full_width else _NARROW.get(character, character)
