from dataclasses import replace

import numpy as np
import pymupdf
import pytest

from clausewise.reports.markup.pdf import marked_pdf

PRICES = "Supplier may increase the prices at any time by written notice to Buyer."


@pytest.fixture(scope="module")
def source(contract):
    return contract("Buyer shall pay each invoice within 30 days.", PRICES)


def marks(pdf, kind):
    return [(page.number, note.info) for page in pdf for note in page.annots() if note.type[1] == kind]


def highlighted(pdf):
    """The box round the high finding's colour, on the first page as displayed."""
    pixmap = pdf[0].get_pixmap()
    pixels = np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.h, pixmap.w, 3).astype(int)
    pink = (pixels[..., 0] > 235) & (abs(pixels[..., 1] - 170) < 15) & (abs(pixels[..., 2] - 165) < 15)
    pink[:, :30] = False  # the notes in the margin
    rows, columns = np.nonzero(pink)
    return pymupdf.Rect(columns.min(), rows.min(), columns.max(), rows.max())


def price_finding(review):
    return replace(review, findings=tuple(f for f in review.findings if f.check == "price_changes"))


def test_every_finding_has_a_comment_and_a_bookmark_and_the_text_is_unchanged(supply, examined):
    before = supply.read_bytes()
    review, original = examined(supply)
    content = marked_pdf(review, original, "en")
    pdf = pymupdf.open(stream=content)
    comments = "\n".join(info["content"] for kind in ("Highlight", "Text") for _, info in marks(pdf, kind))
    assert any(not finding.citations for finding in review.findings)
    for finding, (_, title, page) in zip(review.findings, pdf.get_toc()[1:], strict=True):
        assert finding.title in title and page == (finding.citations[0].page if finding.citations else 1)
        assert all(text in comments for text in (finding.why, finding.ask, *finding.doubts))
    assert "Delete them before" in comments
    assert [page.get_text() for page in pdf] == [page.get_text() for page in pymupdf.open(supply)]
    assert supply.read_bytes() == before
    assert content.startswith(before), "a digital signature covers these bytes"


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_highlight_covers_its_words_on_a_rotated_and_cropped_page(source, examined, tmp_path, rotation):
    pdf = pymupdf.open(source)
    pdf[0].set_cropbox(pymupdf.Rect(25, 15, 560, 700))
    pdf[0].set_rotation(rotation)
    pdf.save(tmp_path / "turned.pdf")
    review, original = examined(tmp_path / "turned.pdf")
    marked = pymupdf.open(stream=marked_pdf(price_finding(review), original, "en"))
    (words,) = pdf[0].search_for(PRICES)
    assert tuple(highlighted(marked)) == pytest.approx(tuple(words * pdf[0].rotation_matrix), abs=5)


def test_a_highlight_covers_its_words_on_a_scan(source, examined, tmp_path):
    pdf = pymupdf.open(source)
    (words,) = pdf[0].search_for(PRICES)
    picture = pdf[0].get_pixmap(dpi=170)
    picture.save(tmp_path / "scan.png")
    review, original = examined(tmp_path / "scan.png")
    marked = pymupdf.open(stream=marked_pdf(price_finding(review), original, "en"))
    assert tuple(highlighted(marked)) == pytest.approx(tuple(words), abs=8)


def test_bookmarks_comments_and_protection_are_kept(source, examined, tmp_path):
    pdf = pymupdf.open(source)
    link = {"kind": pymupdf.LINK_URI, "uri": "https://example.com/terms"}
    pdf.set_toc([[1, "Terms", 1], [2, "Prices", 1], [1, "Online terms", -1, link]])
    pdf[0].add_text_annot((300, 20), "Their note")
    protection = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "permissions": pymupdf.PDF_PERM_PRINT}
    pdf.save(tmp_path / "locked.pdf", user_pw="open", owner_pw="own", **protection)
    content = marked_pdf(*examined(tmp_path / "locked.pdf", password="open"), "zh")
    marked = pymupdf.open(stream=content)
    assert marked.needs_pass and marked.authenticate("open")
    assert not marked.permissions & pymupdf.PDF_PERM_COPY
    assert [row[1] for row in marked.get_toc()[:4]] == ["Terms", "Prices", "Online terms", "Clausewise: 合同审查意见"]
    assert marked.get_toc(simple=False)[2][3]["uri"] == link["uri"]
    assert marks(marked, "Text")[0][1]["content"] == "Their note"


def test_an_unread_page_is_announced_on_itself_and_on_the_first_page(supply, examined):
    review, original = examined(supply)
    marked = pymupdf.open(stream=marked_pdf(replace(review, unread_pages=(3,)), original, "en"))
    assert [page.number for page in marked if "NOT READ" in page.get_text()] == [0, 2]
    assert marked.get_toc()[1][1].startswith("NOT READ") and marked.get_toc()[1][2] == 3
