"""Find where the text cites a clause or an exhibit, and read what it says. Nothing is looked up here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from clausewise.document import numerals
from clausewise.document.contract import Document
from clausewise.document.forms.references import ReferenceForms, Unit
from clausewise.document.geometry import Span

Direction = Literal["this", "above", "below", "here", ""]
_DIRECTIONS: tuple[Direction, ...] = ("this", "above", "below", "here")
_LOOK_BACK = 60
_DEEPEST = 4  # of "clause (i) of paragraph (a) of Section 2 of Part B"
_LONGEST_STEP = 15  # from one item of a cited list to the next


@dataclass(frozen=True)
class Level:
    numeral: str
    bracketed: bool


@dataclass(frozen=True)
class Item:
    """One number of a list. In "12.2(b)-(d)" the second has all three levels."""

    span: Span
    end: int  # after any caption
    name: str  # in full: "12.2(d)"
    levels: tuple[Level, ...]
    local: bool  # it names no top-level clause, as "(ii)" does not
    caption: str
    closes_range: bool


@dataclass(eq=False)
class Mention:
    span: Span
    word: str  # as printed, in lower case; empty for a bare number
    unit: Unit
    items: tuple[Item, ...]  # none in "this Article"
    direction: Direction
    end: int  # after any word of direction
    inside: "Mention | None" = None  # "Exhibit B" for "Section 2 of Exhibit B"
    maybe_inside: bool = False  # only a comma or a list ties it to that one
    owner: str | None = None  # the document it is said to be in; empty if that is not named, as in "thereof"
    owner_is_this: bool = False
    definition: str = ""  # the term in whose definition it is said to be


def find_mentions(document: Document) -> list[Mention]:
    forms, text = document.language.references, document.text
    cued = list(find_cues(text, forms.cues))
    numbered = [match for at in cued if (match := forms.clauses.match(text, at) or forms.exhibits.match(text, at))]
    numbered += forms.bare.finditer(text)
    starts = {match.start("unit") for match in numbered}
    unnumbered = [m for at in cued if (m := forms.unnumbered.match(text, at)) and m.start("unit") not in starts]
    mentions: list[Mention] = []
    for match in sorted((*numbered, *unnumbered), key=re.Match.start):
        if (not mentions or mentions[-1].span.end <= match.start()) and document.sentences_in(Span(*match.span())):
            mentions.append(_read(match, forms))
    _connect(mentions, text, forms)
    return mentions


def find_cues(text: str, cues: tuple[str, ...]) -> Iterator[int]:
    lowered = text.replace("İ", "I").lower()  # the one letter whose lower case is longer
    for cue in cues:
        at = -1
        while (at := lowered.find(cue, at + 1)) >= 0:
            yield at


def _read(match: re.Match[str], forms: ReferenceForms) -> Mention:
    text, groups = match.string, match.groupdict()
    word = re.sub(r"[- ]", "", match["unit"].lower())
    unit = forms.units.get(word, "section")
    span = Span(match.start() if word else match.start("list"), match.end())
    after = forms.direction.match(text, span.end)
    said = groups | ({name: value for name, value in after.groupdict().items() if value} if after else {})
    direction: Direction = next((name for name in _DIRECTIONS if said.get(name) is not None), "")
    mention = Mention(span, word, unit, (), direction, after.end() if after else span.end)
    if "list" not in groups:
        return mention
    mention.items = tuple(_items(match, forms.exhibit_item if unit == "exhibit" else forms.item, forms))
    if mention.items and mention.items[-1].end < span.end:
        mention.span = span = Span(span.start, mention.items[-1].end)
        mention.end = span.end
    start = max(span.start - _LOOK_BACK, 0)
    if forms.this_before.search(text, max(span.start - 6, 0), span.start):
        mention.direction = "this"
    elif defined := forms.in_definition.match(text, span.end):
        mention.definition = defined["term"]
    elif forms.in_recitals.match(text, span.end):
        mention.unit = "recital"
    elif owner := forms.owner_after.match(text, span.end) or forms.owner_before.search(text, start, span.start):
        mention.owner, mention.owner_is_this = owner["name"] or "", bool(owner.groupdict().get("this"))
    return mention


def _items(match: re.Match[str], pattern: re.Pattern[str], forms: ReferenceForms) -> Iterator[Item]:
    text, position = match.string, match.start("list")
    previous: Item | None = None
    for found in pattern.finditer(text, *match.span("list")):
        groups = found.groupdict()
        levels = tuple(Level(level["n"], bool(level["bracket"])) for level in forms.level.finditer(found["number"]))
        if len(levels) > 1 and not levels[1].numeral.strip("0"):  # 7.0 is 7
            levels = (levels[0], *levels[2:])
        local = groups.get("local") is not None
        name = found["number"]
        if local and previous:
            # A range cannot end in the citing sentence's own item, so "(a)-(i)" is nine letters.
            dashed = text[position : found.start()] in ("-", "–")
            kept = _shared_levels(previous, levels)
            if kept is None and dashed and previous.levels[-1].bracketed:
                kept = previous.levels[:-1]
            if kept is None:
                return
            name = _prefix(previous.name, len(kept), forms) + name
            levels, local = (*kept, *levels), previous.local
        caption = groups.get("caption") or groups.get("quoted") or ""
        closes_range = bool(forms.range_word.search(text, position, found.start()))
        previous = Item(
            Span(found.start("number"), found.end("number")), found.end(), name, levels, local, caption, closes_range
        )
        yield previous
        position = found.end()


def _shared_levels(previous: Item, levels: tuple[Level, ...]) -> tuple[Level, ...] | None:
    """The later item replaces the last level of its own kind: (c) after 2(a)(iv) is 2(c).

    With no such level it is no item at all, but the citing sentence's own: "under Section 7.9 or (y) on demand".
    """
    first = 0 if previous.local else 1
    for at in range(len(previous.levels) - 1, first - 1, -1):
        if _can_follow(previous.levels[at], levels[0]):
            return previous.levels[:at]
    return None


def _prefix(name: str, levels: int, forms: ReferenceForms) -> str:
    starts = [level.start() for level in forms.level.finditer(name)]
    return name[: starts[levels]] if 0 < levels < len(starts) else ""


def _can_follow(earlier: Level, later: Level) -> bool:
    first, second = earlier.numeral, later.numeral
    if first.isupper() != second.isupper() or first.isascii() != second.isascii():
        return False
    if not first.isalpha() or not second.isalpha() or not first.isascii():
        return first.isalpha() == second.isalpha() and earlier.bracketed >= later.bracketed
    romans = numerals.read_roman(first), numerals.read_roman(second)
    if romans[0] and romans[1] and 0 < romans[1] - romans[0] < _LONGEST_STEP:
        return True
    step = (numerals.read_letter(second) or 0) - (numerals.read_letter(first) or 0)
    # Straight after (a), "(i)" is a numeral.
    return 0 < step <= (3 if second.lower() in ("i", "ii", "x") else _LONGEST_STEP)


def _connect(mentions: list[Mention], text: str, forms: ReferenceForms) -> None:
    """From the right, since in "Section 1 and Section 2 of the Lease" the owner follows only the last."""
    pairs = list(pairwise(mentions))
    for first, second in reversed(pairs):
        gap = first.end, second.span.start
        if not first.items:
            continue
        if forms.inside_next.fullmatch(text, *gap) and _holds(second, first) and _depth(second) < _DEEPEST:
            first.inside = second
        elif not forms.joined.fullmatch(text, *gap) or first.direction or first.owner is not None:
            continue
        elif first.unit == second.unit:
            first.inside, first.maybe_inside = second.inside, True
        elif "exhibit" in (first.unit, second.unit):
            continue
        first.owner, first.owner_is_this = second.owner, second.owner_is_this
    for first, second in pairs:
        gap = first.end, second.span.start
        if second.inside or second.owner is not None or not second.items or first.inside is second:
            continue
        if (
            forms.inside_previous.fullmatch(text, *gap)
            and len(first.items) < 2
            and _encloses(first, second)
            and _depth(first) < _DEEPEST
        ):
            second.inside, second.maybe_inside = first, not second.items[0].local
            second.owner, second.owner_is_this = first.owner, first.owner_is_this
        elif first.owner and first.unit == second.unit and not second.direction and forms.joined.fullmatch(text, *gap):
            second.owner, second.owner_is_this = first.owner, first.owner_is_this


def _depth(mention: Mention) -> int:
    outer, depth = mention.inside, 0
    while outer and depth < _DEEPEST:
        outer, depth = outer.inside, depth + 1
    return depth


def _holds(outer: Mention, inner: Mention) -> bool:
    """Whether one can be inside the other, which "Section 2 to Section 5" is not."""
    local = inner.items[0].local and not (outer.items and outer.items[0].local and outer.word == inner.word)
    return outer.unit not in ("sentence", "text") and (local or outer.word != inner.word)


def _encloses(outer: Mention, inner: Mention) -> bool:
    larger = outer.unit in ("exhibit", "part", "article") and inner.unit not in ("exhibit", outer.unit)
    dotted = any(not level.bracketed and level.numeral.isdecimal() for level in inner.items[0].levels[1:2])
    return (larger and not (dotted and outer.unit == "article" and outer.end < inner.span.start)) or inner.items[
        0
    ].local
