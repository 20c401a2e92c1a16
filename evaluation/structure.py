"""Clause labels and nesting against truth that the parser did not produce."""

from collections.abc import Callable, Sequence
from pathlib import Path

from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Line
from clausewise.errors import ClausewiseError
from clausewise.evaluation.contents_truth import read_contents
from clausewise.evaluation.cuad import HELD_OUT_FOLDS, fold_of
from clausewise.evaluation.outline_score import Score, TrueClause, letters, number_key, score_outline
from clausewise.extractors.formats import extract
from clausewise.extractors.word.reading import read_word
from clausewise.settings import Settings

_TYPED_LETTERS = 10


def evaluate_structure(folder: Path, announce: Callable[[str], None]) -> dict[str, object]:
    pdfs = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".pdf")
    scores: dict[str, dict[str, Score]] = {"contents": {}, "contents_held_out": {}, "word_twins": {}}
    for path in pdfs:
        contents = read_contents(path)
        twin = path.with_suffix(".docx")
        if contents or twin.is_file():
            announce(path.name)
            document = extract(path, None, Settings())
        if contents:
            scores["contents"][path.name] = against_contents(document, contents)
            if fold_of(path) in HELD_OUT_FOLDS:
                scores["contents_held_out"][path.name] = scores["contents"][path.name]
        if twin.is_file():
            scores["word_twins"][path.name] = against_word(document, twin)
    if not any(scores.values()):
        raise ClausewiseError(f"{folder} has no PDF with a table of contents or a .docx of the same name")
    return {name: _summary(by_file) for name, by_file in scores.items()}


def against_contents(document: Document, contents: Sequence[TrueClause]) -> Score:
    """A table of contents covers the top-level clauses of the main body, and the sections of those it expands."""
    expanded = {entry.number.rpartition(".")[0] for entry in contents} - {""}

    def is_covered(clause: Clause) -> bool:
        lineage = document.lineage(clause)
        in_body = lineage[-1].kind in ("numbered", "headed") and clause.span.start > body_start
        section = ".".join(map(str, clause.number[:-1])) in expanded and bool(clause.heading)
        return in_body and (section or (len(lineage) == 1 and len(clause.number) == 1))

    body_start = next((clause.span.start for clause in document.clauses if clause.kind == "contents"), -1)
    return score_outline(document, contents, is_covered, is_contents=True)


def against_word(document: Document, twin: Path) -> Score:
    """Word's automatic numbers and list levels. Numbers that the author typed are neither right nor wrong."""
    truth: list[TrueClause] = []
    open_items: list[tuple[Line, TrueClause]] = []
    typed: set[str] = set()
    for line in read_word(twin).blocks:
        if not isinstance(line, Line):
            typed.update(letters(part.text)[:_TYPED_LETTERS] for part in line.lines)
            open_items = []
        elif line.list_level is None or len(line.cells) < 2:
            typed.add(letters(line.text)[:_TYPED_LETTERS])
            open_items = [] if line.text[0].isdecimal() or line.heading_level is not None else open_items
        elif number := number_key(line.cells[0]):
            open_items = [(above, item) for above, item in open_items if (above.list_level or 0) < line.list_level]
            # Each list counts its levels from its own top, so only a level directly above names a parent.
            direct = open_items and open_items[-1][0].list_level == line.list_level - 1
            truth.append(TrueClause(number, " ".join(line.cells[1:]), open_items[-1][1] if direct else None))
            open_items.append((line, truth[-1]))

    def is_covered(clause: Clause) -> bool:
        opening = letters(document.quote(clause.span)[:100].partition("\n")[0])[:_TYPED_LETTERS]
        return opening not in typed

    return score_outline(document, truth, is_covered, is_contents=False)


def _summary(by_file: dict[str, Score]) -> dict[str, object]:
    by_file = {name: score for name, score in by_file.items() if score.figures()["true_clauses"] or score.invented}
    total = Score()
    for score in by_file.values():
        total.add(score)
    lowest = sorted(by_file, key=lambda name: by_file[name].figures()["f1"])[:3]
    return {"contracts": len(by_file), **total.figures(), "lowest": {n: by_file[n].figures()["f1"] for n in lowest}}
