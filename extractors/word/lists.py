"""Count numbered paragraphs as Word does, and say what number each one shows."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from clausewise.extractors.word.formatting import Layer, paragraph_layer, run_layer
from clausewise.extractors.word.markup import VAL, Element, W, child, integer, is_on, value
from clausewise.extractors.word.number_formats import spell
from clausewise.extractors.word.styles import Styles

_LEVELS = range(9)
_PLACEHOLDER = re.compile(r"%([1-9])")
_LONGEST_PATTERN = 100


@dataclass(frozen=True)
class Level:
    pattern: str = ""  # such as "%1.%2"
    form: str = "decimal"
    start: int = 1
    restarts_below: int = 9  # a paragraph at a level before this one restarts the count
    legal: bool = False  # shows the levels above it in digits
    style: str | None = None
    paragraph: Layer = field(default_factory=dict)
    run: Layer = field(default_factory=dict)


@dataclass
class List:
    counter: str  # lists with one abstract definition go on from each other
    levels: dict[int, Level]
    restarts: set[int] = field(default_factory=set)  # levels that start afresh when this list first uses them

    def level_of(self, style: str) -> int | None:
        return next((index for index, level in self.levels.items() if level.style == style), None)


def _built_in(name: str, patterns: str, forms: str) -> List:
    spelled = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
    levels = (Level(pattern, spelled[form]) for pattern, form in zip(patterns.split(), forms, strict=True))
    return List(name, dict(enumerate(levels)))


_LEGAL = " ".join("".join(f"%{above + 1}." for above in range(level + 1)) for level in _LEVELS)
_BUILT_IN = (  # for LISTNUM and AUTONUM fields
    _built_in("NumberDefault", "%1) %2) %3) (%4) (%5) (%6) %7. %8. %9.", "1ai1ai1ai"),
    _built_in("OutlineDefault", "%1. %2. %3. %4) (%5) (%6) (%7) (%8) (%9)", "IA1a1aiai"),
    _built_in("LegalDefault", _LEGAL, "1" * 9),
)


class Lists:
    def __init__(self, root: Element, styles: Styles) -> None:
        self.by_id: dict[int, List] = {}
        self.by_name = {built_in.counter.lower(): built_in for built_in in _BUILT_IN}
        self.latest: List | None = None
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        abstracts = {element.get(W + "abstractNumId", ""): element for element in root.iter(W + "abstractNum")}
        uses = {integer(element.get(W + "numId")): element for element in root.iter(W + "num")}
        shared = {key: _levels(abstract) for key, abstract in abstracts.items()}
        for number, use in uses.items():
            key = value(use, "abstractNumId") or ""
            if link := value(abstracts.get(key), "numStyleLink"):
                linked = uses.get(styles.named(link, "numbering").paragraph.get("list_id"))
                key = value(linked, "abstractNumId") or key
            if number and key in shared:
                self.by_id[number] = _overridden(List(key, dict(shared[key])), use)
                if title := value(abstracts[key], "name"):
                    self.by_name.setdefault(title.lower(), self.by_id[number])

    def advance(self, numbered: List, index: int, start: int | None = None) -> str:
        """Count one more paragraph at a level that the list has, and return its number."""
        levels, counts = numbered.levels, self._counts[numbered.counter]
        level = levels[index]
        if index in numbered.restarts:
            numbered.restarts.remove(index)
            counts.pop(index, None)
        counts[index] = counts.get(index, level.start - 1) + 1 if start is None else start
        for other in _LEVELS:
            if other < index and other not in counts:  # a skipped level shows its first number, and uses it up
                counts[other] = levels.get(other, Level()).start
                numbered.restarts.discard(other)
            elif other > index and index < levels.get(other, Level()).restarts_below:
                counts.pop(other, None)
        if level.form == "bullet":
            return level.pattern
        self.latest = numbered

        def shown(placeholder: re.Match[str]) -> str:
            other = int(placeholder[1]) - 1
            form = levels.get(other, Level()).form
            in_digits = level.legal and form not in ("decimalZero", "none")
            return spell(counts[other], "decimal" if in_digits else form) if other <= index else ""

        return _PLACEHOLDER.sub(shown, level.pattern)


def _levels(parent: Element) -> dict[int, Level]:
    indexed = ((integer(element.get(W + "ilvl")) or 0, element) for element in parent.iterchildren(W + "lvl"))
    return {index: _level(element) for index, element in indexed if index in _LEVELS}


def _level(element: Element) -> Level:
    form = next(element.iter(W + "numFmt"), None)  # a custom one stands inside mc:AlternateContent
    restart = integer(value(element, "lvlRestart"))
    return Level(
        pattern=(value(element, "lvlText") or "")[:_LONGEST_PATTERN],
        form="decimal" if form is None else form.get(W + "format") or form.get(VAL, "decimal"),
        start=integer(value(element, "start")) or 0,
        restarts_below=9 if restart is None else restart,
        legal=is_on(child(element, "isLgl")),
        style=value(element, "pStyle"),
        paragraph=paragraph_layer(child(element, "pPr")),
        run=run_layer(child(element, "rPr")),
    )


def _overridden(numbered: List, use: Element) -> List:
    for override in use.iterchildren(W + "lvlOverride"):
        index = integer(override.get(W + "ilvl")) or 0
        if index in _LEVELS and (level := child(override, "lvl")) is not None:
            start = integer(value(level, "start"))
            inherited = numbered.levels.get(index, Level()).start
            numbered.levels[index] = replace(_level(level), start=inherited if start is None else start)
        if index in numbered.levels and (start := integer(value(override, "startOverride"))) is not None:
            numbered.levels[index] = replace(numbered.levels[index], start=start)
            numbered.restarts.add(index)
    return numbered
