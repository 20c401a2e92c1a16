"""Redact a PDF page by page: a typed page in its instructions, a scanned one in its pixels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from statistics import fmean

import pymupdf

from clausewise.document.contract import Document
from clausewise.document.geometry import Box, Line, PageMap
from clausewise.extractors.notices import name_pages
from clausewise.reports.quads import quad_of, upright_boxes
from clausewise.reports.redaction import drawings, glyphs, pixels
from clausewise.reports.redaction.pdf_shell import sealed
from clausewise.reports.redaction.result import Draft, Kind
from clausewise.reports.redaction.targets import Targets

_OCR_SLACK = (0.3, 0.12)  # of a line's height, along it and across: OCR's edges are estimates
_SURE_PRINT = 0.9


def redact_pdf(shell: pymupdf.Document, document: Document, targets: Targets, draft: Draft) -> None:
    """`document` is what was read from `shell`."""
    chosen: defaultdict[int, list[Box]] = defaultdict(list)
    for kind, boxes in found_on_pages(document, targets):
        draft.removed.append((kind, boxes[0].page))
        for box in boxes:
            chosen[box.page].append(box)
    shown, hidden = _by_page((*document.page_map.lines, *document.furniture)), _by_page(document.hidden)
    pictured = []
    for number in range(1, shell.page_count + 1):
        page, unseen = shell[number - 1], [line.box for line in hidden[number]]
        draft.removed += [("hidden_text", number)] * len(unseen)
        # Hidden text cannot be removed by area where it lies under text that shows.
        entangled = any(_lies_under(box, line) for box in unseen for line in shown[number])
        if entangled or any(line.confidence for line in shown[number]) or _is_only_picture(page, shown[number]):
            _redact_picture(shell, number, chosen[number], shown[number], document.page_map, targets, draft)
            pictured.append(number)
        else:
            wanted, unseen_quads = (
                [quad_of(b, page, document.page_map) for b in bs] for bs in (chosen[number], unseen)
            )
            _redact_typed(page, wanted, unseen_quads, targets, draft)
    if pictured:
        draft.notices.append(
            f"Redacted as pictures, by OCR, which can misread a name or a figure and miss handwriting: "
            f"{name_pages(pictured)}. Look at each."
        )
    draft.content = sealed(shell)


def found_on_pages(document: Document, targets: Targets) -> Iterator[tuple[Kind, list[Box]]]:
    """In the text, and in the running headers and footers."""
    scanned = {line.box.page for line in document.page_map.lines if line.confidence}
    margins = [line for line in document.furniture if line.confidence]  # typed ones are found in the page's own text
    starts = list(accumulate((len(line.text) + 1 for line in margins), initial=0))[:-1]
    for text, page_map, also in (
        (document.text, document.page_map, targets.in_tables(document)),
        ("\n".join(line.text for line in margins), PageMap(starts, margins), []),
    ):
        misread = targets.literals.find_misread(text) if scanned else ()
        also += (one for one in misread if page_map.page_at(one.span.start) in scanned)
        yield from (
            (kind, boxes) for span, kind in targets.find(text, also) if (boxes := upright_boxes(page_map, span))
        )


def _redact_typed(
    page: pymupdf.Page, chosen: list[pymupdf.Quad], hidden: list[pymupdf.Quad], targets: Targets, draft: Draft
) -> None:
    number = page.number + 1
    with glyphs.unrotated(page):
        glyphs.remove_off_page(page)
        glyphs.remove_text(page, [*chosen, *hidden])
        if targets.signatures:
            draft.removed += [("picture", number)] * drawings.remove_pictures(page)
            drawings.remove_seals(page, seals := drawings.find_seals(page))
            draft.removed += [("ink", number)] * (len(seals) + drawings.remove_ink(page))
            chosen = [*chosen, *seals]
        elif page.get_images():
            draft.notices.append("Pictures were kept, and a logo or a signature in one was not read.")
        # What is left of the page's own text: headers, watermarks and struck-out words.
        text = glyphs.PageText.of(page)
        rest = [one for one in targets.find(text.text) if not any(_spans_gap(q, chosen) for q in text.quads(one.span))]
        draft.removed += [(one.kind, number) for one in rest]
        if any(text.is_slanted(one.span) for one in rest):
            glyphs.remove_slanted(page)
        level = [quad for one in rest if not text.is_slanted(one.span) for quad in text.quads(one.span)]
        glyphs.remove_text(page, level)
        glyphs.cover(page, [*chosen, *level])


def _redact_picture(
    shell: pymupdf.Document,
    number: int,
    chosen: Sequence[Box],
    lines: Sequence[Line],
    page_map: PageMap,
    targets: Targets,
    draft: Draft,
) -> None:
    page = shell[number - 1]
    picture = pixels.picture_of(page)
    if targets.signatures:
        sure = (line.box for line in lines if not line.confidence or fmean(line.confidence) > _SURE_PRINT)
        erased = pixels.erase_unread_ink(picture, page, [quad_of(_padded(box), page, page_map) for box in sure])
        draft.removed += [("ink", number)] * erased
    typed = glyphs.PageText.of(page)
    quads = [quad for one in targets.find(typed.text) for quad in typed.quads(one.span)]
    pixels.paint(picture, page, [*quads, *(quad_of(_padded(box), page, page_map) for box in chosen)])
    pixels.replace_page(shell, number - 1, picture)


def _spans_gap(quad: pymupdf.Quad, gaps: Sequence[pymupdf.Quad]) -> bool:
    """Words that only seem to belong together now that what stood between them is gone."""
    return any((gap.ul + gap.lr) / 2 in quad for gap in gaps)


def _is_only_picture(page: pymupdf.Page, lines: Sequence[Line]) -> bool:
    return not lines and bool(page.get_images())


def _by_page(lines: Sequence[Line]) -> defaultdict[int, list[Line]]:
    by_page: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines:
        by_page[line.box.page].append(line)
    return by_page


def _lies_under(box: Box, line: Line) -> bool:
    middles = ((line.edges[at] + line.edges[at + 1]) / 2 for at, letter in enumerate(line.text) if letter.isalnum())
    return line.box.y0 < (box.y0 + box.y1) / 2 < line.box.y1 and any(box.x0 < x < box.x1 for x in middles)


def _padded(box: Box) -> Box:
    along, across = (share * box.height for share in _OCR_SLACK)
    return replace(box, x0=box.x0 - along, y0=box.y0 - across, x1=box.x1 + along, y1=box.y1 + across)
