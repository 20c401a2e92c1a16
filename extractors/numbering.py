"""Read the number at the start of a line, and find where it fits among the lists that are open."""

from collections.abc import Sequence
from dataclasses import dataclass

from clausewise.document.forms.structure import Numbering
from clausewise.document.geometry import Line
from clausewise.document.language import Language

MAX_DEPTH = 12
# What a number may cost and still open a clause, by how plainly its line starts a paragraph.
TOLERANCE_MID_PARAGRAPH = 0.9
TOLERANCE_AT_BREAK = 5.0


@dataclass(frozen=True)
class Marker:
    """One reading of a line's opening: "(i)" has two, the ninth letter and the first numeral."""

    style: Numbering
    numeral: str
    number: tuple[int, ...]
    end: int
    line: Line

    @property
    def dotted(self) -> bool:
        return len(self.number) > 1


@dataclass(frozen=True)
class Placement:
    cost: float
    depth: int  # how many of the open clauses stay open above it
    marker: Marker


def read_markers(line: Line, language: Language, start: int = 0) -> list[Marker]:
    forms = language.structure
    return [
        Marker(style, match["n"], number, match.end(), line)
        for style in forms.numberings
        if (match := style.pattern.match(line.text, start))
        and (number := style.read(match["n"]))
        and not forms.reference_tail.match(line.text, match.end())
    ]


def place(
    readings: Sequence[Marker],
    open_markers: Sequence[Marker],
    closed: Sequence[Marker],
    upcoming: Sequence[Marker],
) -> Placement | None:
    """The cheapest place for a line: next in an open list costs nothing, gaps and restarts cost more.

    `closed` holds the last marker of each style, and `upcoming` the readings of the next few numbered lines.
    """
    options = []
    for marker in readings:
        following = (*marker.number[:-1], marker.number[-1] + 1)
        later = next((other for other in upcoming if other.style is marker.style), None)
        confirmed = later is not None and later.number in (following, (*marker.number, 1))
        for cost, depth in _options(marker, open_markers, closed):
            # A bare figure is a clause number only in an unbroken, confirmed run.
            if depth < MAX_DEPTH and (marker.style.name != "1" or (cost < 1 and (depth == 0 or confirmed))):
                options.append(Placement(cost - (0.6 if confirmed else 0), depth, marker))
    return min(options, key=lambda option: (option.cost, -option.depth), default=None)


def _options(marker: Marker, open_markers: Sequence[Marker], closed: Sequence[Marker]) -> list[tuple[float, int]]:
    if marker.dotted:
        return [_dotted_option(marker, open_markers)]
    value = marker.number[0]
    options = []
    for depth, sibling in enumerate(open_markers):
        step = value - sibling.number[0]
        if sibling.style is marker.style and not sibling.dotted:
            if 0 <= step <= 4 or marker.style.outermost is not None:
                cost = 0 if step == 1 else 3 if step == 0 else 1 + min(abs(step), 5) / 2
                options.append((cost + _unlikeness(marker, sibling), depth))
            elif value == 1:
                options.append((2.5, depth))
        elif depth == 0 and step == 1 and marker.numeral.isdecimal() and sibling.numeral[0].isdecimal():
            options.append((0.7, 0))  # "7." after "6.0", "Section 6" or a 6.3 that had no heading
    depth = len(open_markers)
    if marker.style.outermost is not None:
        depth = sum(m.style.outermost is not None and m.style.outermost < marker.style.outermost for m in open_markers)
    reused = [m for m in open_markers[:depth] if m.style is marker.style]
    if value == 1:
        options.append((0.5 if not reused else 1.5 if open_markers[depth - 1] is not reused[-1] else 4, depth))
    elif not reused:
        resumed = any(m.style is marker.style and m.number == (value - 1,) for m in closed)
        # A list's first item often runs in after the heading, so the first to start a line is the second.
        if resumed or value == 2 or marker.style.outermost is not None or (not open_markers and value < 5):
            options.append((1.2 if resumed else 2, depth))
    return options


def _dotted_option(marker: Marker, open_markers: Sequence[Marker]) -> tuple[float, int]:
    number = marker.number
    ancestors = [depth for depth, m in enumerate(open_markers) if m.number == number[: len(m.number)] != number]
    dotted_above = [depth for depth in ancestors if open_markers[depth].dotted]
    heads = [depth for depth in ancestors if not open_markers[depth].style.name.strip("(（")[0].islower()]
    if dotted_above or heads:
        depth = (dotted_above[-1] if dotted_above else heads[0]) + 1
    else:
        # Under a part or article that numbers its own clauses from 1.1, else at the top.
        depth = sum(m.style.outermost is not None for m in open_markers)
        if depth and open_markers[depth - 1].number[0] + 1 == number[0]:
            depth -= 1
    last = next((m.number for m in reversed(open_markers) if m.dotted), None)
    if _follows(number, last) or (number[-1] == 1 and depth and open_markers[depth - 1].number == number[:-1]):
        return 0, depth
    if dotted_above or heads:
        return (2 if last is None or number > last else 4), depth
    top = open_markers[0].number[0] if open_markers else 0
    return (3 if number[-1] <= 2 and abs(number[0] - top) <= 3 else 5.5), depth


def _follows(number: tuple[int, ...], last: tuple[int, ...] | None) -> bool:
    if last is None:
        return False
    successors = ((*last[:level], last[level] + 1) for level in range(len(last)))
    return any(number == (*stem, *(1,) * (len(number) - len(stem))) for stem in (*successors, (*last, 1)))


def _unlikeness(marker: Marker, sibling: Marker) -> float:
    """Tells "3." the next article from "3." the next item of a list inside article 2."""
    indent = min(abs(marker.line.box.x0 - sibling.line.box.x0) / 60, 0.4)
    capitals = [m.line.text[m.end : m.end + 8].isupper() for m in (marker, sibling)]
    return indent + 0.2 * (marker.line.bold != sibling.line.bold) + 0.2 * (capitals[0] != capitals[1])
