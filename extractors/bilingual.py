"""A contract printed in two languages side by side is two texts, each running down its own column."""

from collections.abc import Sequence

from clausewise.document.geometry import Line
from clausewise.extractors.characters import detect_language
from clausewise.extractors.columns import Band
from clausewise.extractors.source import Block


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


def _lines(blocks: Sequence[Block]) -> list[Line]:
    return [line for block in blocks for line in ([block] if isinstance(block, Line) else block.lines)]


def _text(blocks: Sequence[Block]) -> str:
    return "".join(line.text for line in _lines(blocks))
