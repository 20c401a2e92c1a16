import shutil
from dataclasses import replace

import pymupdf
import pytest

import clausewise
from clausewise.evaluation.reviews import citations_of
from clausewise.inference.catalogue import find_language_model


def values(review):
    return {
        name: field.value
        for name, field in review.fields.items()
        if field.status == "found" and isinstance(field.value, str)
    }


def test_the_supply_agreement_for_its_supplier(supply):
    review = clausewise.review(supply, party="quillfeather", model="none")
    assert values(review) == {
        "amount": "1860000 USD",
        "agreement_date": "2027-03-01",
        "effective_date": "2027-03-01",
        "term_type": "fixed",
        "renewal_type": "automatic",
        "initial_term": "P3Y",
        "renewal_term": "P2Y",
        "non_renewal_notice": "P180D",
        "convenience_notice": "P10D",
        "cure_period": "P30D",
        "payment_term": "P120D",
        "penalty_rate": "2% per day",
        "penalty_base": "the order price",
        "liability_cap": "500000 USD",
        "confidentiality_tail": "P3Y",
        "governing_law": "New York",
    }
    high = [finding.citations[0].clause for finding in review.findings if finding.severity == "high"]
    assert set(high[:6]) == {"4.1", "7.2", "9.3", "3.3", "6.2", "7.1"}


def test_the_chinese_contract_for_its_seller(purchase_zh):
    review = clausewise.review(purchase_zh, party="卖方", model="none")
    assert [party.name for party in review.fields["parties"].value] == [
        "云岭示例食品有限公司",
        "青禾示例机械有限公司",
    ]
    assert (
        values(review).items() >= {"amount": "860000 CNY", "initial_term": "P2Y", "penalty_rate": "1% per day"}.items()
    )
    cited = {finding.check: finding.citations[0].clause for finding in review.findings if finding.citations}
    assert cited == {
        "slas_liquidated_damages": "第三条第2款",
        "termination_for_convenience": "第五条第1款",
        "payment": "第二条第2款",
        "ip": "第四条第2款",
        "vague_definitions": "第一条第2款",
        "confidentiality": "第六条",
        "law_disputes": "第八条",
        "prc_liquidated_damages": "第二条第3款",
        "prc_sme_payment": "第二条第2款",
    }


def test_nothing_is_absent_while_a_page_is_unread(purchase_zh, tmp_path):
    assert clausewise.review(purchase_zh, model="none").fields["renewal_term"].status == "absent"
    with pymupdf.open(purchase_zh) as pdf:
        page = pdf.new_page(1)
        page.insert_text((72, 72), "lost")
        pdf.update_stream(page.get_contents()[0], b") ] >> not a page")
        pdf.save(tmp_path / "gap.pdf")
    review = clausewise.review(tmp_path / "gap.pdf", model="none")
    assert review.unread_pages == (2,)
    assert "absent" not in {item.status for item in (*review.fields.values(), *review.checks)}
    assert all(finding.citations for finding in review.findings)


def test_the_smallest_model_is_asked_but_cannot_spoil_the_report(supply, smallest_model):
    without = clausewise.review(supply, model="none")
    first = clausewise.review(supply, model="smollm2-135m")
    assert first.run.model_calls > 0 and first.run.prompt_tokens_per_second > 0
    assert {step.step for step in first.run.steps} == {"stands", "binds", "undoes"}
    assert (first.findings, first.key_clauses) == (without.findings, without.key_clauses)

    again = clausewise.review(supply, model="smollm2-135m")
    assert again.run.model_calls == 0
    assert replace(again, run=first.run) == first


def test_a_model_of_the_users_own_is_tested_before_it_is_trusted(cli, supply, smallest_model, tmp_path):
    own = shutil.copy(find_language_model("smollm2-135m").path, tmp_path / "own.gguf")
    first, second = (cli("review", supply, "--model", own) for _ in range(2))
    assert "Testing own.gguf" in first.stderr and "Testing" not in second.stderr
    assert "own.gguf was asked" in second.stdout


@pytest.mark.parametrize("position", range(0, 408, 51))
def test_real_contracts_are_quoted_exactly(cuad, position):
    path = sorted((cuad / "pdf").iterdir())[position]
    text = clausewise.parse(path).text
    citations = list(citations_of(clausewise.review(path, model="none", min_score=0.05)))
    assert citations
    assert all(c.quote == text[c.start : c.end] and c.boxes[0].page == c.page for c in citations)


def test_a_key_clause_says_whom_it_binds(supply):
    clauses = {clause.citations[0].clause: clause for clause in clausewise.review(supply, model="none").key_clauses}
    (right,) = clauses["9.3"].binds
    (cap,) = clauses["7.2"].binds
    assert (right.kind, right.parties, right.negated) == ("right", ("Buyer",), False)
    assert (len(cap.parties), cap.negated, cap.mutual) == (2, True, False)
