"""A document's clauses, arranged for finding one by its number."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property

from clausewise.document import numerals
from clausewise.document.contract import Clause, Document
from clausewise.document.forms.references import Unit
from clausewise.document.geometry import Span
from clausewise.graph.mentions import find_cues

Number = tuple[int, ...]
_LONGEST_TITLE = 120
_MOST_IN_RANGE = 200
_CONTENTS_ENTRY = re.compile(r"[^\n.]{3,90}[ \t.]\d{1,3}\n")  # a title, then its page


@dataclass(frozen=True)
class Label:
    """How a clause's own number is printed."""

    numeral: str
    bracketed: bool
    unit: Unit | None


@dataclass(eq=False)
class Series:
    """Clauses that are numbered as one run, with their dotted sub-clauses: a main body, an exhibit's, a part's."""

    owner: Clause | None
    start: int
    size: int = 0  # in characters
    by_number: dict[Number, list[Clause]] = field(default_factory=dict)


class Numbering:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._forms = document.language.references
        self.children: defaultdict[str | None, list[Clause]] = defaultdict(list)
        self.labels: dict[str, Label] = {}
        self.series: defaultdict[str | None, list[Series]] = defaultdict(list)  # by their owner
        self.series_of: dict[str, Series] = {}  # items of lists are in none
        self.with_number: defaultdict[Number, list[Clause]] = defaultdict(list)  # those that are in a series
        self.exhibits: defaultdict[str, list[Clause]] = defaultdict(list)
        self._latest: dict[Series, Clause] = {}
        for clause in document.clauses:
            self.children[clause.parent].append(clause)
            if clause.kind == "exhibit":
                self.exhibits[self._exhibit_name(clause.label.rpartition(", ")[2])].append(clause)
            elif clause.kind == "numbered" and clause.number:
                self.labels[clause.id] = self._label(clause)
                self._place(clause)

    def is_part(self, clause: Clause) -> bool:
        return clause.id in self.labels and self.labels[clause.id].unit == "part"

    def attachment_of(self, clause: Clause) -> Clause | None:
        """The outermost exhibit or translation that holds the clause."""
        return next((c for c in self.document.lineage(clause)[::-1] if c.kind in ("exhibit", "translation")), None)

    def is_reserved(self, clause: Clause) -> bool:
        if len(clause.span) > _LONGEST_TITLE:
            return False
        words = self.document.text[clause.body_start : clause.span.end].strip(" .\n") or clause.heading
        return bool(self._forms.reserved.fullmatch(words))

    def between(self, first: Clause, last: Clause) -> list[Clause]:
        """The largest clauses that lie wholly inside a range."""
        gap = Span(first.span.end, last.span.start)
        found: list[Clause] = []
        if len({self.attachment_of(first), self.attachment_of(last)}) > 1 and first.number:
            return []
        while gap.start + 1 < gap.end and len(found) < _MOST_IN_RANGE:
            lineage = self.document.lineage(self.document.clause_at(gap.start + 1))
            inner = [clause for clause in lineage if gap.contains(clause.span)]
            found += inner[-1:]
            following = (c for c in self.children[lineage[0].id] if c.span.start > gap.start + 1)
            step = inner[-1].span.end if inner else next((c.span.start - 1 for c in following), lineage[0].span.end)
            gap = Span(max(step, gap.start + 1), gap.end)
        return found

    @cached_property
    def unplaced(self) -> dict[Number, list[int]]:
        """Where a number is printed like a clause's label, though the outline has no clause there."""
        document, found = self.document, defaultdict(list)
        for match in self._forms.printed_label.finditer(document.text):
            holder = document.clause_at(match.start("n"))
            is_its_label = holder.id in self.labels and match.start() < holder.span.start
            if holder.kind != "contents" and not is_its_label and not _CONTENTS_ENTRY.match(document.text, match.end()):
                found[tuple(value_of(level.strip()) or 0 for level in match["n"].split("."))].append(match.start("n"))
        return dict(found)

    @cached_property
    def unplaced_exhibits(self) -> dict[str, int]:
        """Where an exhibit's title is printed, though the outline has no exhibit there. A list of them has none."""
        document, text, found = self.document, self.document.text, {}
        words = tuple(word for word, unit in self._forms.units.items() if unit == "exhibit")
        places = sorted({at for at in find_cues(text, words) if at > len(text) // 10})
        for match in filter(None, (self._forms.exhibits.match(text, at) for at in places)):
            start, end = text.rfind("\n", 0, match.start()) + 1, text.find("\n", match.end()) % (len(text) + 1)
            before = text[text.rfind("\n", 0, max(start - 1, 0)) + 1 : start][:30]
            listed = any(map(self._forms.exhibits.search, (before, text[end : end + 30])))
            alone = (
                match.start() == start and end - start < _LONGEST_TITLE and not text[start:end].endswith((".", "。"))
            )
            lead = text[max(match.start() - 12, start) : match.start()]
            shouted = match["unit"].isupper() and not lead.isupper() and not lead.rstrip()[-1:].islower()
            listed = listed or bool(_CONTENTS_ENTRY.match(text, match.end("unit") + 4))
            if (alone or shouted) and not listed and document.clause_at(start).kind != "contents":
                found[self._exhibit_name(match[0])] = match.start()
        for line in document.furniture:  # a title that heads each of its pages is taken for a running header
            if (header := self._forms.exhibits.search(line.text)) and line.box.page > 1:
                found.setdefault(self._exhibit_name(header[0]), self._page_starts.get(line.box.page, len(text) - 1))
        return found

    @cached_property
    def _page_starts(self) -> dict[int, int]:
        pages = self.document.page_map
        return {line.box.page: start for line, start in zip(pages.lines[::-1], pages.starts[::-1], strict=True)}

    def _exhibit_name(self, title: str) -> str:
        match = self._forms.exhibits.match(title)
        item = match and self._forms.exhibit_item.search(match["list"])
        return exhibit_name(match["unit"], item["number"]) if match and item else title.lower()

    def _label(self, clause: Clause) -> Label:
        match = self._forms.opening.search(self.document.text, clause.span.start, clause.span.start + 30)
        if not match:
            return Label("", False, None)
        unit = self._forms.units.get(match["unit"].lower(), "part") if match["unit"] else None
        return Label(unicodedata.normalize("NFKC", match["n"]), bool(match["bracket"]), unit)

    def _place(self, clause: Clause) -> None:
        parent = self.document.clause(clause.parent) if clause.parent else None
        label, dotted = self.labels[clause.id], len(clause.number) > 1
        in_list = parent is not None and parent.id in self.labels and not self.is_part(parent)
        if (
            label.unit == "part"
            or (in_list and not dotted and not label.unit)
            or (parent and parent.kind == "recitals")
        ):
            return
        if parent and dotted and parent.id in self.series_of and parent.number[0] == clause.number[0]:
            series = self.series_of[parent.id]
        else:
            series = self._series_for(clause, parent)
        series.by_number.setdefault(clause.number, []).append(clause)
        self.series_of[clause.id] = series
        self.with_number[clause.number].append(clause)

    def _series_for(self, clause: Clause, owner: Clause | None) -> Series:
        while owner and owner.kind == "headed":
            owner = self.document.clause(owner.parent) if owner.parent else None
        runs = self.series[owner.id if owner else None]
        # Starting again at 1 begins another document, or a list that the outline could not attach.
        if not runs or (set(clause.number) == {1} and self._latest[runs[-1]].number > clause.number):
            runs.append(Series(owner, clause.span.start))
        self._latest[runs[-1]] = clause
        runs[-1].size += len(clause.span)
        return runs[-1]


@cache
def value_of(numeral: str) -> int | None:
    """Of a numeral in digits, words, Chinese characters or capital Roman letters."""
    if numeral.isdecimal():
        return int(numeral)
    roman = numerals.read_roman(numeral) if numeral.isupper() else None
    return roman or numerals.read_chinese(numeral) or numerals.read_english(numeral)


def exhibit_name(word: str, number: str) -> str:
    """One spelling for "Schedule II" and "SCHEDULE 2", and for "Annex" and "Annexure"."""
    levels = (str(value_of(level) or level.lower()) for level in re.findall(r"\d+|[^\W\d]+", number))
    return f"{word.lower()[:5]} {'.'.join(levels)}"
