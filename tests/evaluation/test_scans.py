import pymupdf

from clausewise.evaluation.scans import compare_texts, evaluate_scans


def test_wrong_numbers_are_told_from_illegible_ones():
    counts = compare_texts("pay 30 days and 1,500 more or 2.5 less", "pay 80 days and 1,\ufffd00 mare or 2.5 less")
    assert (counts["same_numbers"], counts["wrong_numbers"], counts["illegible_numbers"]) == (1, 1, 1)
    assert (counts["same_words"], counts["words"]) == (5, 6)


def test_a_scan_is_scored_against_its_text_layer_without_touching_the_cache(tmp_path, home):
    pdf = pymupdf.open()
    clauses = "1. Price. The Buyer pays $500.\n\n2. Term. This runs for 12 months.\n\n3. Law. Ohio law governs."
    pdf.new_page(width=300, height=200).insert_text((30, 60), clauses)
    pdf.save(tmp_path / "short.pdf")
    report = evaluate_scans([tmp_path / "short.pdf"], print, pages=2)
    assert (report["labels"], report["same_labels"], report["number_accuracy"], report["pages_timed"]) == (3, 1, 1, 1)
    assert not home.exists()
