from dataclasses import replace

import docx
import pytest

from clausewise.evaluation.highlights import fault_of, marks_shown
from clausewise.evaluation.printed_characters import Copy, read_printed

PREAMBLE = "This Agreement is made between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. (“Buyer”)."
# Clicking through the page's own handler saves waiting for each link to settle.
CLICK = "link => link.click()"


def lit(page):
    return "".join(page.locator("#text mark.cited").all_text_contents())


def focused(page):
    return page.evaluate("document.activeElement.textContent").strip()


def ranks(page):
    return [int(rank) for rank in page.locator(".finding:visible > summary .rank").all_text_contents()]


@pytest.mark.parametrize("turns", [0, 1])
def test_a_citation_is_highlighted_on_its_own_words(make_report, supply, visit, tmp_path, turns):
    copy = Copy(quarter_turns=turns)
    report, review = make_report(copy.make(supply, tmp_path / "copy.pdf"))
    printed = {page: [copy.moved(c, 1) for c in found] for page, found in read_printed(supply, {1, 2, 3, 4}).items()}
    page = visit(report)
    citations = [citation for finding in review.findings for citation in finding.citations][:8]
    assert len({citation.page for citation in citations}) > 1
    for at, citation in enumerate(citations):
        page.locator(".finding .cite").nth(at).evaluate(CLICK)
        marks = marks_shown(page)
        assert fault_of(citation.quote, marks, printed) is None
    line_lower = [replace(mark, top=mark.top + 0.02, bottom=mark.bottom + 0.02) for mark in marks]
    assert fault_of(citation.quote, line_lower, printed)


def test_a_highlight_follows_the_slope_of_a_skewed_scan(make_report, supply, visit, tmp_path):
    copy = Copy(pages=1, skew=1.5)
    report, review = make_report(copy.make(supply, tmp_path / "scan.pdf"))
    page = visit(report)
    page.locator(".finding .cite").first.evaluate(CLICK)
    citation = next(citation for finding in review.findings for citation in finding.citations)
    assert len(marks_shown(page)) == len(citation.boxes) > 4
    printed = {1: [copy.moved(character, 297 / 210) for character in read_printed(supply, {1})[1]]}
    assert fault_of(citation.quote, marks_shown(page), printed, 0.03) is None


def test_references_and_terms_open_in_place_and_lead_on(example, visit):
    page = visit(example[0])
    page.click("#finding-1 .link.resolved")
    assert "liquidated damages" in page.inner_text("#peek")
    assert "indemnify" in page.inner_text("#peek")
    page.click("#peek .term:text('Delivery Date')")
    assert "means" in page.inner_text("#peek-body")
    page.click("#peek-back")
    page.keyboard.press("Escape")
    assert focused(page) == "Sections 4.1 and 7.1"
    page.click("#finding-1 .node:has-text('Indemnity')")
    page.click("#peek .cite")
    assert lit(page).startswith("7.1 Indemnity")
    page.click(".spot[aria-label='Sections 4.1 and 7.1']")
    assert page.inner_text("#peek-title") == "Sections 4.1 and 7.1"


def test_the_keyboard_reaches_findings_citations_and_the_contract(example, visit):
    report, review = example
    page = visit(report)
    for key in "jjk":
        page.keyboard.press(key)
    assert review.findings[0].title in focused(page)
    for key in "nn":
        page.keyboard.press(key)
    assert lit(page) == review.findings[0].citations[1].quote
    page.keyboard.press("Tab")
    term = focused(page)
    page.keyboard.press("Enter")
    assert page.inner_text("#peek-title") == term
    for key in ("Escape", "t", "c"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.matches('#text mark.cited')")
    page.keyboard.press("Escape")
    assert focused(page) == term


def test_filters_and_search_narrow_the_report_but_not_the_print(example, visit):
    report, review = example
    page = visit(report)
    assert page.locator(".finding[open]").count() == 10 < len(review.findings)
    page.click("#filters [data-severity=medium]")
    assert ranks(page) == [at for at, finding in enumerate(review.findings, 1) if finding.severity == "medium"]
    page.click("#checklist a[href='#finding-1']")
    assert len(ranks(page)) == len(review.findings)
    page.fill("#search", "supplier's  OBLIGATIONS")
    page.keyboard.press("Enter")
    assert 1 in ranks(page) and len(ranks(page)) < len(review.findings) / 2
    assert lit(page) == "Supplier’s obligations"
    assert page.inner_text("#matches") == "1 of 1 in the contract"
    page.fill("#search", "(.*")
    page.keyboard.press("Enter")
    assert (ranks(page), page.inner_text("#matches")) == ([], "None in the contract")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert all(finding.ask in page.inner_text("body") for finding in review.findings)
    assert page.is_hidden("#contract")


def test_a_phone_shows_one_side_at_a_time_and_never_scrolls_sideways(example, visit):
    report, review = example
    page = visit(report, width=340)
    assert page.evaluate("[document.body, document.querySelector('main')].every(n => n.scrollWidth <= 340)")
    page.click(".finding .cite")
    assert page.is_hidden("#report") and page.is_visible("#text mark.cited")
    assert lit(page) == review.findings[0].citations[0].quote
    page.click("#sides [data-side=report]")
    assert page.is_visible("#finding-1")


def test_without_scripts_a_citation_still_leads_to_its_page(example, visit):
    page = visit(example[0], java_script_enabled=False)
    page.click(".finding .cite")
    assert page.url.endswith(f"#page-{example[1].findings[0].citations[0].page}")
    assert page.is_visible("noscript p") and page.is_hidden("#search")


def test_markup_and_escape_codes_stay_text_in_a_word_file_and_its_name(make_report, visit, tmp_path):
    markup = "</script><!--<script>alert(1)</script><img src=x onerror=alert(2)> {{ 7*7 }} &amp; \"'"
    word = docx.Document()
    word.add_paragraph(PREAMBLE)
    word.add_paragraph(f"1. 𠮷😀 {markup}. Supplier shall deliver under Section 9.")
    word.add_paragraph(
        f"2. Buyer shall pay each invoice within 120 days, marked {markup} in full. The parties agree to this."
    )
    table = word.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Goods"
    table.cell(0, 2).text, table.cell(1, 0).text, table.cell(1, 2).text = "Price", markup, "$5"
    path = tmp_path / "<b onclick=x>\x1b[31m\u202e'\".docx"
    word.save(path)
    report, review = make_report(path)
    assert not {"\x1b", "\u202e"} & set(report.read_text(encoding="utf-8"))
    page = visit(report)
    assert page.text_content("h1") == "<b onclick=x> [31m '\".docx"
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert page.locator("#text tr").last.locator("td").all_text_contents() == [markup, "", "$5"]
    assert page.text_content("#text [colspan='2']") == "Goods"
    page.click("#term-payment_term p .cite")
    assert markup in lit(page) == review.fields["payment_term"].citations[0].quote
    page.click("#text .link.broken")
    assert "not found in the contract" in page.inner_text("#peek")
    page.fill("#search", "😀 </script>")
    page.keyboard.press("Enter")
    assert lit(page) == "😀 </script>"
