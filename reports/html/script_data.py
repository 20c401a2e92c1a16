"""What the page's script needs to find any words of the contract, open their links and place them on a page."""

from itertools import pairwise

from clausewise.document.contract import Document
from clausewise.document.geometry import Line, Span
from clausewise.reports.html.links import Links
from clausewise.reports.html.page import harmless
from clausewise.reports.labels import Labels

_STEPS = 2  # to a point; finer ones would double the size of the lines and move no highlight by a pixel


def script_data(document: Document, links: Links, t: Labels) -> dict[str, object]:
    """Lists stand in for objects where there are thousands. Offsets count code points, as Python does."""
    page_map = document.page_map

    def passage(span: Span) -> tuple[int, int, str]:
        place = t.place(document.clause_at(span.start).label, page_map.page_at(span.start))
        return span.start, span.end, harmless(place)

    placed = zip(page_map.starts, page_map.lines, strict=True)
    return {
        "text": harmless(document.text),
        "steps": _STEPS,
        "lines": [_line(start, line) for start, line in placed if line.box.page],
        "turns": dict(page_map.turns),
        "links": [(link.span.start, link.span.end, link.target) for link in links.all],
        "targets": [
            (target.kind, harmless(target.title), [*map(passage, target.passages)]) for target in links.targets
        ],
        "labels": t.group("script"),
    }


def _line(start: int, line: Line) -> tuple[object, ...]:
    """Each character's edge is given as a step from the one before."""
    box = [round(side * _STEPS) for side in (line.box.x0, line.box.y0, line.box.x1, line.box.y1)]
    edges = [0, *(round(edge * _STEPS) for edge in line.edges)]
    return start, line.box.page, box, [after - before for before, after in pairwise(edges)]
