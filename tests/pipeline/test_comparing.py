import json
from dataclasses import replace

import docx
import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clausewise.errors import UnknownPartyError
from clausewise.graph.changes.words import keys_of
from clausewise.graph.links import link
from clausewise.pipeline.comparing import compare, compare_wording
from clausewise.pipeline.parsing import read

OPENING = "This Agreement is made between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. (“Buyer”)."
DELIVERY = "Delivery. Supplier shall deliver the flour to the bakery every Monday before noon."
PAYMENT = "Payment. Buyer shall pay each invoice within 120 days after the date of the invoice."
SECRECY = "Secrecy. Each party shall keep the recipes of the other party confidential."
NOTICES = "Notices. A notice must be in writing and is given when it is handed over."
SURVIVAL = "Survival. Section {} continues to bind the parties after this Agreement ends."


def numbered(*clauses):
    return [OPENING, *(f"{number}. {clause}" for number, clause in enumerate(clauses, start=1))]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    def write(lines):
        path = tmp_path_factory.mktemp("version") / "contract.txt"
        path.write_text("\n\n".join(lines), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="module")
def compared(written):
    return lambda old, new: compare_wording(*(link(read(written(lines), None)) for lines in (old, new)))[0]


def edits(comparison):
    return [(change.clause, edit.old, edit.new) for change in comparison.changes for edit in change.edits]


def kinds(comparison):
    return [(change.kind, change.clause) for change in comparison.changes]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("pay $1,000 for it", "pay $1.000 for it", ("1,000", "1.000")),
        ("pay 1.5% of it", "pay 15% of it", ("1.5", "15")),
        ("pay within 30 days", "pay within 3 0 days", ("30", "3 0")),
        ("pay for it", "not pay for it", ("", "not")),
        ("pay for the Goods", "pay for the goods", ("Goods", "goods")),
        ("pay any one of them", "pay anyone of them", ("any one", "anyone")),
        ("pay for packing, shipping or storage", "pay for packing shipping or storage", (",", "")),
        ("pay 5 dollars", "pay -5 dollars", ("", "-")),
        ("pay ____ dollars", "pay 900 dollars", ("", "900")),
        ("pay for ☐ freight", "pay for ☑ freight", ("☐", "☑")),
    ],
)
def test_the_smallest_change_is_shown(compared, old, new, expected):
    comparison = compared(*(numbered(DELIVERY, f"Price. Buyer shall {words}.", SECRECY) for words in (old, new)))
    assert edits(comparison) == [("2", *expected)]


def test_spacing_and_the_style_of_quotes_are_not_changes(compared):
    old, new = "Buyer’s “best” price – as quoted – applies.", 'Buyer\'s  "best" price - as quoted - applies.'
    assert compared(numbered(DELIVERY, old), numbered(DELIVERY, new)).status == "unchanged"


def test_a_new_clause_is_the_only_change_when_numbers_and_references_follow(compared):
    old, new = numbered(DELIVERY, SECRECY, SURVIVAL.format(2)), numbered(DELIVERY, NOTICES, SECRECY, SURVIVAL.format(3))
    comparison = compared(old, new)
    assert [(c.clause, c.old, c.new) for c in comparison.changes] == [("2", None, f"2. {NOTICES}")]
    assert [(shift.old, shift.new) for shift in comparison.renumbered] == [("2", "3"), ("3", "4")]
    assert [(r.old, r.new) for r in comparison.followed_references] == [("Section 2", "Section 3")]


def test_a_reference_left_behind_by_a_renumbering_is_a_change(compared):
    old, new = numbered(DELIVERY, SECRECY, SURVIVAL.format(2)), numbered(DELIVERY, NOTICES, SECRECY, SURVIVAL.format(2))
    comparison = compared(old, new)
    assert kinds(comparison) == [("added", "2"), ("reference", "4")]
    assert comparison.changes[1].notes == ("“Section 2” led to 2 (Secrecy) and now leads to 2 (Notices).",)


def test_a_reference_pointed_at_another_clause_is_a_change(compared):
    comparison = compared(*(numbered(DELIVERY, SECRECY, SURVIVAL.format(number)) for number in (2, 1)))
    assert edits(comparison) == [("3", "2", "1")]


def test_a_moved_clause_is_listed_apart_and_its_edit_is_still_found(compared):
    old = numbered(PAYMENT, DELIVERY, SECRECY, NOTICES)
    assert not compared(old, numbered(DELIVERY, SECRECY, NOTICES, PAYMENT)).changes
    comparison = compared(old, numbered(DELIVERY, SECRECY, NOTICES, PAYMENT.replace("120", "60")))
    assert edits(comparison) == [("4", "120", "60")]
    assert [(shift.old, shift.new) for shift in comparison.renumbered if shift.kind == "moved"] == [("1", "4")]


