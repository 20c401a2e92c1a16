"""Find the terms that a contract defines, and where each is used."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clausewise.document.contract import Document
from clausewise.document.geometry import Span

_LOOK_BACK = 50
_LONGEST_LIST = 400  # characters of cited numbers with their captions
_NUMBER_AND_BRACKET = re.compile(r"(?:\d|\b[A-Z]) \($")


@dataclass(frozen=True)
class Definition:
    term: str
    clause: str
    span: Span  # the sentence that defines it
    stated: bool  # '"X" means ...', as opposed to a name given in brackets
    pointer: bool = False  # it only says where the meaning is to be found
    at: int = 0  # where the term itself stands


def find_definitions(document: Document) -> list[Definition]:
    """One definition a term: a stated one if there is one, else the first. One that only points comes last."""
    found: dict[str, Definition] = {}
    for definition in sorted(find_every_definition(document), key=lambda d: (d.pointer, not d.stated)):
        found.setdefault(definition.term, definition)
    return sorted(found.values(), key=lambda definition: (definition.span, definition.term))


def find_every_definition(document: Document) -> list[Definition]:
    """In reading order, with each repeat."""
    found: dict[int, Definition] = {}
    for match, end, stated, pointer in _wordings(document):
        term, start = match["term"].strip(), match.start("term")
        sentences = document.sentences_in(Span(start, end))
        if sentences and len(term) > 1 and not term[0].islower() and start not in found:
            span = Span(min(sentences[0].span.start, start), sentences[-1].span.end)
            found[start] = Definition(term, sentences[0].clause, span, stated, pointer, start)
    return [found[start] for start in sorted(found)]


def find_uses(document: Document, definitions: Sequence[Definition]) -> Iterator[tuple[Definition, Span]]:
    """Each use outside the term's own definition. The longest term wins: "Product Price" is not "Product"."""
    forms, text = document.language.references, document.text
    spellings = {spelling: d for d in definitions for spelling in forms.terms.inflections(d.term)}
    spellings |= {definition.term: definition for definition in definitions}
    edge = re.compile(f"[{forms.word_edge}]")
    first_word = re.compile(f"[{forms.word_edge}]+|.")
    lengths: defaultdict[str, set[int]] = defaultdict(set)
    for spelling in spellings:
        if len(spelling) > 1 and (word := first_word.match(spelling)):
            lengths[word[0]].add(len(spelling))
    if not lengths:
        return
    longest_first = {word: sorted(sizes, reverse=True) for word, sizes in lengths.items()}
    initials, end = re.escape("".join(sorted({word[0] for word in lengths}))), 0
    inside, rest = edge.pattern, f"(?:(?<={edge.pattern}){edge.pattern}*)?"
    for match in re.finditer(f"[{initials}](?<!{inside}{inside}){rest}", text):
        start = match.start()
        for length in longest_first.get(match[0], ()) if start >= end else ():
            definition = spellings.get(text[start : start + length])
            if definition and not edge.match(text, start + length):
                end = min(start + length, len(text))
                if not definition.span.start <= start < definition.span.end:
                    yield definition, Span(start, end)
                break


def _wordings(document: Document) -> Iterator[tuple[re.Match[str], int, bool, bool]]:
    """Each match of a term, where its defining words end, whether they state a meaning, and whether they only point."""
    forms, text = document.language.references.terms, document.text
    for match in forms.quoted.finditer(text):
        if means := forms.means.match(text, match.end()):
            yield match, means.end(), True, bool(means["pointer"])
        elif _is_listed_caption(document, match):
            continue
        elif forms.closes_bracket.match(text, match.end()) or forms.naming.search(
            text, max(match.start() - _LOOK_BACK, 0), match.start()
        ):
            yield match, match.end(), False, False
    for match in forms.stated.finditer(text):
        yield match, match.end(), True, bool(match.groupdict().get("pointer"))
    for match in forms.named.finditer(text):
        yield match, match.end(), False, False
    for glossary in _glossaries(document):
        for match in forms.entry.finditer(text, glossary.start, glossary.end):
            holder = document.clause_at(match.start("term"))
            # "1.2 Interpretation. ..." is a heading, though it stands among the definitions.
            if match["quote"] or holder.heading != match["term"] or not holder.number or not match[0].endswith(". "):
                yield match, min(match.end() + 2, len(text)), True, False


def _is_listed_caption(document: Document, quoted: re.Match[str]) -> bool:
    """In 'Exhibits 2 (“Fees”) and 3 (“Sites”)' each number has its title. One bracket after a list names the whole."""
    forms, text, start = document.language.references, document.text, quoted.start()
    if not _NUMBER_AND_BRACKET.search(text, max(start - 3, 0), start):
        return False
    for citing, item in ((forms.exhibits, forms.exhibit_item), (forms.clauses, forms.item)):
        for cited in citing.finditer(text, max(start - _LONGEST_LIST, 0), start + _LONGEST_LIST):
            if cited.start() < start < cited.end():
                return sum(bool(m.groupdict().get("caption")) for m in item.finditer(text, *cited.span("list"))) > 1
    return False


def _glossaries(document: Document) -> Iterator[Span]:
    glossary, end = document.language.references.terms.glossary, 0
    for clause in document.clauses:
        opening = document.text[clause.span.start : clause.body_start + 40] if clause.kind == "exhibit" else ""
        if clause.span.start >= end and glossary.search(clause.heading or opening):
            yield Span(clause.body_start - 1, clause.span.end)
            end = clause.span.end
