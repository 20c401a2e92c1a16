"""Wording with a line through it, as in an exported redline, is deleted and not part of the contract."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from clausewise.document.geometry import Box, Line

_THROUGH_FROM, _THROUGH_TO = 0.38, 0.68  # of a line's height, from its top: underlining is lower


def split_struck(lines: Sequence[Line], rules: Sequence[Box]) -> tuple[list[Line], list[Line]]:
    """The lines without their struck wording, and that wording."""
    across = sorted((rule for rule in rules if rule.width > 3 and rule.height < 2), key=_level)
    kept: list[Line] = []
    struck: list[Line] = []
    for line in lines:
        box = line.box
        top, bottom = box.y0 + _THROUGH_FROM * box.height, box.y0 + _THROUGH_TO * box.height
        level = across[bisect_left(across, top, key=_level) : bisect_right(across, bottom, key=_level)]
        # A border that happens to cross the text runs on past it.
        strokes = [r for r in level[:100] if r.x0 > box.x0 - box.height and r.x1 < box.x1 + box.height]
        middles = ((line.edges[at] + line.edges[at + 1]) / 2 for at in range(len(line.text) if strokes else 0))
        gone = {at for at, x in enumerate(middles) if any(rule.x0 < x < rule.x1 for rule in strokes)}
        if not any(line.text[at].isalnum() for at in gone):
            kept.append(line)
            continue
        struck += line.without(set(range(len(line.text))) - gone)
        kept += line.without(gone)
    return kept, struck


def _level(rule: Box) -> float:
    return (rule.y0 + rule.y1) / 2
