import io

import numpy as np
import pymupdf
import pytest
from PIL import Image

from clausewise.errors import ClausewiseError
from clausewise.pipeline.redacting import redact
from clausewise.pipeline.reviewing import Options as Reviewing
from clausewise.pipeline.reviewing import analyse, draft

LINES = (
    "This Agreement is made between Alder Mills Ltd. (Supplier)",
    "and Birch Foods Inc. (Buyer). The parties agree as follows.",
    "1. Buyer shall pay Alder $48,250 within thirty days.",
)


@pytest.fixture
def pdf():
    pdf = pymupdf.open()
    pdf.new_page(width=420, height=330).insert_text((40, 60), LINES, lineheight=1.8)
    return pdf


@pytest.fixture
def copied(tmp_path):
    def copy(pdf, **choice):
        pdf.save(tmp_path / "deal.pdf")
        result = redact(tmp_path / "deal.pdf", tmp_path / "copy.pdf", **choice)
        return pymupdf.open(tmp_path / "copy.pdf"), {removed.kind for removed in result.removed}

    return copy


def everything(pdf):
    """Its text, and every object and stream."""
    text = "".join(page.get_text(clip=pymupdf.INFINITE_RECT(), flags=0) for page in pdf)
    objects = (pdf.xref_object(x).encode() + (pdf.xref_stream(x) or b"") for x in range(1, pdf.xref_length()))
    return text + b"".join(objects).decode("latin-1")


def picture(width=120, height=40):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "navy").save(file, "PNG")
    return file.getvalue()


def pixels(page, area):
    pixmap = page.get_pixmap(clip=area, dpi=100)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.h, pixmap.w, 3)


def test_the_copy_reads_as_redacted_and_no_other_letter_moves(supply, tmp_path):
    def letters(path):
        spans = [s for b in pymupdf.open(path)[0].get_text("rawdict")["blocks"] for n in b["lines"] for s in n["spans"]]
        return {
            (c["c"], round(c["origin"][0]), round(c["origin"][1]))
            for s in spans
            for c in s["chars"]
            if c["c"].isalnum()
        }

    before = supply.read_bytes()
    redact(supply, tmp_path / "copy.pdf", words=["A"])
    assert letters(tmp_path / "copy.pdf") < letters(supply) and supply.read_bytes() == before
    redact(supply, tmp_path / "copy.pdf")
    review = draft(analyse(tmp_path / "copy.pdf"), Reviewing())
    assert review.fields["amount"].status == "redacted" and review.fields["payment_term"].value == "P120D"


def test_nothing_is_left_outside_the_text(pdf, tmp_path):
    page = pdf[0]
    page.insert_text((40, 20), "Alder Mills - confidential", fontsize=8)
    page.insert_text((40, 200), "Secret white", color=(1, 1, 1))
    page.insert_text((40, 220), "Secret invisible", render_mode=3)
    page.insert_text((500, 220), "Secret off the page")
    page.insert_text((40, 240), "Secret covered")
    page.draw_rect((35, 228, 140, 245), fill=(0, 0, 0))
    page.add_text_annot((300, 200), "Secret note")
    page.add_file_annot((320, 200), b"Secret file", "a.txt")
    page.insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(0, 0, 9, 9), "uri": "https://example.com/Secret"})
    widget = pymupdf.Widget()
    widget.field_type, widget.field_name, widget.field_value = (
        pymupdf.PDF_WIDGET_TYPE_TEXT,
        "Secret",
        "Birch Foods, Ohio",
    )
    widget.rect, widget.text_fontsize = pymupdf.Rect(40, 260, 240, 280), 10
    page.add_widget(widget)
    stream = page.get_contents()[0]
    pdf.update_stream(stream, b"/Span <</Alt (Secret speech)>> BDC\n" + pdf.xref_stream(stream) + b"\nEMC")
    pdf.set_toc([[1, "Secret bookmark", 1]])
    pdf.set_xml_metadata("<x>Secret XMP</x>")
    pdf.embfile_add("Secret.txt", b"Secret attachment")
    pdf.set_metadata({"author": "Secret author"})
    pdf.save(tmp_path / "deal.pdf")
    revised = pymupdf.open(tmp_path / "deal.pdf")
    revised.set_metadata({"author": "Later author"})
    revised.saveIncr()

    redact(tmp_path / "deal.pdf", tmp_path / "copy.pdf")
    left = everything(pymupdf.open(tmp_path / "copy.pdf"))
    assert not [word for word in ("Secret", "Alder", "Birch", "48,250", "author") if word in left]
    assert all(words in left for words in ("within thirty days", "confidential", "Ohio"))
    assert (tmp_path / "copy.pdf").read_bytes().count(b"%%EOF") == 1


