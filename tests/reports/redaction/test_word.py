import io
import zipfile

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.shared import Pt
from PIL import Image

from clausewise.errors import ClausewiseError
from clausewise.extractors.formats import extract
from clausewise.pipeline.redacting import redact
from clausewise.settings import Settings
from tests.conftest import PREAMBLES
from tests.extractors.word.building import NAMESPACES, paragraph, run, tag
from tests.reports.word_files import changed, field, word_document


def add_picture(document, width):
    file = io.BytesIO()
    Image.new("RGB", (60, 20), "navy").save(file, "PNG")
    document.add_picture(file, Pt(width))._inline.docPr.set("descr", "Secret description")


def attach(document, name, kind, content):
    part = Part(PackURI(name), "application/xml", content, document.part.package)
    document.part.relate_to(part, kind)


@pytest.fixture
def copied(tmp_path):
    """The copy's text, and all that its zip holds."""

    def copy(document, **choice):
        document.save(tmp_path / "deal.docx")
        redact(tmp_path / "deal.docx", tmp_path / "copy.docx", **choice)
        docx.Document(tmp_path / "copy.docx")
        with zipfile.ZipFile(tmp_path / "copy.docx") as package:
            raw = b"".join(name.encode() + package.read(name) for name in package.namelist())
        return extract(tmp_path / "copy.docx", None, Settings()).text.replace("[***]", "█"), raw.decode("latin-1")

    return copy


def test_nothing_is_left_in_any_part(copied):
    inside = f"<v:textbox><w:txbxContent>{paragraph('For Birch')}</w:txbxContent></v:textbox>"
    box = f"<w:r><w:pict><v:shape>{inside}</v:shape></w:pict></w:r>"
    notes = "".join(
        f'<w:footnote w:id="{n}">{paragraph(text)}</w:footnote>' for n, text in ((1, "Ask Alder."), (2, "Secret"))
    )
    document = word_document(
        PREAMBLES["en"],
        paragraph(
            "Buyer shall pay Al",
            run("der Mi", tag("b")),
            "lls ",
            changed("del", "Secret "),
            changed("ins", "$48,250"),
            ".",
        ),
        paragraph("Shown", run(" Secret hidden", tag("vanish")), run(" Secret white", tag("color", "FFFFFF")), box),
        paragraph(
            '<w:bookmarkStart w:id="7" w:name="Alder_terms"/><w:bookmarkEnd w:id="7"/>',
            field('HYPERLINK "https://example.com/Secret"', "the site"),
            field("REF Alder_terms", " above"),
            '<w:r><w:footnoteReference w:id="1"/></w:r>',
        ),
        f'<w:sdt><w:sdtPr><w:alias w:val="Secret"/></w:sdtPr>'
        f"<w:sdtContent>{paragraph('In a control.')}</w:sdtContent></w:sdt>",
    )
    link = document.part.relate_to("mailto:Secret@example.com", RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    document.element.body.insert(
        1, word_document(paragraph(f'<w:hyperlink r:id="{link}">{run("Write to us.")}</w:hyperlink>')).element.body[0]
    )
    document.add_comment(document.paragraphs[0].runs, "Secret comment", author="Secret author")
    document.sections[0].header.paragraphs[0].text = "Birch Foods / Tel: 202-555-0143"
    document.core_properties.title = "Secret title"
    document.styles.add_style("Alder Body", 1)
    add_picture(document, 90)
    attach(
        document,
        "/word/footnotes.xml",
        RELATIONSHIP_TYPE.FOOTNOTES,
        f"<w:footnotes {NAMESPACES}>{notes}</w:footnotes>".encode(),
    )
    attach(document, "/word/embeddings/sheet.bin", RELATIONSHIP_TYPE.OLE_OBJECT, b"Secret sheet")
    text, raw = copied(document)
    gone = (
        "Secret",
        "Alder",
        "Birch",
        "48,250",
        "0143",
        "Their Counsel",
        "media/",
        "thumbnail",
        "docProps",
        "customXml/",
    )
    assert not [word for word in gone if word in raw]
    kept = ("Buyer shall pay █ █.", "Write to us.", "Shown\nFor █", "the site above", "In a control.", "Ask █.")
    assert not [words for words in kept if words not in text]
    assert 'w:name="X0_terms"' in raw and "REF X0_terms" in raw


def test_a_tables_prices_go_and_its_quantities_stay(copied):
    document = word_document(PREAMBLES["en"])
    table = document.add_table(0, 3)
    for row in (("Item", "Quantity", "Price"), ("Flour", "40", "40"), ("Bran", "4", "1,040")):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    assert copied(document)[0].endswith("Flour\t40\t█\nBran\t4\t█")


def test_a_small_picture_can_be_kept_and_one_that_may_hold_words_cannot(copied):
    document = word_document(PREAMBLES["en"], "Buyer shall pay for the goods. " * 9)
    add_picture(document, 90)
    _, raw = copied(document, keep=["signatures"])
    assert "media/" in raw and "Secret" not in raw
    add_picture(document, 400)
    with pytest.raises(ClausewiseError, match="picture whose words cannot be read"):
        copied(document, keep=["signatures"])
