"""Reference resolution against Word's own cross-reference fields and the labelled cases."""

import json
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from clausewise.document.contract import Document
from clausewise.document.geometry import Span
from clausewise.errors import ClausewiseError
from clausewise.extractors.formats import extract
from clausewise.graph.references import Reference, find_references
from clausewise.settings import Settings

_NUMBER_FIELD = re.compile(r"(?s)<w:instrText[^>]*> ?REF [^<]*\\[rnw]\b.*?fldCharType=\"end\"")
_TEXT = re.compile(r"<w:t(?: [^>]*)?>([^<]*)")
_CONTEXT = 30


def evaluate_references(folder: Path, announce: Callable[[str], None]) -> dict[str, object]:
    files = sorted((folder / "word").glob("*.docx"))
    if not files:
        raise ClausewiseError(f"{folder} has no Word files in word; give the folder that holds the data sets")
    fields: Counter[str] = Counter()
    places: Counter[str] = Counter()
    stale: list[dict[str, object]] = []
    for path in files:
        announce(path.name)
        document = extract(path, None, Settings())
        references = find_references(replace(document, recorded_references=()))
        fields.update(score_fields(document, references))
        stale += _stale_fields(document, references)
        if not document.recorded_references:
            places.update(_score_places(path, document, references))
    current = fields["right"] + fields["wrong"]
    return {
        "word_fields": {
            **fields,
            "precision": _share(fields["right"], current + fields["stale"]),
            "recall": _share(fields["right"], fields.total()),
            "precision_without_stale": _share(fields["right"], current),
            "recall_without_stale": _share(fields["right"], current + fields["missed"]),
        },
        "stale_word_fields": stale,
        "word_fields_without_bookmarks": {**places, "recall": _share(places["resolved"], places.total())},
        "cases": dict(_score_cases(folder / "review-cases" / "cases.jsonl", folder / "cuad" / "pdf")),
        # Their answers are prose, so they are printed side by side.
        "chinese_cases_to_read": list(_chinese_cases(folder / "zh")),
    }


def score_fields(document: Document, references: Sequence[Reference]) -> Iterator[str]:
    """A field is `stale` if the number that it shows is not its target's, which no reading of the text can mend."""
    for field in document.recorded_references:
        found = _over(references, field.span)
        target = None if field.target is None else document.clause_at(field.target)
        if not found or (target and not found.targets):
            yield "missed"
        elif (target.id in found.targets) if target else found.status == "broken":
            yield "right"
        else:
            shown = _squeezed(document.quote(field.span))
            yield "stale" if target and not _squeezed(target.label.rpartition(", ")[2]).endswith(shown) else "wrong"


def _stale_fields(document: Document, references: Sequence[Reference]) -> Iterator[dict[str, object]]:
    """These are faults of the file. A review, which reads the fields as well as the text, should warn of each."""
    scores = zip(document.recorded_references, score_fields(document, references), strict=True)
    for field in (field for field, score in scores if score == "stale"):
        reviewed = _over(find_references(document), field.span)
        yield {
            "file": document.file,
            "shows": document.quote(field.span),
            "leads_to": document.clause_at(field.target or 0).label,
            "flagged": bool(reviewed and reviewed.flaws),
        }


def _score_places(path: Path, document: Document, references: Sequence[Reference]) -> Iterator[str]:
    """With its bookmark gone, a field still shows where a reference is, and the number that it must lead to."""
    with zipfile.ZipFile(path) as package:
        markup = package.read("word/document.xml").decode()
    kept = [at for at, character in enumerate(document.text) if character.isalnum()]
    letters, position = "".join(document.text[at] for at in kept), 0
    for paragraph in markup.split("</w:p>"):
        for field in _NUMBER_FIELD.finditer(paragraph):
            shown, before = _words(field[0]), "".join(filter(str.isalnum, _words(paragraph[: field.start()])))
            number = "".join(filter(str.isalnum, shown))
            if not number or not before:  # deleted, or an entry in the contents
                continue
            at = letters.find(before[-_CONTEXT:] + number, position)
            if at < 0:
                yield "not_aligned"
                continue
            position = at + 1
            start = kept[at + len(before[-_CONTEXT:])]
            found = _over(references, Span(start, start + 1))
            labels = [_squeezed(document.clause(target).label) for target in found.targets] if found else []
            wanted = _squeezed(shown)
            # An item that runs on in a sentence is cited as the clause that holds it.
            leads = any(label.endswith(wanted) or wanted.startswith(f"{label}(") for label in labels)
            yield "resolved" if leads else "elsewhere" if labels else "missed"


def _score_cases(cases: Path, contracts: Path) -> Iterator[tuple[str, object]]:
    wrong, total = [], 0
    for case, document, references, span in _cases(cases, contracts):
        at = document.text.find(case["reference"], span.start)
        found = _over(references, Span(at, at + len(case["reference"])))
        labels = [document.clause(target).label for target in found.targets] if found else []
        answer = labels[0] if len(labels) == 1 else found.status if found else "not found"
        total += 1
        if _squeezed(answer) != _squeezed(case["expect"]):
            wrong.append(f"{case['id']}: {answer}, not {case['expect']}")
    yield from {"right": total - len(wrong), "of": total, "wrong": wrong}.items()


def _chinese_cases(folder: Path) -> Iterator[dict[str, object]]:
    for case, document, references, span in _cases(folder / "cases.jsonl", folder):
        found = _over(references, span)
        targets = [document.clause(target) for target in found.targets] if found else []
        yield {
            "quote": case["quote"],
            "expected": case["expect"],
            "found": [f"{c.label}, page {document.page_map.page_at(c.span.start)}" for c in targets],
            "passage": document.quote(found.passage) if found and found.passage else None,
        }


def _cases(path: Path, contracts: Path) -> Iterator[tuple[dict[str, str], Document, list[Reference], Span]]:
    read: dict[str, tuple[Document, list[Reference]]] = {}
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines() if path.is_file() else ()):
        if case["kind"] == "reference":
            if case["file"] not in read:
                document = extract(contracts / case["file"], None, Settings())
                read[case["file"]] = document, find_references(document)
            document, references = read[case["file"]]
            quoted = re.search(r"\s*".join(map(re.escape, "".join(case["quote"].split()))), document.text)
            yield case, document, references, Span(*quoted.span()) if quoted else Span(0, 0)


def _over(references: Sequence[Reference], span: Span) -> Reference | None:
    """The last, since 本条 stands before 第4款 as a reference of its own."""
    return next((reference for reference in reversed(references) if reference.span.overlaps(span)), None)


def _words(markup: str) -> str:
    return re.sub(r"&\w+;", "", "".join(match[1] for match in _TEXT.finditer(markup)))


def _squeezed(label: str) -> str:
    return re.sub(r"section|article|paragraph|[\s\u200e]|\.$", "", label.lower())


def _share(part: int, whole: int) -> float:
    return round(part / max(whole, 1), 3)
