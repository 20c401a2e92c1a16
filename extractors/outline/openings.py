"""The outline of one language's lines, from the cover to the last exhibit."""

from collections.abc import Collection, Sequence

from clausewise.document.geometry import Line
from clausewise.document.language import Language
from clausewise.extractors.outline.candidates import find_candidates
from clausewise.extractors.outline.contents import find_later_contents
from clausewise.extractors.outline.search import choose
from clausewise.extractors.outline.tails import add_tails
from clausewise.extractors.outline.tree import Opening, build_tree, label_tree

_MOST_COVER_BYTES = 700


def find_outline(
    lines: Sequence[Line],
    breaks: Collection[int],
    contents: range,
    in_tables: Collection[int],
    language: Language,
    scope: str = "",
) -> list[Opening]:
    """The top-level clauses, the first of which starts at the first line."""
    skipped = {*contents, *find_later_contents(lines, contents.stop, language), *in_tables}
    candidates = find_candidates(lines, breaks, skipped, language)
    front = build_tree(choose([c for c in candidates if c.line < contents.start]), contents.start)
    roots = build_tree(choose([c for c in candidates if c.line >= contents.start]), len(lines))
    if contents:
        roots = [
            *front,
            Opening("contents", contents.start, label="contents"),
            *_with_preamble(roots, contents.stop, len(lines)),
        ]
    roots = _with_preamble(roots, 0, len(lines))
    if roots[0].kind == "preamble" and (cover_end := _cover_end(lines, roots, language)):
        roots = [Opening("cover", 0, label="cover"), *_with_preamble(roots[1:], cover_end, len(lines))]
    label_tree(roots, language, scope)
    add_tails(roots, lines, sorted(index for index in breaks if index not in skipped))
    return roots


def _with_preamble(roots: list[Opening], start: int, end: int) -> list[Opening]:
    # Definitions at the top have no clause around them: they are the preamble's own text.
    leading = next((at for at, root in enumerate(roots) if root.kind), len(roots))
    first = (roots[0].line, roots[0].column) if roots else (end, 0)
    if first == (start, 0):
        return roots
    preamble = Opening("preamble", start, label="preamble", children=roots[:leading])
    return [preamble, *roots[leading:]]


def _cover_end(lines: Sequence[Line], roots: Sequence[Opening], language: Language) -> int:
    """A cover is a first page of names and a title, on which nothing is agreed."""
    end = next((index for index, line in enumerate(lines) if line.box.page != lines[0].box.page), 0)
    end = min(end, roots[1].line if len(roots) > 1 and roots[1].kind == "contents" else end)
    words = " ".join(line.text for line in lines[:end])
    before_clauses = not roots[0].children and (len(roots) < 2 or roots[1].line >= end)
    sparse = len(words.encode()) < _MOST_COVER_BYTES and not language.structure.operative_words.search(words)
    return end if before_clauses and sparse and lines[-1].box.page > 2 else 0
