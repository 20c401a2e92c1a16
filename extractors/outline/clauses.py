"""Turn the outline into clauses with spans and headings, and their text into sentences."""

import re
from collections.abc import Iterator, Sequence

from clausewise.document.contract import Clause, Sentence
from clausewise.document.geometry import PageMap, Span
from clausewise.document.language import Language
from clausewise.extractors.outline.tree import Opening

# Past this, a run-on sentence is cut at a semicolon or a space, which bounds the work that any rule does.
MAX_SENTENCE_CHARACTERS = 2500
_HEADING_WITHIN = 200
_PARAGRAPH = re.compile(r"[^\n]+")
_LEADING_PUNCTUATION = " .:：、–—-\n\t"


def build_clauses(
    roots: Sequence[Opening], text: str, page_map: PageMap, language: Language
) -> tuple[list[Clause], list[Sentence]]:
    openings = [opening for root in roots for opening in root.walk()]
    starts = [page_map.starts[opening.line] + opening.column for opening in openings]
    own = {o: Span(start, end) for o, start, end in zip(openings, starts, (*starts[1:], len(text)), strict=True)}
    clauses: list[Clause] = []
    sentences: list[Sentence] = []

    def add(opening: Opening, parent: str | None) -> None:
        body_start = own[opening].start
        if opening.kind or parent is None:
            heading, body_start = _heading(opening, text, own[opening], language)
            end = own[opening.last()].end
            clause = Clause(
                id=f"c{len(clauses)}",
                kind=opening.kind or "headed",
                label=opening.label,
                heading=heading,
                parent=parent,
                span=Span(own[opening].start, end - 1 if text[end - 1].isspace() else end),
                body_start=body_start,
                number=opening.marker.number if opening.marker else (),
            )
            clauses.append(clause)
            parent = clause.id
        if opening.kind != "contents":
            sentences.extend(Sentence(span, parent) for span in _split(text, body_start, own[opening].end, language))
        for child in opening.children:
            add(child, parent)

    for root in roots:
        add(root, None)
    return clauses, sentences


def _heading(opening: Opening, text: str, own: Span, language: Language) -> tuple[str, int]:
    """The clause's heading, and where its sentences start."""
    marker = opening.marker
    if marker is None or marker.role in ("recitals", "signatures"):
        return "", own.start
    if marker.role == "definition":
        return marker.name, own.start
    start = min(own.start - opening.column + marker.end, own.end)
    whole_line = marker.line.text[marker.end :].strip(_LEADING_PUNCTUATION)
    match = language.structure.heading.match(text[start : min(start + _HEADING_WITHIN, own.end)])
    if match and _is_heading(match["heading"], language) and match.end() < _HEADING_WITHIN:
        # In "Total price: $900" the heading is the start of the sentence.
        runs_in = match[0].rstrip(" ")[-1] in ":：" and match.string[match.end() : match.end() + 1].strip()
        return match["heading"].strip(), start + (match.start("heading") if runs_in else match.end())
    # A line to itself in bold or capitals is a heading however it is worded, but stays where the rules read it.
    line_end = own.start - opening.column + len(marker.line.text)
    emphasised = marker.line.bold or whole_line.isupper() or marker.line.heading_level is not None
    alone = line_end <= own.end and text[line_end : line_end + 1] == "\n" and len(whole_line.encode()) < 90
    return (whole_line if emphasised and alone and _is_heading(whole_line, language) else ""), start


def _split(text: str, start: int, end: int, language: Language) -> Iterator[Span]:
    for paragraph in _PARAGRAPH.finditer(text, start, end):
        start = paragraph.start()
        stops = [stop.end() for stop in language.structure.sentence_end.finditer(text, *paragraph.span())]
        for stop in (*stops, paragraph.end()):
            yield from _bounded(text, start, stop)
            start = stop


def _is_heading(words: str, language: Language) -> bool:
    # A short sentence in capitals looks like a heading, and must stay where the rules will read it.
    return not any(language.meaning.modal.match(words, gap.start()) for gap in re.finditer(" |(?<=方)", words))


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
