import pymupdf
import pytest

from clausewise.document.geometry import Line
from clausewise.extractors.word.reading import read_word


@pytest.mark.parametrize(("name", "count"), [("ccs-joint-03-insurance", 31), ("ccs-joint-07-financial-distress", 50)])
def test_numbers_are_those_that_word_printed(data_set, name, count):
    with pymupdf.open(data_set("word") / f"{name}.pdf") as twin:
        printed = "".join("".join(page.get_text().split()) for page in twin).lower()
    blocks = read_word(data_set("word") / f"{name}.docx").blocks
    lines = [line for block in blocks for line in ([block] if isinstance(block, Line) else block.lines)]
    starts = ["".join(line.text.split())[:20].lower() for line in lines if line.list_level is not None]
    assert sum(start in printed for start in starts) == len(starts) == count


def test_a_compared_document_reports_its_changes_and_keeps_its_notes(data_set):
    source = read_word(data_set("word") / "ilpa-lpa-tracked.docx")
    assert "76 insertions, 59 deletions" in source.warnings[0]
    assert (len(source.footnotes), source.field_references) == (23, [])
