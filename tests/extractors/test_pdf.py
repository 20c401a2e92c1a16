import pymupdf
import pytest

from clausewise.document.geometry import Span
from clausewise.errors import UnreadableFileError
from clausewise.extractors import formats
from clausewise.extractors.characters import normalise
from clausewise.settings import Settings


def extract(path, password=None, **limits):
    return formats.extract(path, password, Settings(**limits))


@pytest.mark.parametrize(
    ("example", "words"), [("supply", "two percent (2%) of the order"), ("purchase_zh", "捌拾陆万元整")]
)
def test_a_span_maps_to_the_boxes_that_hold_its_words(request, example, words):
    path = request.getfixturevalue(example)
    document = extract(path)
    start = document.text.index(words)
    citation = document.cite(Span(start, start + len(words)))
    with pymupdf.open(path) as pdf:
        boxed = [pdf[b.page - 1].get_textbox((b.x0 + 1, b.y0 + 5, b.x1 - 1, b.y1 - 5)) for b in citation.boxes]
    assert "".join("".join(boxed).split()) == "".join(words.split())


def test_a_sentence_crosses_a_page_without_its_furniture(tmp_path):
    bodies = [
        "1. The Buyer shall pay for all of the goods that it has ordered from",
        "Alder within ten days.",
        "2. That is all.",
    ]
    with pymupdf.open() as pdf:
        for number, body in enumerate(bodies, start=1):
            page = pdf.new_page()
            for y, text in ((40, "Strictly confidential"), (400, body), (800, f"Page {number} of 3")):
                page.insert_text((72, y), text)
        pdf.save(tmp_path / "long.pdf")
    document = extract(tmp_path / "long.pdf")
    citation = document.cite(document.sentences[0].span)
    assert citation.quote == "The Buyer shall pay for all of the goods that it has ordered from Alder within ten days."
    assert [box.page for box in citation.boxes] == [1, 2]
    assert len(document.furniture) == 6


@pytest.mark.parametrize(
    ("stored", "read_as"),
    [("\u037e", ";"), ("\xa0", " "), ("ﬁ", "fi"), ("３", "3"), ("，", "，"), ("\x1b", "")],
)
def test_characters_have_one_spelling(stored, read_as):
    assert normalise(stored) == read_as


@pytest.mark.parametrize("kept", [0.1, 0.5, 0.9, 0.999])
def test_a_truncated_file_is_refused(supply, tmp_path, kept):
    content = supply.read_bytes()
    (tmp_path / "cut.pdf").write_bytes(content[: int(len(content) * kept)])
    with pytest.raises(UnreadableFileError, match="truncated"):
        extract(tmp_path / "cut.pdf")


def test_a_password_opens_a_locked_file_and_its_table(supply, tmp_path):
    with pymupdf.open(supply) as pdf:
        pdf.save(
            tmp_path / "locked.pdf",
            encryption=pymupdf.PDF_ENCRYPT_AES_256,
            user_pw="open",
            owner_pw="own",
            permissions=0,
        )
    with pytest.raises(UnreadableFileError, match="password is wrong"):
        extract(tmp_path / "locked.pdf", "shut")
    assert extract(tmp_path / "locked.pdf", "open").tables == extract(supply).tables
