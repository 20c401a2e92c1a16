"""Make a second version of a real contract, with known changes in it."""

import copy
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import docx
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph

from clausewise.document.contract import Clause, Document
from clausewise.graph.references import find_references

_AROUND = 14  # characters to either side, by which a plant is known again
_LONG = 60  # characters, in a paragraph that is removed, copied or moved
_SLIPS: dict[str, tuple[str, Callable[[re.Match[str]], str]]] = {
    "digit": (
        r"(?<=[(\s$£])\d+(?=\)? (?:[Ww]orking |[Bb]usiness )?(?:[Dd]ay|[Mm]onth|[Yy]ear))|\d+(?=个?[日月年%])",
        lambda m: f"{int(m[0]) + 1}",
    ),
    "point": (r"(?<=[$£])\d{1,3},\d{3}|\d\.\d+(?=%)", lambda m: m[0].translate({44: ".", 46: ""})),
    "negation": (r"\b(?:shall|must|will)(?= [a-z])|应当", lambda m: f"{m[0]} not" if m[0].isascii() else "不应当"),
    "lost_negation": (r"(?<=[a-z]) not(?= [a-z])|不(?=得|能)", lambda m: ""),
    "capital": (r"(?<=\bthe )[A-Z][a-z]{4,}", lambda m: m[0].lower()),
    "conjunction": (r"(?<=[a-z] )and(?= [a-z])|和", lambda m: "or" if m[0].isascii() else "或"),
    "comma": (r"(?<=[a-z]),(?= [a-z])|，", lambda m: ""),
    "party": (r"甲方|基金管理人|(?<=[a-z] )reasonable", lambda m: "best" if m[0].isascii() else "乙方"),
}
_ADDED = {
    "en": "Each party shall keep a register of its couriers and show it to the other on request.",
    "zh": "各方应当备置快递人员名册，并于对方索取时出示。",
}


@dataclass(frozen=True)
class Plant:
    kind: str
    before: str  # the unchanged words on either side
    old: str
    new: str
    after: str


