"""What has been done to the print: struck out, blacked out, blotted, or left as a blank to fill in."""

import re
from collections.abc import Sequence

import cv2
import numpy as np

from clausewise.extractors.characters import UNREADABLE
from clausewise.extractors.scans.areas import Area, areas_of, opened
from clausewise.extractors.scans.recogniser import Glyph, spell
from clausewise.extractors.scans.spelling import HAN
from clausewise.extractors.scans.strips import Strip

_REDACTION, _BLANK = "[***]", "____"


def split_struck(glyphs: list[Glyph], strip: Strip) -> tuple[list[Glyph], list[list[Glyph]], Strip]:
    """The live glyphs, each run with a line through it, and the strip without those runs."""
    struck = []
    for left, right in _strikes(strip):
        under = [glyph for glyph in glyphs if left <= glyph.x <= right]
        text, length = spell(under), (right - left) / strip.height
        if not re.search(r"\w", text) or (HAN.search(text) and length < 1.8):
            continue  # a dash, or a Chinese character's own stroke
        others = [glyph for glyph in glyphs if glyph not in under]
        if length > 1.4:
            struck.append(under)
            glyphs, strip = others, strip.without(left, right)
        elif re.search(r"[0-35-9]", text):  # too short to be sure of; the bars of "44" join up by themselves
            glyphs, strip = _insert(others, UNREADABLE, left, right), strip.without(left, right)
    return glyphs, struck, strip


def mark_blots(glyphs: list[Glyph], strip: Strip) -> list[Glyph]:
    """The recogniser passes over solid ink without a doubt, and would read a half-blotted 30 as 3."""
    height = strip.height
    solid = opened((strip.pixels < 110).astype(np.uint8), 0.55 * height, 0.4 * height)
    for blot in areas_of(solid):
        left, right = float(strip.columns[blot.x0]), float(strip.columns[blot.x1 - 1])
        under = [glyph for glyph in glyphs if left <= glyph.x <= right]
        symbol = any(glyph.confidence > 0.9 and glyph.character.strip() for glyph in under)
        if blot.width < 1.2 * height and (symbol or blot.x0 < 0.3 * height):
            continue  # a bullet, a ticked box or heavy type
        bar = blot.width > 1.2 * height and solid[blot.slices].mean() > 0.9
        glyphs = _insert(
            [glyph for glyph in glyphs if glyph not in under], _REDACTION if bar else UNREADABLE, left, right
        )
    return glyphs


def mark_sealed(glyphs: list[Glyph], seals: Sequence[Area]) -> list[Glyph]:
    """Under a seal only what reads surely is kept, and each run of the rest is one unreadable character."""
    kept: list[Glyph] = []
    for glyph in glyphs:
        doubtful = glyph.confidence < 0.9 and any(seal.x0 < glyph.x < seal.x1 for seal in seals)
        if not doubtful or glyph.character == " ":
            kept.append(glyph)
        elif not kept or kept[-1].character != UNREADABLE:
            kept.append(glyph.spelt(UNREADABLE))
    return kept


def mark_blanks(glyphs: list[Glyph], strip: Strip, across: Sequence[Area]) -> list[Glyph]:
    """A stroke on the baseline with nothing written on it was left to be filled in."""
    row, height = strip.area, strip.height
    for stroke in across:
        on_baseline = row.y0 + 0.65 * height < (stroke.y0 + stroke.y1) / 2 < row.y1 + 0.2 * height
        if on_baseline and stroke.gap_to(row) < 2 * height:
            glyphs = [g for g in glyphs if g.character != "_" or not stroke.x0 - height < g.x < stroke.x1 + height]
            if not any(stroke.x0 < glyph.x < stroke.x1 and glyph.character != " " for glyph in glyphs):
                glyphs = _insert([g for g in glyphs if not stroke.x0 < g.x < stroke.x1], _BLANK, stroke.x0, stroke.x1)
    return glyphs


def _strikes(strip: Strip) -> list[tuple[float, float]]:
    height = strip.height
    ink = (strip.pixels < 128).astype(np.uint8)
    found = []
    for stroke in areas_of(opened(cv2.dilate(ink, np.ones((2, 1), np.uint8)), 1, height)):
        columns = ink[:, stroke.x0 : stroke.x1]
        cover = columns.mean(axis=1)
        level = stroke.y0 + int(cover[stroke.y0 : stroke.y1].argmax())
        reach = max(round(0.16 * height), 2)
        if not 0.3 * height < level < 0.7 * height or level + reach >= height:
            continue
        # Letters stand out on both sides of it, and are not themselves one smear.
        above, below = cover[max(level - reach, 0)], cover[level + reach]
        darkest = strip.pixels[max(level - 1, 0) : level + 2, stroke.x0 : stroke.x1].min(axis=0)
        lightest_beside = np.percentile(
            strip.pixels[[max(level - reach, 0), level + reach], stroke.x0 : stroke.x1], 85, axis=1
        )
        crisp = np.percentile(darkest, 95) < 80 and lightest_beside.min() > 200
        if crisp and min(above, below) > 0.12 and max(above, below) < 0.8:
            found.append((float(strip.columns[stroke.x0]), float(strip.columns[stroke.x1 - 1])))
    return found


def _insert(glyphs: list[Glyph], text: str, left: float, right: float) -> list[Glyph]:
    step = (right - left) / len(text)
    added = [Glyph(letter, left + (index + 0.5) * step, 1.0) for index, letter in enumerate(text)]
    if text != UNREADABLE:
        added = [Glyph(" ", left, 1.0), *added, Glyph(" ", right, 1.0)]
    return sorted([*glyphs, *added], key=lambda glyph: glyph.x)
