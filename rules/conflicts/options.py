"""Tick boxes and numbered choices on a form."""

import re
from collections.abc import Iterator

from clausewise.document.geometry import Span
from clausewise.document.numerals import read_chinese
from clausewise.rules.conflicts.rulebook import Wording

_OPTION_CHARACTERS = 400


def read_options(text: str, wording: Wording) -> tuple[str, list[Span]]:
    """The text with spaces for the options not taken, and the choices that were never made, with their options."""
    dropped = [Span(*box.span()) for box in wording.matches("unticked", text)]
    unmade = []
    for choice in wording.matches("choice", text):
        chosen = [_number(digit) for digit in re.findall(r"[1-9一二三四五]", choice["chosen"])]
        options = list(_options(text, choice.end(), wording))
        dropped += (option for number, option in enumerate(options, start=1) if number not in chosen)
        if options and not chosen:
            unmade.append(Span(choice.start(), options[-1].end))
    pieces, position = [], 0
    for span in sorted(dropped):
        pieces += [text[position : span.start], " " * (span.end - max(span.start, position))]
        position = max(position, span.end)
    return "".join((*pieces, text[position:])), unmade


def _options(text: str, position: int, wording: Wording) -> Iterator[Span]:
    """The items numbered 1, 2, 3 that follow. Each runs to the next, or to the end of its paragraph."""
    starts: list[int] = []
    while marker := wording.search("item", text, position, position + _OPTION_CHARACTERS):
        if _number(marker["number"]) != len(starts) + 1:
            break
        starts.append(marker.start())
        position = marker.end()
    for start, following in zip(starts, [*starts[1:], len(text)], strict=False):
        line_end = text.find("\n", start, following)
        yield Span(start, following if line_end < 0 else line_end)


def _number(numeral: str) -> int | None:
    return int(numeral) if numeral.isdecimal() else read_chinese(numeral)