def redraft_word(source: Path, document: Document, target: Path, random: Random) -> list[Plant]:
    """Edits in the file's own XML. Word's automatic numbers shift around a paragraph that comes, goes or moves."""
    file = docx.Document(str(source))
    listed = [Paragraph(element, file) for element in file.element.body.iter(qn("w:p"))]
    paragraphs = [p for p in listed if len(p.text) > _LONG // 2 and document.text.count(p.text.strip()) == 1]
    openers = {document.text[c.body_start : c.span.end].strip(): c for c in document.clauses if c.number}
    whole = [p for p in paragraphs if p.text.strip() in openers]  # clauses of one paragraph, numbered by Word
    plants = []
    siblings = [
        (a, b)
        for a, b in pairwise(whole)
        if a._p.getnext() is b._p and openers[a.text.strip()].parent == openers[b.text.strip()].parent
    ]
    moved = random.choice(siblings) if siblings else ()
    if moved:
        moved[1]._p.addnext(moved[0]._p)
    free = [
        paragraph for paragraph in whole or paragraphs if paragraph not in moved and paragraph.text.strip() in openers
    ]
    gone, model = random.sample(free, 2) if len(free) > 1 else (None, None)
    if gone and model:
        plants += [Plant("removed", "", gone.text, "", ""), Plant("added", "", "", _ADDED[document.language.code], "")]
        added = Paragraph(copy.deepcopy(model._p), file)
        added.text = plants[-1].new
        model._p.addprevious(added._p)
        next(gone._p.iterancestors()).remove(gone._p)
    runs = [run for paragraph in paragraphs if paragraph is not gone for run in paragraph.runs]
    texts = [run.text for run in runs]
    plants += _slip(texts, document.text, random)
    for run, text in zip(runs, texts, strict=True):
        if run.text != text:
            run.text = text
    file.save(str(target))
    return plants


def redraft_text(document: Document, target: Path, random: Random) -> list[Plant]:
    """The text is typed again in Word. Two articles change places and numbers, and all references follow but one."""
    text, plants = _swap_articles(document, random)
    lines = text.split("\n")
    plants += _slip(lines, document.text, random)
    sentences = [document.quote(s.span) for s in document.sentences if _LONG < len(s.span) < 5 * _LONG]
    intact = [s for s in sentences if "\n" not in s and "\n".join(lines).count(s) == document.text.count(s) == 1]
    intact = [s for s in intact if not any(plant.before + plant.old in s for plant in plants)]
    text = "\n".join(lines)
    if len(intact) > 1:
        (gone, kept), added = random.sample(intact, 2), _ADDED[document.language.code]
        text = text.replace(gone, "").replace(kept, f"{kept} {added}")
        plants += [Plant("removed", "", gone, "", ""), Plant("added", "", "", added, "")]
    file = docx.Document()
    for line in text.split("\n"):
        file.add_paragraph(line)
    file.save(str(target))
    return plants


def _slip(texts: list[str], whole: str, random: Random) -> list[Plant]:
    """One small edit of each kind that the contract gives room for, each in a text of its own."""
    plants, used = [], set()
    for kind, (pattern, rewrite) in _SLIPS.items():
        places = [(at, m) for at, text in enumerate(texts) if at not in used for m in re.finditer(pattern, text)]
        random.shuffle(places)
        for at, match in places:
            text, (start, end) = texts[at], match.span()
            plant = Plant(
                kind, text[max(start - _AROUND, 0) : start], match[0], rewrite(match), text[end : end + _AROUND]
            )
            if (
                len(plant.before) == len(plant.after) == _AROUND
                and whole.count(plant.before + plant.old + plant.after) == 1
            ):
                texts[at] = text[:start] + plant.new + text[end:]
                used.add(at)
                plants.append(plant)
                break
    return plants


def _swap_articles(document: Document, random: Random) -> tuple[str, list[Plant]]:
    text = document.text
    articles = [clause for clause in document.clauses if not clause.parent and clause.label.isdecimal()]
    pairs = [
        (a, b) for a, b in pairwise(articles) if int(a.label) + 1 == int(b.label) and b.span.start - a.span.end < 2
    ]
    if not pairs:
        return text, []
    first, second = random.choice(pairs)
    swap = {first.label: second.label, second.label: first.label}
    inside = {c.id: c for c in document.clauses if first.span.start <= c.span.start < second.span.end}
    numeral = re.compile(rf"(?<![\d.(])(?:{first.label}|{second.label})(?![\d)])")
    openings = (
        numeral.search(text, c.span.start, c.span.start + 12)
        for c in inside.values()
        if _prints_article(c, (first, second))
    )
    places = [match for match in openings if match]
    cited = [r for r in find_references(document) if not r.relative and inside.keys() & set(r.targets)]
    citing = [found for r in cited if (found := list(numeral.finditer(text, r.span.start, r.span.end)))]
    plants = []
    if one_sided := [found for found in citing if len({match[0] for match in found}) == 1]:
        left = citing.pop(citing.index(random.choice(one_sided)))[0]
        plants.append(Plant("stale_reference", text[left.start() - _AROUND // 2 : left.start()], left[0], left[0], ""))
    letters = list(text)
    for match in (*places, *(match for found in citing for match in found)):
        letters[match.start() : match.end()] = [swap[match[0]], *[""] * (len(match[0]) - 1)]
    a, b = first.span, second.span
    order = (
        letters[: a.start],
        letters[b.start : b.end],
        letters[a.end : b.start],
        letters[a.start : a.end],
        letters[b.end :],
    )
    return "".join(letter for part in order for letter in part), plants


def _prints_article(clause: Clause, articles: Sequence[Clause]) -> bool:
    return clause in articles or len(clause.number) > 1
