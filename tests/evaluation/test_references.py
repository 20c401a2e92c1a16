from clausewise.evaluation.defects import try_plants
from clausewise.evaluation.references import score_fields
from clausewise.extractors.formats import extract
from clausewise.graph.references import find_references
from clausewise.settings import Settings


def test_a_word_file_is_resolved_as_its_fields_are(data_set):
    document = extract(data_set("word") / "ccs-joint-07-financial-distress.docx", None, Settings())
    assert list(score_fields(document, find_references(document))) == ["right"] * 16
    assert set(score_fields(document, [])) == {"missed"}


def test_planted_defects_are_caught(read):
    document = read(
        "This Agreement is made between the mill and the bakery, which have agreed on what is written below.",
        "1. The mill shall deliver flour each week.",
        "2. The bakery shall pay on delivery.",
        "3. Late payment under Section 2 bears the interest stated in Exhibit A.",
        "EXHIBIT A",
        "Interest runs at five percent a year.",
    )
    trials = {trial.kind: trial.caught for trial in try_plants(document)}
    assert trials == {"delete_clause": True, "renumber_clause": True, "drop_exhibit": True}
