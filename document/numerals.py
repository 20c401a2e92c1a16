"""Numbers as contracts spell them: Roman, lettered, English words and Chinese characters."""

import re
from decimal import Decimal

_ROMAN = re.compile(r"(?=.)(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ENGLISH_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
ENGLISH_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}

_CHINESE_DIGITS = {
    character: value
    for value, characters in enumerate(
        ("零〇", "一壹", "二贰两", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖")
    )
    for character in characters
}
_CHINESE_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
CHINESE_SCALES = {"万": 10**4, "亿": 10**8}
CHINESE_NUMERALS = "".join((*_CHINESE_DIGITS, *_CHINESE_UNITS, *CHINESE_SCALES))


def read_digits(text: str) -> Decimal | None:
    """1,234.5 and 1.234,5 alike. A lone point is a decimal point."""
    plain = re.sub(r"['’\s]", "", text).replace("，", ",")
    if re.search(r",\d\d?$", plain) or plain.count(".") > 1 or plain.startswith("0,"):
        plain = plain.replace(".", "").replace(",", ".")
    plain = plain.replace(",", "")
    return Decimal(plain) if re.fullmatch(r"\d*\.?\d+", plain) else None


def read_roman(text: str) -> int | None:
    if not _ROMAN.fullmatch(text.lower()):
        return None
    digits = [_ROMAN_DIGITS[letter] for letter in text.lower()]
    return sum(-digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True))


def read_letter(text: str) -> int | None:
    """a is 1, and after z the letters double: aa is 27."""
    if not re.fullmatch(r"([a-z])\1{0,2}", text.lower()):
        return None
    return 26 * (len(text) - 1) + ord(text[0].lower()) - ord("a") + 1


def read_english(text: str) -> int | None:
    words = [word for word in re.split(r"[\s-]+", text.lower().strip()) if word != "and"]
    total = group = 0
    for word in words:
        if word in ENGLISH_WORDS:
            group += ENGLISH_WORDS[word]
        elif word == "hundred":
            group = (group or 1) * 100
        elif word in ENGLISH_SCALES:
            total, group = total + (group or 1) * ENGLISH_SCALES[word], 0
        else:
            return None
    return total + group if words else None


def read_chinese(text: str) -> int | None:
    if not text or any(character not in CHINESE_NUMERALS for character in text):
        return None
    if all(character in _CHINESE_DIGITS for character in text):  # digit by digit, as in years
        return int("".join(str(_CHINESE_DIGITS[character]) for character in text))
    for scale in ("亿", "万"):
        high, found, low = text.partition(scale)
        if found:
            return (read_chinese(high) or 1) * CHINESE_SCALES[scale] + _read_remainder(low, CHINESE_SCALES[scale])
    for position, character in enumerate(text):
        if character in _CHINESE_UNITS:
            unit = _CHINESE_UNITS[character]
            return (read_chinese(text[:position]) or 1) * unit + _read_remainder(text[position + 1 :], unit)
    return None


def _read_remainder(text: str, unit: int) -> int:
    # A lone digit after a unit counts in the next unit down: 一万五 is 15,000, 一万零五 is 10,005.
    return _CHINESE_DIGITS[text] * unit // 10 if text in _CHINESE_DIGITS else read_chinese(text) or 0
