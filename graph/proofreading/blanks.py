"""Spaces and placeholders that were never filled in."""

import re
from collections import Counter
from collections.abc import Iterator

from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Span
from clausewise.graph.proofreading.fault import Fault

_AROUND = 24
_TITLE = 160
_BLANKS_OF_A_FORM = 6  # an exhibit with so many is there to be filled in later
_PROSE = 40  # bytes of words on the line, without which a blank is a rule to sign on or a cell of a form


def blank_faults(document: Document) -> Iterator[Fault]:
    """One fault for each sentence that has blanks."""
    forms, text = document.language.references.proofreading, document.text
    found: dict[Span, tuple[Clause, Fault]] = {}
    spaces: Counter[str] = Counter()
    for match in forms.blank.finditer(text):
        span = Span(*match.span())
        sentence = next(iter(document.sentences_in(span)), None)
        if sentence is None:
            continue
        root = document.lineage(document.clause(sentence.clause))[-1]
        spaces[root.id] += 1
        before = text[max(sentence.span.start, span.start - _AROUND) : span.start]
        after = text[span.end : min(sentence.span.end, span.end + _AROUND)]
        figure = bool(forms.figure_blank.search(f"{before}_{after}"))
        is_box = not before.strip() and len(span) <= 5  # one left unticked is a choice made
        unsigned = root.kind in ("signatures", "contents", "footnote") or forms.form_line.search(
            text, max(sentence.span.start, span.start - _TITLE), span.start
        )
        if unsigned or (is_box and not figure) or (sentence.span in found and not figure):
            continue
        if figure or len("".join(re.findall(r"[^\W_]+", document.quote(sentence.span))).encode()) >= _PROSE:
            found[sentence.span] = root, Fault("blank_figure" if figure else "blank", match[0], (span,))
    counts = Counter(root.id for root, _ in found.values())
    for root, fault in found.values():
        specimen = forms.specimen.search(text, root.span.start, root.span.start + _TITLE)
        # A missing price matters so much that short fields and lines to sign on are not enough to excuse it.
        blanks = counts if fault.kind == "blank_figure" else spaces
        if root.kind != "exhibit" or not (specimen or blanks[root.id] >= _BLANKS_OF_A_FORM):
            yield fault
