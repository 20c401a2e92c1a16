"""What the characters of symbol fonts show. Above all, whether a box is ticked."""

import re
from functools import lru_cache

_PRIVATE_USE = range(0xF020, 0xF100)  # where Word files a symbol font's 8-bit codes
_GREEK = dict(zip("abcdefghiklmnpqrstuwxyzDFGLPQSW", "αβχδεφγηικλμνπθρστυωξψζΔΦΓΛΠΘΣΩ", strict=True))
_FONTS = {
    "wingdings": dict.fromkeys("opqr¨", "☐") | {"x": "☒", "ý": "☒", "þ": "☑", "ü": "✓", "û": "✗", "n": "■", "¡": "○"},
    "wingdings 2": dict.fromkeys("£*", "☐") | dict.fromkeys("QST", "☒") | {"R": "☑", "P": "✓", "O": "✗", "¢": "■"},
    "webdings": {"c": "☐", "a": "✓", "r": "✗", "g": "■"},
    "symbol": _GREEK | dict(zip("£³¹´¸·®ÒÓÔâãäÖ¾»å", "≤≥≠×÷•→®©™®©™√—≈∑", strict=True)),
}
_FONTS["wingdings"] |= dict(zip(map(chr, range(0x81, 0x8B)), "①②③④⑤⑥⑦⑧⑨⑩", strict=True))
_FONTS["wingdings 2"] |= dict(zip("jklmnopqrs", "①②③④⑤⑥⑦⑧⑨⑩", strict=True))
_PDF_NAME = re.compile(r"(?:[a-z]{6}\+)?(wingdings|webdings|symbol) ?(\d?)(?:mt|-regular)?")
# LibreOffice draws a missing Wingdings 2 from its own font, and keeps the codes: an empty box reads as a pound sign.
_OPEN_SYMBOL = {"£": "☐", "R": "☑"}


def shown_in(font: str, text: str) -> str:
    symbols = _FONTS.get(font.lower())
    if symbols is None:
        return text
    codes = (chr(ord(character) & 0xFF) if _is_private(character) else character for character in text)
    pictures = font.lower() != "symbol"
    return "".join(symbols.get(code, "•" if pictures and " " < code <= "ÿ" else code) for code in codes)


@lru_cache(maxsize=256)
def is_symbol_font(font: str) -> bool:
    return font.endswith("OpenSymbol") or bool(_PDF_NAME.fullmatch(font.lower()))


def printed_in(font: str, character: str) -> str:
    """For a PDF, which gives a symbol its Unicode value if it knows it, and otherwise Word's private code."""
    if font.endswith("OpenSymbol"):
        return _OPEN_SYMBOL.get(character, character)
    name = _PDF_NAME.fullmatch(font.lower())
    return shown_in(" ".join(name.groups()).strip(), character) if name and _is_private(character) else character


def _is_private(character: str) -> bool:
    return len(character) == 1 and ord(character) in _PRIVATE_USE


def symbol(font: str, code: str) -> str:
    """The character with this hexadecimal code."""
    try:
        return shown_in(font, chr(int(code, 16)))
    except (ValueError, OverflowError):
        return ""
