import struct

import docx as python_docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.errors import UnreadableFileError
from clausewise.extractors.word.reading import read_word, refuse_ole
from tests.extractors.word.building import MAIN, drawing, members, paragraph, row, run, table, tag, write_zip

SOUND = members(paragraph("Buyer pays."))
MAIN_PART = "word/document.xml"


def test_a_file_from_words_own_template_is_read(tmp_path):
    document = python_docx.Document()
    document.add_heading("Supply", 1)
    for text in ("Buyer orders.", "Seller ships."):
        document.add_paragraph(text, "List Number")
    document.save(tmp_path / "deal.docx")
    lines = read_word(tmp_path / "deal.docx").blocks
    assert [line.text for line in lines] == ["Supply", "1. Buyer orders.", "2. Seller ships."]
    assert lines[0].heading_level == 0


def test_strict_files_are_read(tmp_path):
    parts = members(paragraph(run("Buyer pays.", tag("sz", "11pt")), properties='<w:ind w:start="0.5in"/>'))
    strict = {
        name: xml.replace(MAIN, "http://purl.oclc.org/ooxml/wordprocessingml/main") for name, xml in parts.items()
    }
    (line,) = read_word(write_zip(tmp_path / "deal.dotx", strict)).blocks
    assert (line.text, line.size, line.box.x0) == ("Buyer pays.", 11, 36)


DTD = '<!DOCTYPE w [<!ENTITY a "b">]>' + SOUND[MAIN_PART]
REFUSED = {
    "limit of 50 MB": lambda: SOUND | {MAIN_PART: b" " * 51_000_000},
    "limit of 5,000 parts": lambda: SOUND | {f"m{n}": "" for n in range(5_001)},
    "XML tags": lambda: members("<w:p/>" * 1_000_001),
    "levels deep": lambda: members("<w:sdt>" * 300 + "</w:sdt>" * 300),
    "XML entities": lambda: SOUND | {MAIN_PART: DTD},
    "a DTD": lambda: SOUND | {MAIN_PART: DTD.encode("utf-16")},
    "is damaged": lambda: SOUND | {MAIN_PART: SOUND[MAIN_PART][:-9]},
    "Excel workbook": lambda: {"xl/workbook.xml": "<a/>"},
    "OpenDocument": lambda: {"content.xml": "<a/>"},
    "zip archive": lambda: {"deal.pdf": "%PDF-"},
    "pictures and next to no text": lambda: members(paragraph("Scan", f"<w:r>{drawing('<a:blip/>', 500, 700)}</w:r>")),
    "only inserted files": lambda: members("<w:altChunk/>"),
}


@pytest.mark.parametrize("problem", REFUSED)
def test_bad_files_are_refused_with_the_reason(tmp_path, problem):
    with pytest.raises(UnreadableFileError, match=rf"^deal\.docx .*{problem}.*;"):
        read_word(write_zip(tmp_path / "deal.docx", REFUSED[problem]()))


def test_a_header_that_understates_the_size_is_not_believed(tmp_path):
    path = write_zip(tmp_path / "deal.docx", SOUND | {MAIN_PART: SOUND[MAIN_PART] + " " * 10**6})
    true, false = (struct.pack("<I", len(SOUND[MAIN_PART]) + extra) for extra in (10**6, 0))
    path.write_bytes(path.read_bytes().replace(true, false))
    with pytest.raises(UnreadableFileError, match="damaged"):
        read_word(path)


def test_tables_nested_just_within_the_limit_are_read(docx):
    nested = paragraph("Oats")
    for _ in range(80):
        nested = table(row("a", nested))
    assert docx(nested).blocks[0].lines[-1].text.endswith("a Oats")


@given(st.integers(0, 1000), st.integers(1, 255), st.booleans())
def test_a_corrupted_file_is_refused_or_read_right(tmp_path_factory, place, change, cut):
    path = write_zip(tmp_path_factory.mktemp("bad") / "deal.docx", SOUND)
    content = bytearray(path.read_bytes())
    content[place % len(content)] ^= change
    path.write_bytes(content[:place] if cut else content)
    try:
        texts = [line.text for line in read_word(path).blocks]
    except UnreadableFileError as error:
        assert str(error).startswith("deal.docx ")
    else:
        assert texts == ["Buyer pays."]


@pytest.mark.parametrize(
    ("stream", "advice"),
    [("EncryptedPackage", "remove the password"), ("WordDocument", "save it as .docx"), ("Workbook", "not a Word")],
)
def test_an_ole_file_is_told_by_its_streams(tmp_path, stream, advice):
    path = tmp_path / "deal.docx"
    path.write_bytes(bytes.fromhex("d0cf11e0a1b11ae1").ljust(512, b"\0") + stream.encode("utf-16-le").ljust(128, b"\0"))
    with pytest.raises(UnreadableFileError, match=advice):
        refuse_ole(path)
