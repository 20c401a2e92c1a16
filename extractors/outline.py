"""Walk the lines and decide which of them open a clause, under which parent and with what label."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from clausewise.document.contract import ClauseKind
from clausewise.document.geometry import Line
from clausewise.document.language import Language
from clausewise.extractors import numbering
from clausewise.extractors.numbering import Marker
from clausewise.extractors.paragraphs import CLOSED_LINE

_LOOKAHEAD = 6
_MIN_NUMBERED_CLAUSES = 3


@dataclass(frozen=True)
class Opening:
    """Where a clause starts: a line, and the columns at which its label starts and ends."""

    kind: ClauseKind
    label: str
    line: int
    parent: "Opening | None" = None
    marker: Marker | None = None
    column: int = 0
    label_end: int = 0


def find_openings(
    lines: Sequence[Line],
    breaks: Collection[int],
    contents: range,
    tabular: Collection[int],
    language: Language,
) -> list[Opening]:
    walk = _Walk(lines, breaks, language)
    skipped = {*contents, *tabular}
    readings = [[] if i in skipped else numbering.read_markers(line, language) for i, line in enumerate(lines)]
    numbered = [markers for markers in readings if markers]
    seen = 0
    for index in range(len(lines)):
        if contents and index in (contents.start, contents.stop):
            walk.open_part("contents" if index == contents.start else "preamble", index)
        seen += bool(readings[index])
        if index in skipped or walk.try_part(index):
            continue
        if readings[index]:
            upcoming = [marker for markers in numbered[seen : seen + _LOOKAHEAD] for marker in markers]
            walk.try_number(index, readings[index], upcoming)
        walk.note_operative_words(index)
    openings = walk.openings
    if sum(opening.kind == "numbered" for opening in openings) < _MIN_NUMBERED_CLAUSES:
        # One or two stray numbers are no outline.
        parts = [opening for opening in openings if opening.kind != "numbered"]
        exhibits_from = next((part.line for part in parts if part.kind == "exhibit"), len(lines))
        taken = {*skipped, *(part.line for part in parts), *range(exhibits_from, len(lines))}
        if headed := _headed(lines, breaks, taken, language):
            openings = sorted([*parts, *headed], key=lambda opening: opening.line)
    if not openings or openings[0].line:
        openings.insert(0, Opening("preamble", "preamble", 0))
    return openings


@dataclass
class _Walk:
    lines: Sequence[Line]
    breaks: Collection[int]
    language: Language
    openings: list[Opening] = field(default_factory=list)
    scope: Opening | None = None  # the recitals or exhibit whose own numbering is running
    stack: list[Opening] = field(default_factory=list)
    last_of_style: dict[str, Marker] = field(default_factory=dict)
    main_stack: list[Opening] = field(default_factory=list)  # kept in case the main body resumes
    body_begun: bool = False

    def open_part(self, kind: ClauseKind, index: int, label: str = "", label_end: int = 0) -> None:
        label = label or {"signatures": "signature block"}.get(kind, kind)
        exhibit = self.scope if kind == "signatures" and self.scope and self.scope.kind == "exhibit" else None
        if exhibit:
            label = f"{exhibit.label}, {label}"
        part = Opening(kind, label, index, exhibit, label_end=label_end)
        if self.openings and self.openings[-1].line == index:
            self.openings.pop()
        self.openings.append(part)
        if self.scope is None and self.stack:
            self.main_stack = self.stack if kind == "exhibit" else []
        self.scope = exhibit or (part if kind in ("recitals", "exhibit") else None)
        self.stack, self.last_of_style = [], {}
        self.body_begun |= kind == "signatures"

    def try_part(self, index: int) -> bool:
        forms, text = self.language.structure, self.lines[index].text
        if not self._starts_paragraph(index):
            return False
        if forms.signatures.match(text):
            if not self.openings or self.openings[-1].kind != "signatures":
                self.open_part("signatures", index)
        elif forms.recitals.match(text) and not self.body_begun and self.scope is None:
            self.open_part("recitals", index)
        elif (exhibit := forms.exhibit.match(text)) and self.body_begun and self._stands_alone(index):
            label = f"{exhibit['kind'].capitalize()}{forms.joiner}{exhibit['n']}"
            if self.scope is None or self.scope.label != label:  # else repeated on its later pages
                self.open_part("exhibit", index, label, exhibit.end())
        else:
            return False
        return True

    def try_number(self, index: int, readings: list[Marker], upcoming: list[Marker]) -> None:
        before = self.lines[index - 1].text if index else ""
        line = self.lines[index]
        after_sentence = self._starts_paragraph(index) and not line.text[readings[0].end :].lstrip()[:1].islower()
        if index in self.breaks or after_sentence or len(line.cell_starts) > 1:
            tolerance = numbering.TOLERANCE_AT_BREAK
        elif self._starts_paragraph(index):
            tolerance = numbering.TOLERANCE_MID_PARAGRAPH
        elif self.language.structure.unfinished_line.search(before[-20:]):
            return
        else:
            tolerance = numbering.TOLERANCE_MID_PARAGRAPH
            readings = [marker for marker in readings if self._may_interrupt(marker)]
        self._leave_scope_for(readings)
        column = 0
        while placement := numbering.place(readings, self._open(), list(self.last_of_style.values()), upcoming):
            if placement.cost > tolerance:
                return
            self._open_numbered(index, column, placement)
            # "4.2 (a) The Buyer ..." opens two clauses on one line.
            column = placement.marker.end + line.text[placement.marker.end :].startswith(" ")
            on_line = numbering.read_markers(line, self.language, column)
            readings = [m for m in on_line if m.number == (1,) and m.style.name.startswith("(")]
            tolerance = numbering.TOLERANCE_MID_PARAGRAPH

    def note_operative_words(self, index: int) -> None:
        """Numbers before "the parties agree as follows" belong to the parties or the recitals."""
        lettered = not self.stack or self.stack[0].label.startswith(("(", "recitals")) or not self.body_begun
        if lettered and self.language.structure.operative_words.search(self.lines[index].text):
            if self.scope and self.scope.kind == "recitals":
                self.scope = None
            if self.scope is None:
                self.stack, self.last_of_style = [], {}

    def _open(self) -> list[Marker]:
        return [opening.marker for opening in self.stack if opening.marker]

    def _may_interrupt(self, marker: Marker) -> bool:
        """In mid-paragraph "(b)" is usually an inline list that happened to wrap there."""
        if marker.dotted or marker.style.outermost is not None:
            return True
        return marker.line.text[marker.end :].lstrip()[:1].isupper() or any(
            m.style is marker.style and abs(m.line.box.x0 - marker.line.box.x0) < 3 for m in self._open()
        )

    def _leave_scope_for(self, readings: list[Marker]) -> None:
        opens_body = any(
            m.number in ((1,), (1, 1)) and not m.style.name.startswith(("(", "A", "a.", "i")) for m in readings
        )
        if opens_body and not self.body_begun:
            in_recitals = self.scope is not None and self.scope.kind == "recitals"
            first_recital = in_recitals and self.openings[-1] is self.scope and readings[0].style.name == "1."
            heading_only = first_recital and readings[0].line is self.lines[self.openings[-1].line + 1]
            if not heading_only and (in_recitals or not self.stack or self._open()[0].style.name[0] in "(A"):
                self.scope, self.stack = None, []
        elif self.scope and self.scope.kind == "exhibit" and self.main_stack and not self.stack:
            main = [opening.marker for opening in self.main_stack if opening.marker]
            resumed = numbering.place([m for m in readings if m.number[0] > 1 or m.number[1:] > (1,)], main, [], [])
            if resumed and resumed.cost < 0.5:  # the "exhibit" was a mention on a line of its own
                self.scope, self.stack, self.main_stack = None, self.main_stack, []
                while self.openings[-1].kind == "exhibit":
                    self.openings.pop()

    def _open_numbered(self, index: int, column: int, placement: numbering.Placement) -> None:
        marker = placement.marker
        del self.stack[placement.depth :]
        parent = self.stack[-1] if self.stack else self.scope
        if self.openings and self.openings[-1].kind == "preamble" and self.openings[-1].line == index:
            self.openings.pop()
        opening = Opening("numbered", self._label(marker), index, parent, marker, column, marker.end)
        self.openings.append(opening)
        self.stack.append(opening)
        self.last_of_style[marker.style.name] = marker
        in_recitals = self.scope is not None and self.scope.kind == "recitals"
        self.body_begun |= (not in_recitals and self._open()[0].style.name[0] not in "(A") or len(self.openings) > 12

    def _label(self, marker: Marker) -> str:
        own = marker.style.label.format(n=marker.numeral)
        if self.stack and not marker.dotted and marker.style.outermost is None:
            parent = self.stack[-1].label
            if marker.style.name == "section":
                return f"{parent}, {own}"
            return self.language.structure.sub_label(parent, marker.numeral)
        above = self.stack[-1] if self.stack else None
        if above and above.marker and marker.dotted and above.marker.number[0] != marker.number[0]:
            root = next(o for o in self.stack if o.marker)
            return f"{root.label}, {own}"  # 1.1 restarts in each article, so it needs the article to be unique
        return f"{self.scope.label}, {own}" if self.scope else own

    def _starts_paragraph(self, index: int) -> bool:
        before = self.lines[index - 1]
        new_page = before.box.page != self.lines[index].box.page and len(self.lines[index].text) < 50
        return index in self.breaks or new_page or bool(CLOSED_LINE.search(before.text))

    def _stands_alone(self, index: int) -> bool:
        """An exhibit's title, as opposed to a sentence about it or a line in a list of exhibits."""
        line = self.lines[index]
        if index == 0 or len(line.text) > 90 or line.text.endswith((".", ";", ",")):
            return False
        neighbours = [self.lines[i] for i in (index - 1, index + 1) if i < len(self.lines)]
        listed = any(o.box.page == line.box.page and self.language.structure.exhibit.match(o.text) for o in neighbours)
        heads_page = self.lines[max(index - 2, 0)].box.page != line.box.page
        signed = any(
            opening.kind in ("signatures", "exhibit") for opening in (self.openings[-1], self.scope) if opening
        )
        return heads_page or (not listed and (signed or line.bold or line.text.isupper()))


def _headed(lines: Sequence[Line], breaks: Collection[int], taken: set[int], language: Language) -> list[Opening]:
    """An unnumbered contract's clauses are known by their headings."""
    openings = []
    begun = False  # headings before the first sentence are the title
    for index, line in enumerate(lines):
        heading = language.structure.heading.match(line.text)
        if begun and heading and index in breaks and index not in taken and len(heading["heading"]) > 3:
            emphasised = line.bold or heading["heading"].isupper()
            alone = heading.end() == len(line.text) and index + 1 < len(lines) and len(lines[index + 1].text) > 40
            if emphasised and (alone or len(line.text) - heading.end() > 30):
                openings.append(Opening("headed", heading["heading"], index))
        begun |= len(line.text) > 30 and not line.text.isupper() and not line.bold
    return openings
