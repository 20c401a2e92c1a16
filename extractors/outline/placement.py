"""Where a marker could stand among the open lists, and what each place costs.

The next item of an open list costs nothing. Gaps, repeats, restarts and new ways of nesting cost more.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from clausewise.extractors.outline.markers import Marker

MAX_DEPTH = 12
_FAMILIAR_NESTING, _NEW_NESTING = 0.1, 0.6
_RESUMED, _SECOND_ITEM_FIRST, _RESTART, _REPEAT = 1.2, 2.0, 2.5, 3.0
_OUT_OF_ORDER = 5.5  # more than one paragraph's evidence, so it takes a second number to confirm it


@dataclass(frozen=True)
class Lists:
    """What is known of the numbering at one point of the document."""

    open: tuple[Marker, ...] = ()
    nestings: frozenset[tuple[str, str]] = frozenset()  # which shape has been seen under which
    closed: tuple[Marker, ...] = ()  # the last of each shape

    def place(self, marker: Marker, depth: int) -> "Lists":
        nesting = (self.open[depth - 1].shape if depth else "", _nested_shape(marker, self.open[:depth]))
        nestings = self.nestings if nesting in self.nestings else self.nestings | {nesting}
        closed = (*(other for other in self.closed if other.shape != marker.shape), marker)
        return Lists((*self.open[:depth], marker), nestings, closed)


def options(marker: Marker, lists: Lists) -> Iterator[tuple[float, int]]:
    """Pairs of a cost and a depth, which is how many open clauses stay open above it."""
    if marker.role == "heading":
        found = _heading_options(marker, lists.open)
    elif marker.role == "definition":
        found = _definition_options(lists.open)
    elif marker.quoted and lists.open and not (marker.minor and marker.number == (1,)):
        own = next((depth for depth, other in enumerate(lists.open) if other.quoted), len(lists.open))
        found = chain([(0.3, own)], _dotted_options(marker, lists) if marker.dotted else _item_options(marker, lists))
    else:
        found = _dotted_options(marker, lists) if marker.dotted else _item_options(marker, lists)
    if marker.number and marker.name[-1].isalpha() and marker.name[0].isdecimal():  # "3.1A", slipped in after 3.1
        found = chain(found, ((0, at) for at, other in enumerate(lists.open) if other.number == marker.number))
    for cost, depth in found:
        if depth < MAX_DEPTH:
            continued = depth < len(lists.open) and lists.open[depth].shape == marker.shape
            continued = continued and lists.open[depth].name != marker.name
            yield cost + closing_cost(lists.open[depth + continued :]), depth


def closing_cost(markers: Sequence[Marker]) -> float:
    """A list of one item is suspect, and a lone "A." or "I." is more often someone's initial."""
    lone = [marker for marker in markers if marker.number == (1,) and marker.rank is None and not marker.quoted]
    return sum(4.0 if marker.shape in ("A.", "I.", "1") else 0.8 for marker in lone)


def _item_options(marker: Marker, lists: Lists) -> Iterator[tuple[float, int]]:
    (value,) = marker.number
    for depth, sibling in enumerate(lists.open):
        step = value - sibling.number[0] if sibling.number else None
        if sibling.shape == marker.shape and step is not None:
            yield _step_cost(step, value) + _unlikeness(marker, sibling), depth
        elif step == 1 and _interchangeable(marker, sibling, lists.open[:depth]):
            yield 0.9 + _unlikeness(marker, sibling), depth
    depth = len(lists.open)
    if marker.rank is not None:
        depth = sum(above.rank is not None and above.rank < marker.rank for above in lists.open)
        depth = next((at for at, above in enumerate(lists.open) if above.role != "heading"), len(lists.open)) + depth
        depth = min(depth, len(lists.open))
    above = lists.open[:depth]
    twin = next((other for other in reversed(above) if other.shape == marker.shape), None)
    familiar = (above[-1].shape if above else "", marker.shape) in lists.nestings
    if value == 1:
        cost = _FAMILIAR_NESTING if familiar else _NEW_NESTING
        if twin:  # the same shape twice over needs some other sign of being a different list
            cost += (3.0 if twin is above[-1] or not marker.minor else 1.5) * (
                1 - min(_unlikeness(marker, twin) / 0.5, 0.9)
            )
        yield cost + _outdent(marker, above), depth
        if lists.open and _was_front_matter(lists, marker):
            yield 0.4, 0
    elif not twin:
        resumed = any(other.shape == marker.shape and other.number == (value - 1,) for other in lists.closed)
        if resumed:
            yield (0.2 if above and above[-1].rank is not None else _RESUMED), depth
        else:
            early = value == 2 or marker.rank is not None or (not above and value < 5)
            yield (_SECOND_ITEM_FIRST + 0.6 * (not familiar) if early else _OUT_OF_ORDER), depth


def _step_cost(step: int, value: int) -> float:
    if step == 1:
        return 0
    if value == 1:
        return _RESTART
    return _REPEAT if step == 0 else 1 + step / 2 if 1 < step <= 5 else _OUT_OF_ORDER - 0.7 * (step > 0)


def _interchangeable(marker: Marker, sibling: Marker, above: Sequence[Marker]) -> bool:
    """ "7." after "6.0", "Section 6" or a 6.3 that had no heading, and "(c)" after "b)"."""
    if marker.minor or sibling.minor:
        return marker.shape.strip("(.)（）") == sibling.shape.strip("(.)（）")
    top = all(other.role == "heading" or other.rank == 0 for other in above)
    return top and marker.rank != 0 and sibling.rank != 0 and marker.name.isdecimal() == sibling.name[0].isdecimal()


