import pytest

from clausewise.errors import ClausewiseError
from clausewise.evaluation.tables import ScoredCell, evaluate_tables, read_with_clausewise, relations, score_document


def cell(text, row, column, columns=1):
    return ScoredCell(text, range(row, row + 1), range(column, column + columns))


def write_truth(path, rows):
    cells = "".join(
        f'<cell start-row="{r}" start-col="{c}"><content>{text}</content></cell>'
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    )
    path.write_text(f'<document><table><region page="1">{cells}</region></table></document>')


def test_neighbours_skip_empty_cells_and_a_span_has_several():
    table = [cell("Fees, net", 0, 0, columns=3), cell("A", 1, 0), cell("", 1, 1), cell("B", 1, 2)]
    assert set(relations([table])) == {("feesnet", "a", "below"), ("feesnet", "b", "below"), ("a", "b", "right")}


def test_a_missed_row_costs_recall_and_an_invented_table_precision(tmp_path):
    write_truth(tmp_path / "x-str.xml", ["ab", "cd"])
    first_row = [cell("a", 0, 0), cell("b", 0, 1)]
    assert score_document(tmp_path / "x.pdf", [first_row]) == (1, 0.25)
    assert score_document(tmp_path / "x.pdf", [first_row, [cell("y", 0, 0), cell("z", 0, 1)]]) == (0.5, 0.25)


def test_the_better_of_two_accepted_readings_counts(tmp_path):
    write_truth(tmp_path / "1a-str.xml", ["a", "b"])
    write_truth(tmp_path / "1b-str.xml", ["ab"])
    assert score_document(tmp_path / "1a.pdf", [[cell("a", 0, 0), cell("b", 0, 1)]]) == (1, 1)


def test_a_typeset_table_scores_in_full(make_pdf):
    rows = [("Item", "Price"), ("Pump", "$900"), ("Valve", "$300")]
    path = make_pdf(html="<table>" + "".join(f"<tr><td>{a}</td><td>{b}</td></tr>" for a, b in rows) + "</table>")
    write_truth(path.with_name(f"{path.stem}-str.xml"), rows)
    assert score_document(path, read_with_clausewise(path)) == (1, 1)


def test_a_folder_without_the_data_is_refused(tmp_path):
    with pytest.raises(ClausewiseError, match="ICDAR 2013"):
        evaluate_tables(tmp_path, print)
