import json

import docx
import jsonschema
import pymupdf
import pytest
from markdown_it import MarkdownIt

from clausewise.reports.json_form import schema_path

PARAGRAPHS = [
    "This Agreement is made between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. (“Buyer”).",
    "1. Payment. The Buyer shall pay each invoice within ninety (90) days of receipt.",
    "2. Law. This Agreement is governed by the laws of Oregon.",
]


@pytest.fixture(params=[".docx", ".txt", ".md"])
def unpaged(request, tmp_path):
    path = tmp_path / f"合同 one{request.param}"
    if request.param == ".docx":
        document = docx.Document()
        for paragraph in PARAGRAPHS:
            document.add_paragraph(paragraph)
        document.save(path)
    else:
        path.write_text("\n\n".join(PARAGRAPHS), encoding="utf-8")
    return path


def test_a_format_without_pages_is_cited_by_clause(cli, unpaged):
    review = json.loads(cli("review", unpaged, "--model", "none", "--json").stdout)
    jsonschema.validate(review, json.loads(schema_path("review").read_text("utf-8")))
    citation = review["fields"]["payment_term"]["citations"][0]
    assert (review["fields"]["payment_term"]["value"], citation["clause"], citation["page"]) == ("P90D", "1", None)


def test_an_old_word_file_gets_advice(cli, tmp_path):
    (tmp_path / "old.doc").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600))
    result = cli("parse", "old.doc")
    assert result.returncode == 2
    assert ".docx" in result.stderr


def test_markdown_keeps_the_contracts_own_characters_as_text(cli, make_pdf):
    hostile = "1. The fee is [***] <img src=x> *net* | [a](http://example.com) and __ more."
    page = MarkdownIt().render(cli("parse", make_pdf(hostile), "--markdown").stdout)
    assert page == "<p>" + hostile.replace("<", "&lt;").replace(">", "&gt;") + "</p>\n"


def test_markdown_has_headings_and_tables(cli, supply):
    page = MarkdownIt().enable("table").render(cli("parse", supply, "--markdown").stdout)
    assert "<h2>" in page
    assert "<td>US$160.00</td>" in page


def test_each_cell_is_citable(cli, supply):
    outline = json.loads(cli("parse", supply, "--json").stdout)
    table = outline["tables"][0]
    assert len(table["cells"]) == sum(bool(text) for row in table["rows"] for text in row)
    for cell in table["cells"]:
        cited = cell["citation"]
        assert outline["text"][cited["start"] : cited["end"]] == table["rows"][cell["row"]][cell["column"]]


def test_the_overlay_marks_each_page(cli, supply, tmp_path):
    assert cli("parse", supply, "--overlay").returncode == 0
    pictures = sorted((tmp_path / "supply-agreement-overlay").iterdir())
    with pymupdf.open(supply) as pdf:
        assert len(pictures) == pdf.page_count
    pixels = pymupdf.Pixmap(pictures[0]).pil_image().convert("HSV").getchannel("S").histogram()
    assert sum(pixels[10:]) > 0.05 * sum(pixels)  # the page itself is black and white
