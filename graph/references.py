"""Find cross-references in the text, then resolve each to the clauses it names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from clausewise.document import numerals
from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Span

Status = Literal["resolved", "external", "broken", "ambiguous"]
Path = tuple[str, ...]


@dataclass(frozen=True)
class Reference:
    span: Span
    source: str
    status: Status
    targets: tuple[str, ...]


def find_references(document: Document) -> list[Reference]:
    forms, text = document.language.references, document.text
    resolver = _Resolver(document)
    references = []
    for sentence in document.sentences:
        source = document.clause(sentence.clause)
        start, end = sentence.span.start, sentence.span.end
        for match in (*forms.clauses.finditer(text, start, end), *forms.exhibit.finditer(text, start, end)):
            before = text[max(match.start() - 20, start) : match.start()]
            if forms.external_before.search(before) or forms.external_after.match(text, match.end(), end):
                status: Status = "external"
                targets: list[Clause] = []
            elif match.re is forms.clauses:
                status, targets = resolver.clauses(match, source)
            elif len(sentence.span) > len(match[0]) + 2:
                status, targets = resolver.exhibit(match)
            else:
                continue  # alone on its line it is a title, such as a filing's own exhibit number
            ids = tuple(dict.fromkeys(target.id for target in targets))
            references.append(Reference(Span(*match.span()), source.id, status, ids))
    return sorted(references, key=lambda reference: reference.span)


class _Resolver:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._forms = document.language.references
        self._by_path: defaultdict[tuple[str | None, Path], list[Clause]] = defaultdict(list)
        self._children: defaultdict[str | None, list[Clause]] = defaultdict(list)
        self._exhibits: dict[str, Clause] = {}
        for clause in document.clauses:
            self._children[clause.parent].append(clause)
            if clause.kind == "exhibit":
                self._exhibits.setdefault(_squeezed(clause.label), clause)
            elif clause.kind == "numbered" and document.lineage(clause)[-1].kind != "recitals":
                own_label = clause.label.rpartition(", ")[2].removeprefix("Article ")
                self._by_path[self._scope(clause), self._path(own_label)].append(clause)

    def exhibit(self, match: re.Match[str]) -> tuple[Status, list[Clause]]:
        found = self._exhibits.get(_squeezed(match["kind"] + match["n"]))
        return ("resolved", [found]) if found else ("broken", [])

    def clauses(self, match: re.Match[str], source: Clause) -> tuple[Status, list[Clause]]:
        scopes = self._scopes(match, source)
        statuses: set[Status] = set()
        targets: list[Clause] = []
        for path, closes_range in self._items(match["list"]):
            found = self._find(path, scopes, source)
            statuses.add("broken" if not found else "ambiguous" if len(found) > 1 else "resolved")
            if closes_range and targets and len(found) == 1 and targets[-1].parent == found[0].parent:
                between = Span(targets[-1].span.end, found[0].span.start)
                targets += [c for c in self._children[found[0].parent] if between.contains(c.span)]
            targets += found
        worst: tuple[Status, ...] = ("broken", "ambiguous", "resolved")
        return next((status for status in worst if status in statuses), "broken"), targets

    def _items(self, listed: str) -> Iterator[tuple[Path, bool]]:
        path: Path = ()
        position = 0
        for item in self._forms.item.finditer(listed):
            levels = self._path(item[0])
            # In "12.2(b)-(d)" the later item replaces the last level of the one before.
            path = (*path[: max(len(path) - len(levels), 1)], *levels) if item[0][0] == "(" else levels
            yield path, bool(self._forms.range_word.search(listed, position, item.start()))
            position = item.end()

    def _scopes(self, match: re.Match[str], source: Clause) -> list[str | None]:
        """Where to look: an exhibit named right after, else the citing exhibit and then the main body."""
        named = self._forms.exhibit.search(self._document.text, match.end(), match.end() + 30)
        adjacent = named and self._document.text[match.end() : named.start()].strip().lower() in (
            "of",
            "of this",
        )
        if named and adjacent:
            return [exhibit.id for exhibit in self.exhibit(named)[1]]
        return list(dict.fromkeys((self._scope(source), None)))

    def _find(self, path: Path, scopes: list[str | None], source: Clause) -> list[Clause]:
        for scope in scopes:
            for length in range(len(path), 0, -1):
                found = self._by_path.get((scope, path[:length]), [])
                # An item of an inline list is no clause of its own, but its label is in the text.
                inline = [f"({level})" for level in path[length:]]
                found = [c for c in found if all(label in self._document.quote(c.span).lower() for label in inline)]
                root = self._document.lineage(source)[-1]
                if found:
                    return [clause for clause in found if root.span.contains(clause.span)][:1] or found
        return []

    def _scope(self, clause: Clause) -> str | None:
        root = self._document.lineage(clause)[-1]
        return root.id if root.kind == "exhibit" else None

    def _path(self, label: str) -> Path:
        """A label's levels in one spelling, so that "Article VII", "Seven" and "7.0" meet."""
        first, *rest = self._forms.numeral.findall(label) or [""]
        spelled = numerals.read_english(first) or (first.isupper() and numerals.read_roman(first))
        levels = [*(str(spelled) if spelled else first.removesuffix(".0")).split("."), *rest]
        return tuple(str(numerals.read_chinese(level) or level.lower().lstrip("0")) for level in levels)


def _squeezed(label: str) -> str:
    return label.lower().replace(" ", "")
