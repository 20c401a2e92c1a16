import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.document.chinese import CHINESE
from clausewise.document.english import ENGLISH
from clausewise.document.geometry import Line
from clausewise.extractors.assembly import assemble
from clausewise.extractors.source import Source
from clausewise.pipeline import reviewing
from clausewise.rules.quantities import find_quantities
from tests.conftest import PREAMBLES


def damaged(text):
    return text.replace("?", "\ufffd")


def quantities(text):
    return find_quantities(damaged(text), (ENGLISH if text.isascii() else CHINESE).values)


@pytest.fixture
def review(monkeypatch, supply):
    def run(*clauses):
        paragraphs = [PREAMBLES["en"], *(f"{n}. {damaged(clause)}" for n, clause in enumerate(clauses, start=1))]
        document = assemble(Source([Line.unplaced(text) for text in paragraphs]), "scan.pdf", "0")
        monkeypatch.setattr(reviewing, "extract", lambda *_: document)
        return reviewing.draft(reviewing.analyse(supply), reviewing.Options())

    return run


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("within ?0 days", "duration"),
        ("within 1?0 business days", "duration"),
        ("within ninety (9?) days", "duration"),
        ("within one hun?red twenty days", "duration"),
        ("a fee of $1?,500", "money"),
        ("a fee of $1,250?000.00", "money"),
        ("a fee of $5 mil?ion", "money"),
        ("Five thousand dollars ($5,?00)", "money"),
        ("at 1.?% a month", "rate"),
        ("on March ?, 2024", "date"),
        ("on 3 March ?024", "date"),
        ("在?0日内", "duration"),
        ("在三?个工作日内", "duration"),
        ("人民币伍拾?万元整", "money"),
        ("每日万分之?", "rate"),
        ("二〇二?年三月五日", "date"),
        ("2024年3月二十?日", "date"),
    ],
)
def test_a_damaged_number_is_illegible_and_has_no_value(text, kind):
    assert [(q.kind, q.status, q.value, q.size) for q in quantities(text)] == [(kind, "illegible", None, None)]


def test_damage_leaves_other_numbers_alone():
    assert [q.value for q in quantities("? Pay $?00 within 30 days, plus 2%.")] == [None, "P30D", "2%"]


@given(st.integers(1, 10**10), st.data(), st.sampled_from(["pay ${:,}.50 now", "in {} days", "付款{:,}元", "{}日内"]))
def test_no_part_of_a_damaged_number_is_ever_a_value(number, data, template):
    text = template.format(number)
    at = data.draw(st.sampled_from([index for index, letter in enumerate(text) if letter in "0123456789,."]))
    assert {q.value for q in quantities(text[:at] + "?" + text[at + 1 :])} <= {None}


def test_the_field_is_illegible_and_cites_its_clause(review):
    field = review("Buyer shall pay each invoice within 1?0 days of receipt.").fields["payment_term"]
    assert (field.status, field.value, field.citations[0].clause) == ("illegible", None, "1")


def test_a_threshold_is_not_passed_on_an_illegible_figure(review):
    result = review(
        "Buyer shall pay each invoice for goods within 45 days of receipt.",
        "Buyer shall pay each invoice for services within ?? days of receipt.",
    )
    assert {check.check: check.status for check in result.checks}["payment"] == "illegible"
    assert "could not be read" in result.fields["payment_term"].note
    unsettled = {(f.check, f.citations[0].clause) for f in result.findings if "could not be read" in f.title}
    assert unsettled == {("payment", "2")}
