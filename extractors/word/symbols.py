"""What the characters of symbol fonts show. Above all, whether a box is ticked."""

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


def shown_in(font: str, text: str) -> str:
    symbols = _FONTS.get(font.lower())
    if symbols is None:
        return text
    codes = (chr(ord(character) & 0xFF) if ord(character) in _PRIVATE_USE else character for character in text)
    pictures = font.lower() != "symbol"
    return "".join(symbols.get(code, "•" if pictures and " " < code <= "ÿ" else code) for code in codes)


def symbol(font: str, code: str) -> str:
    """The character with this hexadecimal code."""
    try:
        return shown_in(font, chr(int(code, 16)))
    except (ValueError, OverflowError):
        return ""
