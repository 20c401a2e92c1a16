"""A contract printed in two languages side by side is two texts, whether they run down two columns or take turns."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from clausewise.document.geometry import Line
from clausewise.extractors.characters import chinese_share, detect_language, is_bilingual
from clausewise.extractors.columns import Band
from clausewise.extractors.source import Block, Grid

_FEWEST_TURNS = 5


def split_versions(bands: Sequence[Band]) -> tuple[list[Block], list[Line]]:
    """The body in reading order and, if it is bilingual, the right-hand version apart from it."""
    paired = [band for band in bands if len(band.columns) == 2]
    differing = sum(detect_language(_text(b.columns[0])) is not detect_language(_text(b.columns[1])) for b in paired)
    bilingual = 2 * differing > len(paired)
    body: list[Block] = []
    translation: list[Line] = []
    for band in bands:
        if bilingual and len(band.columns) == 2:
            body += band.columns[0]
            translation += _lines(band.columns[1])
        else:
            body += [block for column in band.columns for block in column]
    return body, translation


def split_alternating(blocks: Sequence[Block]) -> tuple[Sequence[Block], list[Line]]:
    """The same, where the languages take turns by paragraph or by cell. The one that comes first is the body."""
    runs = [block.lines if isinstance(block, Grid) and _is_parallel(block) else [block] for block in blocks]
    flat = [block for run in runs for block in run]
    sides = [_script(block.text) if isinstance(block, Line) else None for block in flat]
    worded = [side for side, block in zip(sides, flat, strict=True) if side and len(_text([block]).encode()) > 30]
    turns = sum(one != other for one, other in pairwise(worded))
    if turns < _FEWEST_TURNS or not is_bilingual(_text(flat)):
        return blocks, []
    versions: dict[bool, list[Block]] = {True: [], False: []}
    following = worded[0]
    for side, block in zip(reversed(sides), reversed(flat), strict=True):
        following = side or following  # a bare number goes with the words after it
        versions[following == worded[0] or isinstance(block, Grid)].append(block)
    return versions[True][::-1], _lines(versions[False][::-1])


def _is_parallel(grid: Grid) -> bool:
    """Whether most of its rows hold a sentence in each language."""
    rows: defaultdict[int, set[str | None]] = defaultdict(set)
    for cell in grid.cells:
        words = _text(cell.lines)
        rows[cell.row].add(_script(words) if len(words.encode()) > 40 else None)
    return 2 * sum({"en", "zh"} <= scripts for scripts in rows.values()) >= len(rows)


def _script(text: str) -> str | None:
    if text.isascii():
        return "en" if sum(map(str.isalpha, text[:40])) > 3 else None
    return "zh" if chinese_share(text) > 0.5 else "en"


def _lines(blocks: Sequence[Block]) -> list[Line]:
    return [line for block in blocks for line in ([block] if isinstance(block, Line) else block.lines)]


def _text(blocks: Sequence[Block]) -> str:
    return "".join(line.text for line in _lines(blocks))
