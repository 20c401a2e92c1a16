"""Running prose in columns, whose white space lines up as a table's does."""

from collections.abc import Sequence
from itertools import pairwise

from clausewise.extractors.tables.draft import Extent
from clausewise.extractors.tables.pieces import Phrase, PrintedRow
from clausewise.extractors.tables.wording import HAN, is_closed, length

_FEWEST_LINES = 12
_PROSE_LINE = 30


def find_page_gutter(rows: Sequence[PrintedRow]) -> float | None:
    """The middle of a page that is set in two columns of prose."""
    if len(rows) < _FEWEST_LINES:
        return None
    left, right = min(row.phrases[0].x0 for row in rows), max(row.phrases[-1].x1 for row in rows)
    candidates = [left + (right - left) * share / 100 for share in (50, 49, 51, 48, 52, 46, 54)]
    central = [p for row in rows for p in row.phrases if p.x0 < max(candidates) and p.x1 > min(candidates)]
    crossing, gutter = min(((sum(p.x0 < x < p.x1 for p in central), x) for x in candidates), key=lambda pair: pair[0])
    if crossing > 0.15 * len(rows):
        return None
    for on_left in (True, False):
        sides = ([phrase.text for phrase in row.phrases if (phrase.x0 < gutter) == on_left] for row in rows)
        lines = [side for side in sides if side]
        flowing = sum(_runs_on(side[0]) and length(" ".join(side)) > 20 for side in lines)
        if flowing < max(_FEWEST_LINES / 3, 0.3 * len(lines)):
            return None
    return gutter


def find_prose_gutter(rows: Sequence[PrintedRow], columns: Sequence[Extent]) -> float | None:
    """Where the rows divide, if a column of running prose stands beside the rest."""
    start, end = columns[0][0], columns[-1][1]
    for index, (before, after) in enumerate(pairwise(columns), start=1):
        gutter = (before[1] + after[0]) / 2
        if not 0.3 < (gutter - start) / (end - start) < 0.7:
            continue
        if index <= 3 and _is_prose(rows, start, before[1]):
            return gutter
        # On the right it may be a table's last column, but then it is the widest by far.
        if len(columns) - index <= 3 and end - after[0] < 0.52 * (end - start) and _is_prose(rows, after[0], end):
            return gutter
    return None


def _is_prose(rows: Sequence[PrintedRow], left: float, right: float) -> bool:
    lines: list[Phrase] = [p for row in rows for p in row.phrases if left <= (p.x0 + p.x1) / 2 <= right]
    full = [p.text for p in lines if p.x1 - p.x0 > 0.8 * (right - left) and length(p.text) > _PROSE_LINE]
    flowing = sum(_runs_on(text) and not is_closed(text) for text in full)
    return flowing >= 3 and 2 * len(full) > len(lines) > 0.6 * len(rows)


def _runs_on(text: str) -> bool:
    """Whether a line starts in mid-sentence. Chinese has no capitals to show it, but its prose has commas."""
    return text[0].islower() or (bool(HAN.match(text)) and any(mark in text for mark in "，。；"))
