"""Recover the clause numbers that Word sometimes exports as small pictures beside the text."""

import re
from collections.abc import Sequence
from dataclasses import replace

import pymupdf

from clausewise.document.geometry import Box, Line
from clausewise.extractors.characters import UNREADABLE
from clausewise.extractors.page import Page
from clausewise.extractors.scans.rendering import draw
from clausewise.extractors.scans.transcript import Transcript, cache_path, load, save

_FURTHEST_FROM_TEXT = 90
_LOOKALIKES = {"I": "l", "1": "l", UNREADABLE: "l", "G": "j", "J": "j", "0": "o", "O": "o", "C": "c", "S": "s"}
_PART = rf"[\d{UNREADABLE}]{{1,3}}"
_LABEL = re.compile(rf"\(?(?:{_PART}(?:\.{_PART})*[.)]?|[A-Za-z]{{1,5}}[.)])|[A-Za-z]{{4,9}} {_PART}[.:]?")
_CHINESE_LABEL = re.compile(r"第\w{1,5}|[(（]?\w{1,3}[)）、]")


def find_labels(page: Page) -> dict[Line, Box]:
    """The lines that have a picture as tall as their type just to their left."""
    found: dict[Line, Box] = {}
    for box in page.pictures:
        if not (4 < box.height < 24 and 1.5 < box.width < 80):
            continue
        middle = (box.y0 + box.y1) / 2
        beside = [line for line in page.lines if line.box.y0 < middle < line.box.y1 and line.box.x1 > box.x0 - 20]
        line = min(beside, key=lambda line: line.box.x0, default=None)
        if line and -3 < line.box.x0 - box.x1 < _FURTHEST_FROM_TEXT and box.height < 1.6 * line.box.height:
            other = found.get(line, box)
            corners = min(box.x0, other.x0), min(box.y0, other.y0), max(box.x1, other.x1), max(box.y1, other.y1)
            found[line] = Box(box.page, *corners)
    return found


def join_labels(drawn: pymupdf.Page, page: Page, labels: dict[Line, Box]) -> Page:
    listed = drawn.get_displaylist()
    read = {line: _read(listed, box) for line, box in labels.items()}
    lines = (_join(label, labels[line], line) if (label := read.get(line)) else line for line in page.lines)
    return replace(page, lines=mend_labels(list(lines)))


def mend_labels(lines: Sequence[Line]) -> tuple[Line, ...]:
    """In many typefaces (l), (I) and (1) look alike, and only the labels around tell which it is."""
    mended = list(lines)
    bracketed = [at for at, line in enumerate(lines) if line.confidence and line.text[0] == "("]
    for order, at in enumerate(bracketed):
        line = lines[at]
        if line.text[2:3] != ")" or not (letter := _LOOKALIKES.get(line.text[1])):
            continue
        around = bracketed[max(order - 12, 0) : order + 12]
        level = [other for other in around if abs(lines[other].box.x0 - line.box.x0) < line.box.height]
        before = next((mended[other].text for other in reversed(level) if other < at), "")
        after = next((lines[other].text for other in level if other > at), "")
        fits = before.startswith(f"({chr(ord(letter) - 1)})") or after.startswith(f"({chr(ord(letter) + 1)})")
        if fits and not after.startswith((f"({chr(ord(line.text[1]) + 1)})", "(II)")):
            mended[at] = replace(line, text=f"({letter}){line.text[3:]}")
    return tuple(mended)


def _read(drawn: pymupdf.DisplayList, box: Box) -> Line | None:
    pixmap, _ = draw(drawn, pymupdf.Rect(box.x0, box.y0, box.x1, box.y1), zoom=2)
    path = cache_path(pixmap.samples_mv, pixmap.width)
    if not (transcript := load(path)):
        from clausewise.extractors.scans.reading import transcribe_label

        label = transcribe_label(pixmap)
        transcript = Transcript(pixmap.width, pixmap.height, (label,) if label else ())
        save(path, transcript)
    labels = (line for line in transcript.lines if _LABEL.fullmatch(line.text) or _CHINESE_LABEL.fullmatch(line.text))
    return next(labels, None)


def _join(label: Line, box: Box, line: Line) -> Line:
    count = len(label.text)
    right = min(box.x1, line.box.x0)
    edges = [box.x0 + (right - box.x0) * index / count for index in range(count + 1)]
    own_cell = line.box.x0 - right > 0.9 * line.box.height
    return replace(
        line,
        text=f"{label.text} {line.text}",
        box=replace(line.box, x0=box.x0),
        edges=[*edges, *line.edges],
        cell_starts=(0, *(count + 1 + start for start in line.cell_starts[0 if own_cell else 1 :])),
        confidence=[*label.confidence, *[1.0] * (len(line.text) + 1)],
    )