@pytest.mark.parametrize("rotation", [90, 180])
def test_the_bar_stands_on_the_words_of_a_rotated_and_cropped_page(pdf, copied, rotation):
    pdf[0].set_cropbox(pymupdf.Rect(20, 10, 400, 300))
    pdf[0].set_rotation(rotation)
    (amount,) = pdf[0].search_for("$48,250")
    copy, _ = copied(pdf)
    assert "48,250" not in everything(copy) and "within thirty days" in copy[0].get_text()
    assert copy[0].rotation == rotation and pixels(copy[0], amount * pdf[0].rotation_matrix).mean() < 110


def test_a_watermark_goes_without_the_words_under_it(pdf, copied):
    corner = pymupdf.Point(60, 170)
    pdf[0].insert_text(corner, "Alder Mills", fontsize=40, color=(0.8, 0.8, 0.8), morph=(corner, pymupdf.Matrix(35)))
    copy, _ = copied(pdf)
    assert "Alder" not in everything(copy) and "This Agreement is made between" in copy[0].get_text()


def test_signature_pictures_and_ink_go_unless_they_are_kept(pdf, copied):
    stroke = [(200.0 + 4 * step, 250.0 + 14 * (step % 2)) for step in range(20)]
    pdf[0].insert_image((40, 200, 160, 240), stream=picture())
    pdf[0].draw_polyline(stroke, color=(0, 0, 1))
    pdf[0].add_ink_annot([[(x, y + 30) for x, y in stroke]])
    pdf[0].draw_line((40, 150), (380, 150))
    copy, kinds = copied(pdf)
    assert {"picture", "ink"} <= kinds and "/Image" not in everything(copy)
    assert pixels(copy[0], (0, 190, 420, 330)).min() == 255 and pixels(copy[0], (0, 145, 420, 155)).min() < 200
    copy, _ = copied(pdf, keep=["signatures"])
    assert all(
        pixels(copy[0], area).min() < 200 for area in ((40, 200, 160, 240), (200, 250, 280, 265), (200, 280, 280, 295))
    )


@pytest.mark.parametrize("text_layer", [False, True])
def test_a_scan_loses_the_pixels_of_names_amounts_and_seals(pdf, copied, text_layer):
    (amount,), (kept,) = pdf[0].search_for("48,250"), pdf[0].search_for("within thirty days")
    pdf[0].draw_circle((300, 230), 38, color=(0.9, 0, 0), width=3)
    scan = pymupdf.open()
    page = scan.new_page(width=420, height=330)
    page.insert_image(page.rect, pixmap=pdf[0].get_pixmap(dpi=200))
    if text_layer:
        page.insert_text((40, 72), LINES, lineheight=1.8, render_mode=3)  # well below the print
    copy, kinds = copied(scan)
    assert kinds >= {"party", "amount", "ink"} and len(copy[0].get_images()) == 1 and not copy[0].get_text()
    assert pixels(copy[0], (amount.x0, amount.y0 + 4, amount.x1, amount.y1 - 4)).max() < 60
    assert pixels(copy[0], (250, 180, 350, 280)).min() > 200 and 150 < pixels(copy[0], kept).mean() < 245


def test_a_layer_that_is_switched_off_does_not_come_to_light(pdf, copied):
    pdf[0].insert_text((40, 200), "Secret walk-away terms", oc=pdf.add_ocg("Notes", on=False))
    copy, _ = copied(pdf)
    assert "Secret" not in everything(copy) and pixels(copy[0], (0, 180, 420, 220)).min() > 240


def test_a_page_that_cannot_be_read_stops_the_copy(pdf, copied, tmp_path):
    page = pdf.new_page()
    page.insert_text((40, 60), "x")
    pdf.update_stream(page.get_contents()[0], b"q Q " * 2_100_000)
    with pytest.raises(ClausewiseError, match="page 2 could not be read"):
        copied(pdf)
    assert not (tmp_path / "copy.pdf").exists()
