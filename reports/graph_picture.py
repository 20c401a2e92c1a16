"""The clause graph as a picture: the whole contract in reading order, or one clause with what is tied to it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph, EdgeKind
from clausewise.reports.svg import Canvas, Point, fitted, text_width

# Each kind's words and colour. The colours stay apart for the colour-blind, and the words never rely on them.
_STYLES: dict[EdgeKind, tuple[str, str]] = {
    "overrides": ("overrides", "#c43c00"),
    "excepts": ("excepts", "#a3478a"),
    "subject_to": ("is subject to", "#0063a6"),
    "sets_off": ("sets off", "#9a6b00"),
    "survives": ("keeps alive", "#00795a"),
    "refers_to": ("refers to", "#7b838c"),
    "uses_term": ("uses the term", "#7b838c"),
}
_GREY, _BAND = "#59616b", "#eef1f4"
_WIDTH, _MARGIN, _ROW = 1180, 24, 20
_ARCS, _NAMES = 250, 330  # the widths of the overview's first two columns
_MOST_ROWS, _MOST_ARCS = 110, 45
_BOX, _BOX_HEIGHT, _MOST_BOXES = 370, 58, 24


@dataclass(frozen=True)
class _Edge:
    source: Clause
    kind: EdgeKind
    target: Clause
    span: Span
    inferred: bool = False


def draw_overview(graph: ClauseGraph) -> str:
    """A row for each section, with its edges both drawn and spelt out, so that no line has to be traced."""
    document, edges = graph.document, _edges(graph)
    rows = _rows(document, edges)
    shown = {row.id for row in rows}
    row_of = {c.id: next((above for above in document.lineage(c) if above.id in shown), c) for c in document.clauses}
    outgoing = defaultdict(list)
    for edge in edges:
        outgoing[row_of[edge.source.id].id].append(edge)
    canvas, middles = Canvas(), {}
    y = _title(canvas, document, "Each row lists what that clause, or a part of it, does to others.")
    for row in rows:
        level, left = len(document.lineage(row)) - 1, _MARGIN + _ARCS
        if not level:
            canvas.box((left, y + 1), _WIDTH - _MARGIN - left, _ROW - 2, _BAND)
        name = fitted(_name(document, row), 12, _NAMES - 14 * level - 24)
        canvas.text((left + 6 + 14 * level, y + 14), name, bold=not level)
        middles[row.id] = y + _ROW / 2
        y = _spell_out(canvas, row, outgoing[row.id], y) + _ROW
    arcs = {(row_of[e.source.id].id, e.kind, row_of[e.target.id].id): e.inferred for e in reversed(edges)}
    # Where there are many, plain references and survival lists are only spelt out: drawn, they would hide the rest.
    drawn = [arc for arc in arcs if len(arcs) <= _MOST_ARCS or arc[1] not in ("refers_to", "survives")]
    for source, kind, target in (arc for arc in drawn if arc[0] != arc[2]):
        x, start, end = _MARGIN + _ARCS - 2, middles[source] + 3, middles[target] - 3
        reach = 14 + 1.25 * (_ARCS - 14) * (abs(end - start) / y) ** 0.6
        curve = ((x, start), (x - reach, start), (x - reach, end), (x, end))
        canvas.arrow(curve, _STYLES[kind][1], dashed=arcs[source, kind, target])
    return canvas.finish(_WIDTH, y + _MARGIN)


def draw_around(graph: ClauseGraph, clause: Clause) -> str:
    """What bears on the clause at the left, what it bears on at the right, each with the words that say so."""
    document, edges = graph.document, _edges(graph)
    above = {other.id for other in document.lineage(clause)}
    inside = {other.id for other in document.clauses if clause.span.contains(other.span)}
    arriving = [
        edge
        for edge in edges
        if edge.source.id not in inside
        and (edge.target.id in inside or (edge.target.id in above and edge.kind != "refers_to"))
    ]
    leaving = [edge for edge in edges if edge.source.id in inside and edge.target.id not in inside]
    terms = dict.fromkeys(term for s in document.sentences_in(clause.span) for term in graph.terms_in(s.span))
    for term in sorted((t for t in terms if t.stated and t.clause not in inside), key=lambda t: len(graph.uses(t)))[:6]:
        leaving.append(_Edge(clause, "uses_term", document.clause(term.clause), term.span))
    canvas = Canvas()
    top = _title(canvas, document, f"Around {clause.label}. Arrows read from left to right.")
    step = _BOX_HEIGHT + 10
    height = step * max(min(max(len(arriving), len(leaving)), _MOST_BOXES), 1)
    centre_left, centre_width, middle = _WIDTH / 2 - 95, 190, top + height / 2 - 5
    for side, left in ((arriving, _MARGIN), (leaving, _WIDTH - _MARGIN - _BOX)):
        shown = side[:_MOST_BOXES]
        for index, edge in enumerate(shown):
            y = top + (height - step * len(shown)) / 2 + step * index
            _draw_box(canvas, document, edge, (left, y), arriving=side is arriving, centre=clause)
            port = middle + 50 * ((index + 0.5) / len(shown) - 0.5)
            ends: tuple[Point, Point] = ((left + _BOX, y + _BOX_HEIGHT / 2), (centre_left, port))
            if side is leaving:
                ends = ((centre_left + centre_width, port), (left, y + _BOX_HEIGHT / 2))
            (x0, y0), (x1, y1) = ends
            curve = ((x0, y0), (x0 + 60, y0), (x1 - 60, y1), (x1, y1))
            canvas.arrow(curve, _STYLES[edge.kind][1], dashed=edge.inferred)
        if len(side) > len(shown):
            canvas.text((left, top + height + 8), f"and {len(side) - len(shown)} more, in the GraphML", 12, _GREY)
    canvas.box((centre_left, middle - 32), centre_width, 64, _BAND, "#1b1f24")
    canvas.text((centre_left + 10, middle - 6), fitted(clause.label, 15, centre_width - 24), 15, bold=True)
    canvas.text(
        (centre_left + 10, middle + 15), fitted(next(iter(document.headings(clause)), ""), 12, centre_width - 16)
    )
    return canvas.finish(_WIDTH, top + height + _MARGIN)


def _rows(document: Document, edges: Sequence[_Edge]) -> list[Clause]:
    """The finest detail that fits: first every clause with an edge, at last only the articles."""
    typed = [edge for edge in edges if edge.kind not in ("refers_to", "survives")]
    tops = {c.id for c in document.clauses if not c.parent and c.kind in ("numbered", "headed", "exhibit")}
    tops |= {document.lineage(clause)[-1].id for edge in edges for clause in (edge.source, edge.target)}
    for depth, counted in ((3, edges), (2, edges), (2, typed)):
        ends = (clause for edge in counted for clause in (edge.source, edge.target))
        shown = tops | {above.id for clause in ends for above in document.lineage(clause)[-depth:]}
        if len(shown) <= _MOST_ROWS:
            return [clause for clause in document.clauses if clause.id in shown]
    return [clause for clause in document.clauses if clause.id in tops]


def _edges(graph: ClauseGraph) -> list[_Edge]:
    """Each pair once for each kind, the strongest kinds first. A typed edge stands in for the reference under it."""
    clause = graph.document.clause
    edges = [_Edge(clause(t.source), t.kind, clause(t.target), t.span, t.inferred) for t in graph.ties]
    typed = {frozenset((tie.source, tie.target)) for tie in graph.ties}
    edges += [
        _Edge(clause(reference.source), "refers_to", clause(target), reference.span)
        for reference in graph.references
        for target in reference.targets
        if frozenset((reference.source, target)) not in typed and not clause(target).span.contains(reference.span)
    ]
    unique = {(edge.source.id, edge.kind, edge.target.id): edge for edge in reversed(edges)}
    return sorted(
        unique.values(), key=lambda edge: (list(_STYLES).index(edge.kind), edge.source.span, edge.target.span)
    )


def _title(canvas: Canvas, document: Document, subtitle: str) -> float:
    canvas.text((_MARGIN, 32), fitted(document.file, 16, _WIDTH - 4 * _MARGIN), 16, bold=True)
    canvas.text(
        (_MARGIN, 52), f"{subtitle} A dashed line or a ? marks an edge inferred from shared wording.", 12, _GREY
    )
    x = float(_MARGIN)
    for words, colour in list(_STYLES.values())[:-1]:
        canvas.arrow(((x, 70), (x + 8, 70), (x + 18, 70), (x + 26, 70)), colour)
        canvas.text((x + 31, 74), words, 12, colour)
        x += 55 + text_width(words, 12)
    if document.unread_pages:
        pages = ", ".join(map(str, document.unread_pages))
        canvas.text((x, 74), fitted(f"NOT READ: p. {pages}", 12, _WIDTH - x - _MARGIN), 12, "#c00000", bold=True)
    return 92


def _spell_out(canvas: Canvas, row: Clause, edges: Sequence[_Edge], y: float) -> float:
    """Writes "overrides 4.1, 7.2" for each kind, wrapping as needed, and returns the top of the last line."""
    left = x = float(_MARGIN + _ARCS + _NAMES)
    for kind, (words, colour) in _STYLES.items():
        within = [e for e in edges if e.kind == kind and (kind != "refers_to" or not row.span.contains(e.target.span))]
        labels = dict.fromkeys(e.target.label + "?" * e.inferred for e in sorted(within, key=lambda e: e.target.span))
        line = words
        for label in (fitted(label, 11, 200) for label in labels):
            if x + text_width(f"{line} {label};", 11) > _WIDTH - _MARGIN:
                if line != words:
                    canvas.text((x, y + 14), line, 11, colour)
                line, x, y = words if line == words else "", left, y + _ROW - 4
            line += f" {label};"
        if labels:
            canvas.text((x, y + 14), line.strip(" ;"), 11, colour)
            x += text_width(line, 11) + 4
    return y


def _draw_box(canvas: Canvas, document: Document, edge: _Edge, at: Point, *, arriving: bool, centre: Clause) -> None:
    (x, y), (words, colour) = at, _STYLES[edge.kind]
    other, ours = (edge.source, edge.target) if arriving else (edge.target, edge.source)
    words += "?" * edge.inferred
    relation = f"{words} {ours.label}" if arriving else f"{ours.label if ours is not centre else 'it'} {words}"
    name, width = fitted(_name(document, other), 12, _BOX - 36), _BOX - 16
    canvas.box(at, _BOX, _BOX_HEIGHT, "#ffffff", colour)
    canvas.text((x + 8, y + (17 if arriving else 33)), name, bold=True)
    canvas.text((x + 8, y + (33 if arriving else 17)), fitted(relation, 11, width), 11, colour)
    canvas.text((x + 8, y + 49), fitted(document.quote(edge.span), 11, width), 11, _GREY)


def _name(document: Document, clause: Clause) -> str:
    """The label with its heading, or else with its opening words."""
    words = clause.heading or document.text[clause.body_start : min(clause.body_start + 80, clause.span.end)]
    return clause.label if words == clause.label else f"{clause.label}  {words}"
