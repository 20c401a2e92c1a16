"""Turn the outline into clauses with spans and headings, and their text into sentences."""

import re
from collections.abc import Iterator, Sequence

from clausewise.document.contract import Clause, Sentence
from clausewise.document.geometry import PageMap, Span
from clausewise.document.language import Language
from clausewise.extractors.outline import Opening

# Past this, a run-on sentence is cut at a semicolon or a space, which bounds the work that any rule does.
MAX_SENTENCE_CHARACTERS = 2500
_HEADING_WITHIN = 200
_PARAGRAPH = re.compile(r"[^\n]+")
_LEADING_PUNCTUATION = " .:：、–—-\n"


def build_clauses(openings: Sequence[Opening], text: str, page_map: PageMap, language: Language) -> list[Clause]:
    ids = {id(opening): f"c{position}" for position, opening in enumerate(openings)}
    starts = [page_map.starts[opening.line] + opening.column for opening in openings]
    own_ends = [*starts[1:], len(text)]
    ends: dict[int, int] = {}
    for opening, end in zip(openings, own_ends, strict=True):
        above: Opening | None = opening
        while above:
            ends[id(above)], above = end, above.parent

    clauses = []
    for opening, start, own_end in zip(openings, starts, own_ends, strict=True):
        body_start = page_map.starts[opening.line] + opening.label_end
        heading = ""
        if opening.kind in ("numbered", "headed", "exhibit"):
            match = language.structure.heading.match(text[body_start : min(body_start + _HEADING_WITHIN, own_end)])
            if match and _is_heading(match, language):
                heading = match["heading"].strip()
                # In "Total price: $900" the heading is the start of the sentence.
                runs_in = match[0].rstrip(" ")[-1] in ":：" and match.string[match.end() : match.end() + 1].strip()
                body_start += match.start("heading") if runs_in else match.end()
        end = ends[id(opening)]
        clauses.append(
            Clause(
                id=ids[id(opening)],
                kind=opening.kind,
                label=opening.label,
                heading=heading,
                parent=ids.get(id(opening.parent)),
                span=Span(start, end - 1 if text[end - 1].isspace() else end),
                body_start=body_start,
                number=opening.marker.number if opening.marker else (),
            )
        )
    return clauses


def split_sentences(clauses: Sequence[Clause], text: str, language: Language) -> Iterator[Sentence]:
    own_ends = [*(clause.span.start for clause in clauses[1:]), len(text)]
    for clause, own_end in zip(clauses, own_ends, strict=True):
        if clause.kind == "contents":
            continue
        for paragraph in _PARAGRAPH.finditer(text, clause.body_start, own_end):
            start = paragraph.start()
            stops = [stop.end() for stop in language.structure.sentence_end.finditer(text, *paragraph.span())]
            for end in (*stops, paragraph.end()):
                yield from (Sentence(span, clause.id) for span in _bounded(text, start, end))
                start = end


def _is_heading(match: re.Match[str], language: Language) -> bool:
    # A short sentence in capitals looks like a heading, and must stay where the rules will read it.
    words = match["heading"]
    meaning = language.meaning
    return match.end() < _HEADING_WITHIN and not any(
        meaning.modal.match(words, gap.start()) for gap in re.finditer(" |(?<=方)", words)
    )


def _bounded(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end and text[start] in _LEADING_PUNCTUATION:
        start += 1
    while end - start > MAX_SENTENCE_CHARACTERS:
        limit = start + MAX_SENTENCE_CHARACTERS
        cuts = (text.rfind(mark, start + MAX_SENTENCE_CHARACTERS // 4, limit) + 1 for mark in (";", "；", " "))
        cut = next((position for position in cuts if position), limit)
        yield Span(start, cut - (text[cut - 1] == " "))
        start = cut + (text[cut] == " ")
    end -= end > start and text[end - 1] == " "
    if start < end:
        yield Span(start, end)