def _was_front_matter(lists: Lists, marker: Marker) -> bool:
    """Whether all so far may be a list of parties or recitals, which clause 1 does not belong to."""
    first = lists.open[0]
    childless = not any(parent == first.shape for parent, _ in lists.nestings)
    return childless and not marker.minor and (first.minor or first.shape == "A.") and first.shape != marker.shape


def _dotted_options(marker: Marker, lists: Lists) -> Iterator[tuple[float, int]]:
    number, open_markers = marker.number, lists.open
    for depth, other in enumerate(open_markers):
        if not other.number or other.minor:
            continue
        if other.number == number[: len(other.number)] != number:
            below = open_markers[depth + 1] if depth + 1 < len(open_markers) else None
            if not (below and below.dotted and below.number == number[: len(below.number)] != number):
                last = below.number if below and below.dotted and below.number[0] == number[0] else other.number
                yield _dotted_step(number, last), depth + 1
        elif other.dotted and not (depth and open_markers[depth - 1].number == other.number[:1]):
            if not (depth and open_markers[depth - 1].dotted and open_markers[depth - 1].number[0] == other.number[0]):
                yield _dotted_step(number, other.number), depth  # a run with no headings of its own
        elif not other.dotted and 0 < number[0] - other.number[0] <= 2 and other.rank != 0:
            yield 1 + _dotted_step(number, number[:1]) + (number[0] - other.number[0] - 1), depth  # heading unread
    if any(other.dotted and other.number[0] == number[0] for other in open_markers[:2]) and number[-1] > 1:
        return
    # Under a part or article that numbers its own clauses from 1.1, or quoted in an amendment.
    depth = sum(other.role == "heading" or other.rank is not None for other in open_markers)
    depth = depth or sum(not other.dotted for other in open_markers[:1])
    if open_markers and open_markers[0].role == "number":
        front_matter = _was_front_matter(lists, marker) and set(number) == {1}
        yield (0.4 if front_matter else _RESTART + 0.5 if set(number) == {1} else _OUT_OF_ORDER + 0.5), 0
    above = open_markers[:depth]
    if set(number) == {1}:
        familiar = (above[-1].shape if above else "", _nested_shape(marker, above)) in lists.nestings
        owned = not above or above[-1].role == "heading" or above[-1].rank == 0
        yield (_FAMILIAR_NESTING if familiar else _NEW_NESTING if owned else _SECOND_ITEM_FIRST), depth
    else:
        resumed = any(other.dotted and not _dotted_step(number, other.number) for other in lists.closed)
        yield (_RESUMED if resumed else _REPEAT if not above and max(number) < 4 else _OUT_OF_ORDER), depth


def _dotted_step(number: tuple[int, ...], last: tuple[int, ...]) -> float:
    if number == last:
        return _REPEAT
    if number < last:
        return _RESTART + 1 if number[-1] == 1 else _OUT_OF_ORDER - 1.2
    padded = (*last, *(0,) * len(number))
    level = next((at for at, value in enumerate(number) if value != padded[at]), len(number) - 1)
    missed = number[level] - padded[level] - 1 + sum(abs(value - 1) for value in number[level + 1 :])
    return 0 if missed <= 0 else min(1 + missed / 2, _OUT_OF_ORDER - 1.2 * (level > 0))


def _heading_options(marker: Marker, open_markers: Sequence[Marker]) -> Iterator[tuple[float, int]]:
    above = [other for other in open_markers if other.role == "heading" and _level(other) < _level(marker)]
    yield (1.2 if in_numbered_clauses(open_markers) else 0), len(above)


def in_numbered_clauses(open_markers: Sequence[Marker]) -> bool:
    """Among these a heading is mere text, unless the numbering starts afresh after it. A short list is not them."""
    major = [marker for marker in open_markers if marker.role == "number" and not marker.minor]
    if not major:
        return False
    return major[0] is open_markers[0] or major[0].line.bold or major[-1].dotted or major[0].number[0] > 8


def _level(heading: Marker) -> float:
    return heading.line.heading_level if heading.line.heading_level is not None else 100 - round(heading.line.size / 2)


def _definition_options(open_markers: Sequence[Marker]) -> Iterator[tuple[float, int]]:
    previous = [depth for depth, other in enumerate(open_markers) if other.role == "definition"]
    yield (0, previous[0]) if previous else (0.2, len(open_markers))


def _nested_shape(marker: Marker, above: Sequence[Marker]) -> str:
    foreign = marker.dotted and bool(above) and above[-1].number[:1] != marker.number[:1]
    return f"own {marker.shape}" if foreign else marker.shape


def _outdent(marker: Marker, above: Sequence[Marker]) -> float:
    parent = above[-1] if above else None
    if parent is None or not parent.minor or parent.line.box.page != marker.line.box.page:
        return 0
    return 0.7 * (marker.line.box.x0 < parent.line.box.x0 - 4)


def _unlikeness(marker: Marker, sibling: Marker) -> float:
    """Tells "3." the next article from "3." the next item of a list inside article 2."""
    one, other = marker.line, sibling.line
    levels = (one.list_level, other.list_level)
    indent = min(abs(one.box.x0 - other.box.x0) / 60, 0.4) * (marker.rank is None and marker.end < 12 > sibling.end)
    capitals = [m.line.text[m.end : m.end + 8].isupper() for m in (marker, sibling)]
    other_level = None not in levels and levels[0] != levels[1]
    return indent + 0.2 * (one.bold != other.bold) + 0.2 * (capitals[0] != capitals[1]) + 0.5 * other_level
