"""Find the printed rows of a level page from its ink alone.

A neural detector costs more than a second a page and skips lone clause numbers. This accounts for every mark.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from clausewise.extractors.scans.areas import Area, areas_of
from clausewise.extractors.scans.marks import Marks
from clausewise.extractors.scans.recogniser import Pixels


def find_rows(marks: Marks) -> list[list[Area]]:
    """From top to bottom, each row as its runs of text from left to right."""
    height = marks.letter_height
    letters = marks.letters
    smeared = cv2.morphologyEx(letters, cv2.MORPH_CLOSE, np.ones((1, int(1.2 * height) | 1), np.uint8))
    pieces = [piece for area in areas_of(smeared) for piece in _split(area, letters, smeared, height)]
    rows: list[list[Area]] = []
    at_level: dict[int, list[list[Area]]] = {}
    for piece in sorted(pieces, key=lambda piece: (piece.height < 0.6 * height, -piece.width)):
        level = (piece.y0 + piece.y1) // (2 * height)
        near = [row for step in range(-2, 3) for row in at_level.get(level + step, ())]
        row = max(near, key=lambda row: _fit(piece, row, height), default=None)
        if row is not None and _fit(piece, row, height) > 0.5:
            row.append(piece)
        elif piece.height >= 0.55 * height and (piece.width > 3 or piece.height > 0.8 * height):
            rows.append([piece])
            at_level.setdefault(level, []).append(rows[-1])
    rows.sort(key=lambda row: row[0].y0 + row[0].y1)
    return [_merge([*row, *_under_seals(row, marks)], height) for row in rows]


def _under_seals(row: list[Area], marks: Marks) -> Iterator[Area]:
    """Where a row that runs up to a seal goes on beneath it."""
    main = row[0]
    for seal in marks.seals:
        off_centre = (main.y0 + main.y1 - seal.y0 - seal.y1) / seal.height
        if abs(off_centre) < 1:
            inset = round(seal.width * (1 - (1 - off_centre**2) ** 0.5) / 2)
            chord = Area(seal.x0 + inset, main.y0, seal.x1 - inset, main.y1)
            if any(area.gap_to(chord) < marks.letter_height for area in row):
                yield chord


def _split(area: Area, letters: Pixels, smeared: Pixels, height: int) -> list[Area]:
    """Part lines that touch, at the level with least ink between them."""
    if area.height < 2.1 * height:
        return [area]
    profile = np.convolve(letters[area.slices].sum(axis=1), np.ones(3), "same")
    lesser_peak = np.minimum(np.maximum.accumulate(profile), np.maximum.accumulate(profile[::-1])[::-1])
    margin = max(int(0.7 * height), 1)
    depth = (profile / (lesser_peak + 1))[margin:-margin]
    if depth.min() > 0.25:
        return [area]
    cut = area.y0 + margin + int(depth.argmin())
    parts = []
    for half in (area._replace(y1=cut), area._replace(y0=cut + 1)):
        for x0, y0, x1, y1 in areas_of(smeared[half.slices]):
            part = Area(half.x0 + x0, half.y0 + y0, half.x0 + x1, half.y0 + y1)
            parts += _split(part, letters, smeared, height)
    return parts


def _fit(piece: Area, row: list[Area], height: int) -> float:
    """Over a half if the piece belongs in the row."""
    nearest = min((area for area in row if area.height >= 0.55 * height), key=piece.gap_to)
    gap, shared = piece.gap_to(nearest), piece.shared_height(nearest)
    if piece.height < 0.6 * height:  # a dot, a dash or a stroke of a Chinese character, unless it is a speck
        reach = 6 * height if piece.width > 0.5 * height else height
        if piece.width > 0.25 * height and abs(piece.y0 + piece.y1 - nearest.y0 - nearest.y1) < 0.6 * height:
            reach = 30 * height
        return (shared + 0.25 * height) / piece.height if gap < reach and shared > -2 else 0
    if max(piece.height, nearest.height) > 2.5 * min(piece.height, nearest.height) and gap > 0:
        return 0
    return shared / min(piece.height, nearest.height)


def _merge(row: list[Area], height: int) -> list[Area]:
    merged: list[Area] = []
    for area in sorted(row):
        if area.height < 0.3 * height and area.width < 2 * height:  # a speck must not make the row taller
            area = area._replace(
                y0=min(max(area.y0, row[0].y0), row[0].y1 - 1), y1=max(min(area.y1, row[0].y1), row[0].y0 + 1)
            )
        if merged and area.gap_to(merged[-1]) < 1.2 * height:
            merged[-1] = merged[-1].union(area)
        else:
            merged.append(area)
    return merged
