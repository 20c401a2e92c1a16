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
_QUOTE = re.compile(r'(?P<opens>(?<![^ (\[])["“”](?=[^ ).,;]))|["“”]')
_AFTER_HAN = re.compile(rf"(?<={HAN.pattern})[,;:]")
_BETWEEN_WORDS = re.compile(r"[A-Za-z,;:)”][A-Za-z(“$]|[a-z]\d")
_LOOSE_SPACE = re.compile(r"(?<=[，。、；：（）《》]) | (?=[，。、；：（）《》])|(?<=\d,) (?=\d{3}(?!\d))")
_SPACED_AMOUNT = re.compile(r"[$£€]\d{1,3}(?:, ?\d{3}(?!\d))+")
_CHINESE_SPACE = 0.5  # in heights of the strip


def respell(glyphs: list[Glyph]) -> list[Glyph]:
    glyphs = [glyph.spelt(letter) for glyph in glyphs for letter in normalise(glyph.character)]
    text = spell(glyphs)
    if HAN.search(text):
        text = _WITHIN_NUMBER.sub(lambda mark: _narrow(mark[0]), text)
        text = _AFTER_HAN.sub(lambda mark: _WIDE[mark[0]], text)
    else:
        text = _QUOTE.sub(lambda quote: "“" if quote["opens"] else "”", "".join(map(_narrow, text)))
    return [glyph.spelt(letter) for glyph, letter in zip(glyphs, text, strict=True)]


def respace(glyphs: list[Glyph], strip: Strip) -> list[Glyph]:
    """A squeezed reading drops some spaces, and the gaps in the ink say where."""
    height, places = strip.height, [glyph.x for glyph in glyphs]
    spaces = [glyph.x for glyph in glyphs if glyph.character == " "]
    gaps = [(start, end) for start, end in strip.gaps if end - start > 0.15 * height]
    claimed = {
        max(near, key=lambda gap: gap[1] - gap[0])
        for x in spaces
        if (near := [(start, end) for start, end in gaps if start - 0.4 * height < x < end + 0.4 * height])
    }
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
        if missing and " " not in pair:
            spaced.insert(at, Glyph(" ", middle, 1.0))
    return spaced


def drop_loose_spaces(glyphs: list[Glyph]) -> list[Glyph]:
    """The room that full-width or typewriter punctuation leaves around itself is not a space."""
    text = spell(glyphs)
    loose = {match.start() for match in _LOOSE_SPACE.finditer(text)} if HAN.search(text) else set()
    loose.update(at for match in _SPACED_AMOUNT.finditer(text) for at in range(*match.span()) if text[at] == " ")
    return [glyph for index, glyph in enumerate(glyphs) if index not in loose]


def _narrow(character: str) -> str:
    full_width = "\uff01" <= character <= "\uff5e"
    return unicodedata.normalize("NFKC", character) if full_width else _NARROW.get(character, character)
