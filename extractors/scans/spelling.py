"""Give recognised text the spaces that the page shows and the punctuation of its script."""

import re
import unicodedata
from dataclasses import replace

from clausewise.extractors.characters import normalise
from clausewise.extractors.scans.recogniser import Glyph, spell
from clausewise.extractors.scans.strips import Strip, boundaries

HAN = re.compile(r"[\u4e00-\u9fff]")
_NARROW = {"。": ".", "、": ",", "【": "[", "】": "]"}
_WIDE = {",": "，", ";": "；", ":": "："}
_WITHIN_NUMBER = re.compile(r"(?<=\d)(?:，(?=\d{3}(?!\d))|[．：](?=\d))")
_AFTER_HAN = re.compile(rf"(?<={HAN.pattern})[,;:]")
_SURE_SPACE, _CHINESE_SPACE = 0.3, 0.85  # in heights of the strip


def respell(glyphs: list[Glyph]) -> list[Glyph]:
    glyphs = [replace(glyph, character=letter) for glyph in glyphs for letter in normalise(glyph.character)]
    text = spell(glyphs)
    if HAN.search(text):
        text = _WITHIN_NUMBER.sub(lambda mark: _narrow(mark[0]), text)
        text = _AFTER_HAN.sub(lambda mark: _WIDE[mark[0]], text)
    else:
        text = "".join(map(_narrow, text))
    return [replace(glyph, character=letter) for glyph, letter in zip(glyphs, text, strict=True)]


def respace(glyphs: list[Glyph], strip: Strip) -> list[Glyph]:
    """A squeezed reading drops some spaces, and the gaps in the ink say where."""
    printed = [glyph for glyph in glyphs if glyph.character != " "]
    said = {id(after) for before, after in zip(glyphs, glyphs[1:], strict=False) if before.character == " "}
    gaps = boundaries(printed, strip)
    widths = sorted(end - start for (start, end), after in zip(gaps, printed[1:], strict=True) if id(after) in said)
    usual = widths[len(widths) // 2] if len(widths) > 2 else strip.height
    chinese = HAN.search(spell(printed))
    spaced = printed[:1]
    for before, after, (start, end) in zip(printed, printed[1:], gaps, strict=False):
        pair, gap = before.character + after.character, end - start
        if gap > _CHINESE_SPACE * strip.height:
            space = pair.isascii() or gap > 1.3 * strip.height or pair.isalnum()
        elif chinese and not pair.isascii():
            space = id(after) in said and pair.isalnum() and gap > _SURE_SPACE * strip.height
        elif pair.isalpha():
            space = gap > 0.8 * usual or (id(after) in said and gap > 0.1 * strip.height)
        elif pair[0] in ",;:)" and pair[1].isalpha():
            space = id(after) in said or gap > 0.8 * usual
        else:
            space = id(after) in said
        spaced += [Glyph(" ", (start + end) / 2, 1.0), after] if space else [after]
    return spaced


def _narrow(character: str) -> str:
    full_width = "\uff01" <= character <= "\uff5e"
    return unicodedata.normalize("NFKC", character) if full_width else _NARROW.get(character, character)