def test_an_item_moved_under_another_lead_in_is_a_change(compared):
    def version(covered, excluded):
        lists = [
            [f"({letter}) {item}" for letter, item in zip("abc", items, strict=False)] for items in (covered, excluded)
        ]
        return [OPENING, "1. The warranty covers:", *lists[0], "2. The warranty does not cover:", *lists[1]]

    rust, dents, leaks, wear, fire = (f"{cause} of any part;" for cause in ("rust", "dents", "leaks", "wear", "fire"))
    comparison = compared(version([rust, dents, leaks], [wear, fire]), version([rust, dents], [leaks, wear, fire]))
    assert comparison.status == "changed"
    assert ("moved", "2(a)") in kinds(comparison)


def test_a_split_or_a_merge_changes_no_words(compared):
    first, second = "Supplier shall load the flour at its own cost.", "Buyer shall unload it within two hours."
    whole, parts = numbered(SECRECY, f"{first} {second}", NOTICES), numbered(SECRECY, first, second, NOTICES)
    for old, new, kind in ((whole, parts, "split"), (parts, whole, "merged")):
        comparison = compared(old, new)
        assert not comparison.changes
        assert kind in {shift.kind for shift in comparison.renumbered}


def test_of_two_identical_clauses_the_edited_one_is_named(compared):
    old = numbered(DELIVERY, NOTICES, SECRECY, NOTICES)
    assert edits(compared(old, numbered(DELIVERY, NOTICES, SECRECY, NOTICES.replace("must", "may")))) == [
        ("4", "must", "may")
    ]


def test_a_changed_definition_reaches_clauses_through_other_definitions(compared):
    def version(grain):
        terms = f"“Flour” means milled {grain}.", "“Goods” means Flour and its sacks."
        return numbered(*terms, "Supplier shall insure the Goods in transit.", NOTICES)

    comparison = compared(version("wheat"), version("wheat or rye"))
    assert kinds(comparison) == [("edited", "1")]
    assert [(a.clause, a.terms, a.definitions) for a in comparison.affected] == [
        ("2", ("Flour",), ("Flour",)),
        ("3", ("Goods",), ("Flour",)),
    ]


def test_a_new_definition_does_not_disturb_the_one_after_it(compared):
    flour, sack, rye = "“Flour” means milled wheat.", "“Sack” means a paper bag.", "“Rye” means winter rye."
    old, new = (numbered(" ".join(terms), "Each Sack must be dry.") for terms in ((flour, sack), (flour, rye, sack)))
    comparison = compared(old, new)
    assert (edits(comparison), comparison.affected) == ([("1", "", rye)], ())


def test_a_new_date_in_the_preamble_does_not_redefine_the_parties(compared):
    old, new = (
        [OPENING.replace("made", f"made on {day} May 2030"), *numbered(DELIVERY, PAYMENT)[1:]] for day in (1, 2)
    )
    assert not compared(old, new).affected


def test_chinese_is_compared_by_character(compared):
    def version(*clauses):
        return [
            "甲方：白桦示例有限公司",
            "乙方：赤杨示例有限公司",
            *(f"第{n}条 {c}" for n, c in zip("一二三四", clauses, strict=False)),
        ]

    pay, keep = "甲方应当在收货后三十日内支付货款。", "双方应当对配方保密，不得向他人透露。"
    new = version("乙方负责装车并承担运费。", pay.replace("三", "六"), keep, "本合同终止后，第三条继续有效。")
    comparison = compared(version(pay, keep, "本合同终止后，第二条继续有效。"), new)
    assert kinds(comparison) == [("added", "第一条"), ("edited", "第二条")]
    assert edits(comparison) == [("第二条", "三", "六")]


def test_values_and_risks_that_changed_are_named(written):
    old, new = (
        written(numbered(DELIVERY, PAYMENT.replace("120", days), SECRECY, NOTICES, SURVIVAL.format(3)))
        for days in ("30", "120")
    )
    comparison = compare(old, new, party="Supplier")
    assert [(f.name, f.old.value, f.new.value) for f in comparison.fields] == [("payment_term", "P30D", "P120D")]
    assert [("120 days" in f.new.title, f.cause) for f in comparison.findings if not f.old] == [(True, "wording")]
    with pytest.raises(UnknownPartyError):
        compare(old, new, party="Cedar")


