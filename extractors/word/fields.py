"""What a field's code means: the bookmark it refers to, or the text Word draws for it without storing any."""

import re

from clausewise.extractors.symbols import symbol
from clausewise.extractors.word.content import BLANK, Field
from clausewise.extractors.word.lists import List, Lists
from clausewise.extractors.word.markup import VAL, W, child, integer, is_on, value
from clausewise.extractors.word.number_formats import spell

_REFERENCE = re.compile(r'(?i)\s*(?:REF\s+"?|(?=_Ref))([^\s"\\]+)')
_SHOWS_NUMBER = re.compile(r"(?i)\\[nrw]\b")
_CIRCLED = re.compile(r"(?i)\\o\s*\\ac\s*\(([○□])\s*,\s*(\w{1,2}|[√×])\)")
_FONT = re.compile(r'\\f\s*"([^"]*)"')
_AUTOMATIC_NUMBERS = {"AUTONUM": "legaldefault", "AUTONUMLGL": "legaldefault", "AUTONUMOUT": "outlinedefault"}


def referred_bookmark(code: str) -> str | None:
    """A REF that only repeats a name or a date typed elsewhere is no cross-reference."""
    match = _REFERENCE.match(code)
    bookmark = match[1].lower() if match else ""
    return bookmark if bookmark.startswith("_ref") or (bookmark and _SHOWS_NUMBER.search(code)) else None


def drawn_text(field: Field, lists: Lists, own_list: tuple[List, int] | None, heading_level: int) -> str:
    """For a field with no stored result. `own_list` is the list and level of its paragraph."""
    kind, first, rest = [*field.code.split(maxsplit=2), "", "", ""][:3]
    kind = kind.upper()
    if (box := child(field.form_data, "checkBox")) is not None:
        state = child(box, "checked")
        return "☒" if is_on(child(box, "default") if state is None else state) else "☐"
    if (menu := child(field.form_data, "ddList")) is not None:
        entries = dict(enumerate(entry.get(VAL, "") for entry in menu.iter(W + "listEntry")))
        return entries.get(integer(value(menu, "result") or value(menu, "default")) or 0, BLANK)
    if kind == "LISTNUM":
        return _list_number(field.code, lists.by_name.get(first.strip('"').lower()), lists, own_list)
    if kind in _AUTOMATIC_NUMBERS:
        return lists.advance(lists.by_name[_AUTOMATIC_NUMBERS[kind]], heading_level if kind != "AUTONUM" else 0)
    if kind == "SYMBOL":
        font = _FONT.search(rest)
        return symbol(font[1] if font else "", f"{integer(first):x}" if integer(first) else first)
    if kind == "EQ" and (enclosed := _CIRCLED.search(field.code)):
        ticked = {"√": "☑", "×": "☒"}.get(enclosed[2])
        return ticked or spell(integer(enclosed[2]) or 0, "decimalEnclosedCircle").lstrip("0") or enclosed[2]
    return {"FORMTEXT": BLANK, "MACROBUTTON": rest.strip()}.get(kind, "")


def _list_number(code: str, named: List | None, lists: Lists, own_list: tuple[List, int] | None) -> str:
    switches = {letter.lower(): int(number) for letter, number in re.findall(r"(?i)\\([ls])\s*(\d{1,5})", code)}
    numbered = named or (own_list[0] if own_list else lists.latest) or lists.by_name["numberdefault"]
    level = switches.get("l", own_list[1] + 2 if own_list else 1) - 1
    return lists.advance(numbered, level, switches.get("s")) if level in numbered.levels else ""
