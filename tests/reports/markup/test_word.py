import shutil
import subprocess
from dataclasses import replace

import docx
import pymupdf
import pytest
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st

from clausewise.document.geometry import Span
from clausewise.errors import ClausewiseError
from clausewise.extractors.formats import extract
from clausewise.extractors.word.markup import W
from clausewise.reports.markup.memo_docx import memo_docx
from clausewise.reports.markup.word import marked_docx
from clausewise.reports.word_text import WordText
from clausewise.settings import Settings
from tests.conftest import PREAMBLES
from tests.extractors.word.building import NAMESPACES, members, paragraph, run, tag, write_zip
from tests.reports.word_files import changed, field, part, without_our_changes, word_document

NUMBERED = tag("pStyle", "ListNumber")
RENEWAL = "This Agreement renews automatically for successive terms of "
PRICES = "Supplier may increase the prices at any time by written notice to Buyer."


@pytest.fixture
def mark(tmp_path, examined):
    def write(*clauses, party="Buyer", closing=("IN WITNESS WHEREOF, the parties have signed below.",), amend=None):
        numbered = [paragraph(*clause, properties=NUMBERED) for clause in clauses]
        document = word_document(PREAMBLES["en"], *numbered, *closing)
        document.add_comment(document.paragraphs[0].runs, "Is this the right company?", author="Their Counsel")
        document.save(tmp_path / "deal.docx")
        review, original = examined(tmp_path / "deal.docx", party)
        (tmp_path / "marked.docx").write_bytes(marked_docx(amend(review) if amend else review, original, "en"))
        assert without_our_changes(tmp_path / "marked.docx") == without_our_changes(tmp_path / "deal.docx")
        return tmp_path / "marked.docx"

    return write


def accepted(path):
    return extract(path, None, Settings()).text


def commented(path):
    """Each comment's text, and the words that it stands on."""
    on, open_ids = {}, set()
    for inner in part(path).iter(W + "commentRangeStart", W + "commentRangeEnd", W + "t"):
        if inner.tag != W + "t":
            open_ids ^= {int(inner.get(W + "id"))}
        for number in open_ids if inner.tag == W + "t" else ():
            on[number] = on.get(number, "") + inner.text
    return {comment.text: on[comment.comment_id] for comment in docx.Document(path).comments}


def comment_on(path, words):
    return next(text for text, on in commented(path).items() if on == words)


def test_a_period_is_replaced_and_other_wording_follows_its_clause(mark):
    marked = mark([RENEWAL, run("three (3", tag("b")), ") years, at the same prices."], [PRICES])
    assert f"1. {RENEWAL}twelve (12) months, at the same prices.\n2. {PRICES} Notwithstanding" in accepted(marked)
    assert "may change prices alone" in comment_on(marked, PRICES)
    assert "Is this the right company?" in commented(marked)
    assert any("Delete them before" in text for text in commented(marked))


def test_the_other_sides_tracked_changes_stay_theirs(mark):
    marked = mark([RENEWAL, changed("del", "one year"), changed("ins", "three (3) years each"), "."], [PRICES])
    assert f"{RENEWAL}twelve (12) months each." in accepted(marked)
    assert not part(marked).findall(f".//{W}ins/{W}ins")
    ids = [change.get(W + "id") for change in part(marked).iter(W + "ins", W + "del")]
    assert len(ids) == len(set(ids))


def test_words_that_a_field_supplies_get_the_wording_in_a_comment(mark):
    marked = mark([RENEWAL, field("DOCPROPERTY Renewal", "three (3) years"), "."], [PRICES])
    assert "in place of “three (3) years”: twelve (12) months" in comment_on(marked, f"{RENEWAL}three (3) years.")
    assert not part(marked).findall(f".//{W}del")


@pytest.mark.parametrize("closing", [(), ("IN WITNESS WHEREOF, the parties have signed below.",)])
def test_a_new_clause_takes_no_number_and_comes_before_the_signatures(mark, closing):
    def absence(review):
        new = replace(review.findings[0], rule="cause-absent", check="termination_for_cause", citations=(), doubts=())
        return replace(review, findings=(new,))

    text = accepted(mark([PRICES], ["Buyer shall pay within 30 days."], closing=closing, amend=absence))
    assert "2. Buyer shall pay within 30 days.\nTermination for Breach. Either party may" in text
    assert text.endswith(closing[0] if closing else "describing it.")


def test_the_right_one_of_two_like_paragraphs_is_marked(mark):
    def second(review):
        finding = next(finding for finding in review.findings if finding.check == "price_changes")
        return replace(review, findings=(replace(finding, citations=(max(finding.citations, key=lambda c: c.start),)),))

    assert f"1. {PRICES}\n2. {PRICES} Notwithstanding" in accepted(mark([PRICES], [PRICES], amend=second))


def test_nothing_is_changed_for_no_side_or_on_a_finding_in_doubt(mark):
    def doubted(review):
        return replace(review, findings=tuple(replace(f, doubts=("It may be mutual.",)) for f in review.findings))

    for options in ({"party": None}, {"amend": doubted}):
        marked = mark([PRICES], ["Buyer shall pay within 30 days."], **options)
        assert not part(marked).findall(f".//{W}ins")
        assert "prices shall not increase" in comment_on(marked, PRICES)


def test_a_file_that_cannot_be_edited_is_refused_in_one_line(tmp_path, examined):
    bare = write_zip(tmp_path / "bare.docx", members(paragraph(PREAMBLES["en"]) + paragraph(PRICES)))
    with pytest.raises(ClausewiseError, match=r"bare\.docx .* save it as a Word Document"):
        marked_docx(*examined(bare), "en")


@given(st.lists(st.text("ab 甲", min_size=1, max_size=5), min_size=1, max_size=5), st.data())
def test_runs_split_at_any_span_hold_just_that_span(pieces, data):
    body = parse_xml(f"<w:body {NAMESPACES}>{paragraph(*map(run, pieces))}</w:body>")
    text, whole = WordText(body), "".join(pieces)
    for _ in range(3):
        start = data.draw(st.integers(0, len(whole) - 1))
        end = data.draw(st.integers(start + 1, len(whole)))
        assert "".join(t.text for r in text.runs(Span(start, end)) for t in r.iter(W + "t")) == whole[start:end]
    assert WordText(body).text == whole + "\n"


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_shows_the_changes_the_comments_and_the_memo(mark, examined, tmp_path):
    marked = mark([RENEWAL, changed("ins", "three (3) years each"), "."], [PRICES])
    (tmp_path / "memo.docx").write_bytes(memo_docx(*examined(tmp_path / "deal.docx"), "en"))
    export = 'pdf:writer_pdf_Export:{"ExportNotes":{"type":"boolean","value":"true"}}'
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless", "--convert-to"]
    subprocess.run([*command, export, marked, "memo.docx"], cwd=tmp_path, check=True, capture_output=True, timeout=300)
    page = pymupdf.open(tmp_path / "marked.pdf")[0]
    assert "three (3) yearstwelve (12) months each" in " ".join(page.get_text().split())
    assert any("may change prices alone" in note.info["content"] for note in page.annots())
    assert "Proposed wording" in pymupdf.open(tmp_path / "memo.pdf")[0].get_text()