def test_a_word_file_equals_its_pdf(make_pdf, tmp_path):
    lines, file = numbered(DELIVERY, f"{PAYMENT} {SECRECY} {NOTICES}", SURVIVAL.format(2)), docx.Document()
    for line in lines:
        file.add_paragraph(line)
    file.save(tmp_path / "a.docx")
    comparison = compare(tmp_path / "a.docx", make_pdf(*lines))
    assert (comparison.status, comparison.renumbered, comparison.findings) == ("unchanged", (), ())


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        (["Late", "the Supplier pays for each lost day"], ["delivery", "of the week"], "unchanged"),
        (["Late", "the Buyer pays for each lost day"], ["delivery", "of the week"], "changed"),
        ([], ["the Supplier pays for each lost day of the week", "Late delivery"], "changed"),
    ],
)
def test_a_row_cut_by_a_page_is_no_change_but_an_edit_or_a_swap_of_its_cells_is(tmp_path, first, second, status):
    word, pdf = docx.Document(), pymupdf.open()
    opening = ["1. Remedies. The Supplier shall give these remedies.", "Event", "Remedy"]
    word.add_paragraph(opening[0])
    rows = [opening[1:], ["Late delivery", "the Supplier pays for each lost day of the week"]]
    for cells, row in zip(rows, word.add_table(2, 2).rows, strict=True):
        row.cells[0].text, row.cells[1].text = cells
    word.add_paragraph(f"2. {NOTICES}")
    for lines in ([*opening, *first], [*second, f"2. {NOTICES}"]):
        pdf.new_page().insert_text((72, 100), lines, lineheight=2.5)
    word.save(tmp_path / "deal.docx")
    pdf.save(tmp_path / "deal.pdf")
    graphs = [link(read(tmp_path / name, None)) for name in ("deal.docx", "deal.pdf")]
    assert compare_wording(*graphs)[0].status == compare_wording(*graphs[::-1])[0].status == status


def test_a_tick_that_moves_to_another_column_is_a_change(tmp_path):
    for name, ticks in (("old", ("X", "")), ("new", ("", "X"))):
        file = docx.Document()
        for line in numbered(DELIVERY, "Duties. Each party shall do what the table says."):
            file.add_paragraph(line)
        rows = [("Task", "Supplier", "Buyer"), ("Insurance", *ticks), ("Loading", "X", "")]
        for row, texts in zip(file.add_table(3, 3).rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
        file.save(tmp_path / f"{name}.docx")
    assert edits(compare(tmp_path / "old.docx", tmp_path / "new.docx")) == [("2", "X", "X")]


def test_nothing_is_called_unchanged_while_a_page_is_unread(written):
    document = read(written(numbered(DELIVERY, PAYMENT)), None)
    comparison, _ = compare_wording(link(document), link(replace(document, unread_pages=(2,))))
    assert (comparison.status, comparison.new.unread_pages) == ("incomplete", (2,))


def test_unrelated_contracts_are_called_so(compared):
    lease = ["Lease of a garage", "1. Rent falls due on quarter days.", "2. No vehicle over two tonnes may enter."]
    comparison = compared(numbered(DELIVERY, PAYMENT, SECRECY), lease)
    assert comparison.status == "unrelated"
    assert "do not look like versions" in comparison.notices[0]


SENTENCES = st.lists(
    st.sampled_from(["flour", "shall", "not", "pay", "ten", "the", "sacks", ","]), min_size=1, max_size=12
)
CLAUSES = st.lists(SENTENCES.map(lambda words: f"Buyer {' '.join(words)}."), min_size=2, max_size=6)


@settings(max_examples=40)
@given(CLAUSES, CLAUSES)
def test_the_changes_account_for_every_word_gained_or_lost(compared, olds, news):
    balance = keys_of(" ".join(olds))
    lost = keys_of(" ".join(news))
    for change in compared(numbered(*olds), numbered(*news)).changes:
        if change.old and change.new:
            assert all(change.new[edit.at :].startswith(edit.new) for edit in change.edits)
            lost += [key for edit in change.edits for key in keys_of(edit.old)]
            balance += [key for edit in change.edits for key in keys_of(edit.new)]
        else:
            lost += keys_of(change.old or "")
            balance += keys_of(change.new or "")
    assert sorted(filter(str.isalpha, balance)) == sorted(filter(str.isalpha, lost))


def test_the_command_prints_json_or_marked_text_without_markup(cli, written):
    old, new = (written(numbered(DELIVERY, PAYMENT, f"The mark is {mark} on sacks.")) for mark in ("red", "[bold]x"))
    (change,) = json.loads(cli("compare", old, new, "--json", "--model", "none").stdout)["changes"]
    assert (change["clause"], change["old"]) == ("3", "3. The mark is red on sacks.")
    assert "[-red-]{+[bold]x+}" in cli("compare", old, new).stdout
