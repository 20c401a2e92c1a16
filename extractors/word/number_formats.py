"""Spell a counter in one of Word's number formats."""

from collections.abc import Callable

from clausewise.document.numerals import ENGLISH_WORDS

_LARGEST_SPELLED = 9_999
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_WORDS = {number: word for word, number in ENGLISH_WORDS.items()}
_IRREGULAR_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"}
_IRREGULAR_ORDINALS |= {"nine": "ninth", "twelve": "twelfth"}
_HAN_DIGITS = "〇一二三四五六七八九"


def spell(number: int, form: str) -> str:
    """Word falls back on digits for a form it does not know and for a number the form cannot show."""
    if form == "none":
        return ""
    if form == "decimalZero":
        return f"{number:02}"
    if form.startswith("0"):  # a custom form, given by example: "001, 002, 003, ..."
        return str(number).zfill(min(len(form.partition(",")[0]), 5))
    return _FORMS[form](number) if form in _FORMS and 0 < number <= _LARGEST_SPELLED else str(number)


def _roman(number: int) -> str:
    letters = ""
    for letter, worth in _ROMAN.items():
        count, number = divmod(number, worth)
        letters += letter * count
    return letters


def _repeating(alphabet: str) -> Callable[[int], str]:
    """After z come aa and bb."""
    return lambda number: alphabet[(number - 1) % len(alphabet)] * ((number - 1) // len(alphabet) % 30 + 1)


def _series(characters: str) -> Callable[[int], str]:
    return lambda number: characters[number - 1] if number <= len(characters) else str(number)


def _run_from(first: str, count: int) -> Callable[[int], str]:
    return _series("".join(chr(ord(first) + step) for step in range(count)))


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _words(number: int) -> str:
    for unit, word in ((1000, "thousand"), (100, "hundred")):
        if number >= unit:
            return f"{_words(number // unit)} {word}" + (f" {_words(number % unit)}" if number % unit else "")
    return _WORDS.get(number) or f"{_WORDS[number - number % 10]}-{_WORDS[number % 10]}"


def _ordinal_words(number: int) -> str:
    words = _words(number)
    last = words.replace("-", " ").rpartition(" ")[2]
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return words.removesuffix(last) + _IRREGULAR_ORDINALS.get(last, regular)


def _han_digits(number: int) -> str:
    return "".join(_HAN_DIGITS[int(digit)] for digit in str(number))


def _han(number: int, digits: str = "零一二三四五六七八九", units: str = "十百千") -> str:
    text = ""
    for place, digit in reversed(list(enumerate(map(int, reversed(str(number)))))):
        if digit:
            text += digits[digit] + ("", *units)[place]
        elif not text.endswith(digits[0]):
            text += digits[0]
    text = text.rstrip(digits[0])
    return text[1:] if text.startswith("一十") else text


_FORMS: dict[str, Callable[[int], str]] = {
    "lowerLetter": _repeating("abcdefghijklmnopqrstuvwxyz"),
    "upperLetter": _repeating("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    "lowerRoman": _roman,
    "upperRoman": lambda number: _roman(number).upper(),
    "ordinal": _ordinal,
    "cardinalText": lambda number: _words(number).capitalize(),
    "ordinalText": lambda number: _ordinal_words(number).capitalize(),
    "numberInDash": "- {} -".format,
    "chicago": _repeating("*†‡§"),
    "chineseCounting": lambda number: _han(number) if number < 100 else _han_digits(number),
    "taiwaneseCounting": lambda number: _han(number) if number < 100 else _han_digits(number),
    "chineseCountingThousand": _han,
    "taiwaneseCountingThousand": _han,
    "japaneseCounting": _han,  # what Word picks when 一、 is typed in a Chinese document
    "chineseLegalSimplified": lambda number: _han(number, "零壹贰叁肆伍陆柒捌玖", "拾佰仟"),
    "ideographLegalTraditional": lambda number: _han(number, "零壹貳參肆伍陸柒捌玖", "拾佰仟"),
    "ideographDigital": _han_digits,
    "taiwaneseDigital": _han_digits,
    "japaneseDigitalTenThousand": _han_digits,
    "koreanDigital2": _han_digits,
    "ideographTraditional": _series("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": _series("子丑寅卯辰巳午未申酉戌亥"),
    "decimalEnclosedCircle": _run_from("①", 20),
    "decimalEnclosedCircleChinese": _run_from("①", 20),
    "decimalEnclosedParen": "({})".format,
    "decimalEnclosedFullstop": "{}.".format,
    "ideographEnclosedCircle": lambda number: f"（{_han(number)}）",
}
