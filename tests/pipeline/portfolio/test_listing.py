import contextlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.archive.ledger import Ledger
from clausewise.errors import ClausewiseError
from clausewise.pipeline.portfolio.conditions import Question, read_condition
from clausewise.pipeline.portfolio.listing import list_contracts


@pytest.fixture
def filled(archive):
    archive.add("ohio.txt", archive.supply)
    archive.add("slow.txt", archive.supply.replace("thirty (30) days", "three (3) months").replace("Ohio", "Iowa"))
    archive.add("hidden.txt", archive.supply.replace("thirty (30)", "[***]").replace("$120,000", "$9,000"))
    archive.add("zh.txt", archive.purchase)
    return archive


def stems(rows):
    return " ".join(Path(row.file).stem for row in rows)


@pytest.mark.parametrize(
    ("where", "listed", "untold"),
    [
        (["payment_term > 60 days"], "slow", "hidden"),
        (["payment_term<=30日"], "ohio zh", "hidden"),
        (["payment_term is redacted"], "hidden", ""),
        (["amount >= $100,000"], "ohio slow", "zh"),
        (["expiry_date = 2025"], "zh", ""),
        (["expiry_date > 2024"], "zh", ""),
        (["next_notice < 2024-11", "renewal_type = automatic", "governing_law != ohio"], "slow", ""),
        (["penalty_rate > 20% per year"], "zh", ""),
        (["parties contains 赤杨"], "zh", ""),
        (["payment_term > 60 days", "amount > 10000 USD"], "slow", ""),
    ],
)
def test_conditions_hold_fail_or_are_said_to_be_untold(filled, where, listed, untold):
    listing = list_contracts(filled.portfolio(), Question(where))
    assert (stems(listing.contracts), stems(listing.undetermined)) == (listed, untold)


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("paymen > 3 days", "the fields are parties, .*payment_term"),
        ("payment_term", "the operators are >"),
        ("payment_term => 3 days", "the operators are >"),
        ("payment_term > 60", "write it like 60 days"),
        ("expiry_date < 2024-13", "write it like 2027"),
        ("governing_law > Ohio", "text takes ="),
        ("governing_law is Ohio", "takes a status: found"),
        ("payment_term > 3 days and amount > 5 USD", "its own --where"),
    ],
)
def test_a_mistake_is_told_what_is_allowed(archive, where, message):
    archive.add("ohio.txt", archive.supply)
    with pytest.raises(ClausewiseError, match=message):
        list_contracts(archive.portfolio(), Question([where]))


@given(st.sampled_from(["amount", "expiry_date", "forum"]), st.sampled_from([" > ", "=", " is ", ""]), st.text())
def test_any_condition_is_read_or_refused(name, sign, value):
    with contextlib.suppress(ClausewiseError):
        assert callable(read_condition(name + sign + value, ["amount", "expiry_date", "forum"]))


def test_sorting_goes_by_size_and_leaves_the_valueless_last(filled):
    def order(*sort):
        return stems(list_contracts(filled.portfolio(), Question(), (), *sort).contracts)

    assert order("payment_term") == "ohio zh slow hidden"
    assert order("payment_term", True) == "slow ohio zh hidden"
    assert order("amount") == "zh hidden ohio slow"
    assert order("price_changes").endswith("zh")


def test_findings_and_the_shared_filters_narrow_it(filled):
    assert (
        stems(list_contracts(filled.portfolio(), Question(findings=["price-changes"])).contracts) == "hidden ohio slow"
    )
    (row,) = list_contracts(filled.portfolio(party="白桦"), Question(severity="low"), ["amount,forum"]).contracts
    assert list(row.fields) == ["amount", "forum"]


def test_unread_pages_copies_and_files_set_aside_are_said(archive, cli):
    archive.add("\x1b[31m[bold]scan.txt", archive.supply, unread_pages=(3,))
    archive.add("zh.txt", archive.purchase)
    archive.add("zh copy.txt", archive.purchase)
    Ledger(archive.store).set_aside(str(archive.folder / "locked.pdf"), "stamp", "hash", "it has a password", None)
    shown = cli("list", "--where", "expiry_date > 2024").stdout
    assert "zh copy.txt (2 copies)" in shown and "locked.pdf: it has a password" in shown
    assert "[bold]scan.txt: it fails the conditions as far as it was read. Not read: page 3." in shown
    assert "\x1b" not in shown


def test_an_empty_archive_says_how_to_fill_it(cli, home):
    run = cli("list")
    assert (run.returncode, "clausewise batch" in run.stderr, home.exists()) == (2, True, False)
