"""Every place where a clause may start, with how strongly the layout says that one does."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from clausewise.document.geometry import Line
from clausewise.document.language import Language
from clausewise.extractors.outline.markers import Marker, read_numbers
from clausewise.extractors.outline.parts import find_parts
from clausewise.extractors.paragraphs import CLOSED_LINE

# What it costs to read a candidate as ordinary text. `placement.py` has the costs of the alternatives.
STATED_BY_FILE = 9.0
STARTS_PARAGRAPH = 4.5
STARTS_SENTENCE = 3.2
BARE_FIGURE = 1.0
MID_PARAGRAPH = 0.5
RUN_IN = -0.6  # worth opening only if that mends the list which follows
HEADING = 0.7
DEFINITION = 0.4
_MOST_RUN_IN = 2
_LONGEST_LABELS = 30
_LIST_GOES_ON = re.compile(r"(?:[:;：；]|; and|; or)$")


@dataclass(frozen=True, eq=False)
class Candidate:
    line: int
    column: int
    readings: Sequence[Marker]
    evidence: float


def find_candidates(
    lines: Sequence[Line], breaks: Collection[int], skipped: Collection[int], language: Language
) -> list[Candidate]:
    parts = {
        index: Candidate(index, 0, [marker], evidence)
        for index, marker, evidence in find_parts(lines, breaks, skipped, language)
    }
    candidates: list[Candidate] = []
    since_number = len(lines)
    begun = False  # headings before the first sentence are the title
    for index, line in enumerate(lines):
        if index in skipped:
            continue
        since_number += 1
        if number := _numbered(lines, index, breaks, language):
            since_number = 0
            candidates.append(number)
        elif index not in parts and (index in breaks or _follows_sentence(lines, index)):
            candidates += _unnumbered(lines, index, language, headings=begun or line.heading_level is not None)
        if index in parts and not (number and parts[index].readings[0].role != "operative"):
            candidates.append(parts[index])
        candidates += _within_line(line, index, number, since_number, language)
        begun |= len(line.text.encode()) > 30 and not line.text.isupper() and not line.bold
    return candidates


def _follows_sentence(lines: Sequence[Line], index: int) -> bool:
    """A definition or a bold heading may start a line with no space above it."""
    line = lines[index]
    return (line.bold or line.text[0] in '“"') and bool(CLOSED_LINE.search(lines[index - 1].text[-20:]))


def _numbered(lines: Sequence[Line], index: int, breaks: Collection[int], language: Language) -> Candidate | None:
    line = lines[index]
    before = lines[index - 1]
    listed = line.list_level is not None or (index in breaks and _LIST_GOES_ON.search(before.text[-10:]))
    readings = read_numbers(line, language, certain=bool(listed) or (len(line.cells) > 1 and " " not in line.cells[0]))
    if not readings:
        return None
    rest = line.text[readings[0].end :].lstrip()
    hanging = len(line.cell_starts) > 1 and line.cell_starts[1] <= readings[0].end + 2
    if line.list_level is not None:
        evidence = STATED_BY_FILE
    elif readings[0].shape == "1":
        evidence = BARE_FIGURE * (1 + line.bold + hanging) if index in breaks or before.box.page != line.box.page else 0
    elif index in breaks or hanging:
        evidence = STARTS_PARAGRAPH
    elif CLOSED_LINE.search(before.text[-20:]) or (before.box.page != line.box.page and len(line.text) < 50):
        evidence = MID_PARAGRAPH if rest[:1].islower() else STARTS_SENTENCE
    elif language.structure.unfinished_line.search(before.text[-20:]):
        return None
    else:
        # In mid-paragraph "(b)" is usually an inline list that happened to wrap there.
        indented = abs(line.box.x0 - before.box.x0) > 4
        evidence = MID_PARAGRAPH if indented or not (readings[0].minor and rest[:1].islower()) else 0
    # The quotation may open with a paragraph of its own, whose number is inside the quotation mark.
    inside_quotation = any(
        other.text[0] in '“"' and other.text[1:2].isdecimal() for other in lines[max(index - 3, 0) : index]
    )
    if language.structure.replacement.search(before.text[-80:]) or (inside_quotation and readings[0].dotted):
        readings = [replace(marker, quoted=True) for marker in readings]
    return Candidate(index, 0, readings, evidence) if evidence else None


def _within_line(
    line: Line, index: int, opening: Candidate | None, since_number: int, language: Language
) -> Iterator[Candidate]:
    """ "4.2 (a) The Buyer ...", a list's first item run in after a heading, and clauses printed with no breaks."""
    label_end = opening.readings[0].end if opening else 0
    column = label_end
    while opening and 0 < column < _LONGEST_LABELS:
        column += line.text[column:].startswith(" ")
        firsts = [m for m in read_numbers(line, language, column) if m.minor and m.number == (1,)]
        if firsts:
            yield Candidate(index, column, firsts, STARTS_SENTENCE)
        column = firsts[0].end if firsts else 0
        label_end = max(column, label_end)
    firsts_left = _MOST_RUN_IN
    for pause in language.structure.before_run_in.finditer(line.text, label_end + 1):
        readings = [marker for marker in read_numbers(line, language, pause.end()) if marker.shape != "1"]
        if major := [marker for marker in readings if not marker.minor]:
            if not line.text[major[0].end :].lstrip()[:1].islower() and major[0].end < len(line.text):
                yield Candidate(
                    index,
                    pause.end(),
                    major,
                    MID_PARAGRAPH,
                )
        elif since_number < 2 and firsts_left and (firsts := [marker for marker in readings if marker.number == (1,)]):
            firsts_left -= 1
            yield Candidate(index, pause.end(), firsts, RUN_IN)


def _unnumbered(lines: Sequence[Line], index: int, language: Language, *, headings: bool) -> Iterator[Candidate]:
    line, forms = lines[index], language.structure
    if entry := forms.definition_entry.match(line.text):
        yield Candidate(index, 0, [Marker("definition", entry["term"], line)], DEFINITION)
    elif line.heading_level is not None and len(line.text) < 120:
        yield Candidate(index, 0, [Marker("heading", line.text.rstrip(".:： "), line)], HEADING)
    elif headings and (heading := forms.heading.match(line.text[:200])) and index + 1 < len(lines):
        words, following = heading["heading"].strip(), lines[index + 1]
        larger = line.size > following.size + 0.9
        leads_on = len(following.text.encode()) > 40 or any(m.number == (1,) for m in read_numbers(following, language))
        alone = heading.end() == len(line.text) and leads_on
        run_in = len(line.text) - heading.end() > 30 and not line.text.isupper()
        # With no type to set it off, a heading is a few words alone between two sentences.
        plain = alone and line.text[-1].isalpha() and lines[index - 1].text.endswith((".", "。")) and len(words) < 45
        plain = plain and following.text[0].isalpha() and not following.text[0].islower()
        if len(words.encode()) > 2 and (line.bold or larger or words.isupper() or plain) and (alone or run_in):
            heads_page = lines[index - 1].box.page != line.box.page and alone
            yield Candidate(index, 0, [Marker("heading", words, line)], HEADING * (1 + heads_page))
