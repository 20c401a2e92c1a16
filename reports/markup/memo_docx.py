"""A memo as a Word document, with real styles so that it can be edited and navigated."""

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Cm, Pt, RGBColor

from clausewise.extractors.word.markup import W
from clausewise.reports.markup.memo import Grid, Paragraph, memo_of
from clausewise.reports.markup.notes import AUTHOR
from clausewise.reports.original import Original
from clausewise.reports.review import Review
from clausewise.reports.word_text import element, saved

_STYLES = {
    "title": "Title",
    "section": "Heading 1",
    "finding": "Heading 2",
    "warning": "Warning",
    "body": "Normal",
    "quote": "Contract Text",
    "wording": "Proposed Wording",
    "item": "List Bullet",
    "closing": "Closing Note",
}
# Size in points, colour, and indent in centimetres.
_LOOKS = {
    "Normal": (10.5, "000000", 0),
    "Title": (18, "17365D", 0),
    "Heading 1": (14, "17365D", 0),
    "Heading 2": (11.5, "17365D", 0),
    "Warning": (11, "B00000", 0),
    "Contract Text": (9.5, "404040", 0.8),
    "Proposed Wording": (10, "1B5E20", 0.8),
    "Table Text": (9.5, "000000", 0),
    "Closing Note": (9, "606060", 0),
}
_COLUMNS_CM = (4.2, 8.3, 3.9)


def memo_docx(review: Review, original: Original, lang: str) -> bytes:
    memo, blocks = _blank_memo(), memo_of(review, original, lang)
    for block in blocks:
        if isinstance(block, Grid):
            _add_table(memo, block)
        else:
            _add_paragraph(memo, block)
    return saved(memo.part)


def _blank_memo() -> Document:
    memo = docx.Document()
    memo.core_properties.author, memo.core_properties.comments = AUTHOR, ""
    page = memo.sections[0]
    page.page_width, page.page_height, page.left_margin, page.right_margin = Cm(21), Cm(29.7), Cm(2.3), Cm(2.3)
    for name, (size, colour, indent) in _LOOKS.items():
        if name not in memo.styles:
            memo.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = memo.styles["Normal"]
        style = memo.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(colour)
        style.paragraph_format.left_indent, style.paragraph_format.space_after = Cm(indent), Pt(4)
    memo.styles["Warning"].font.bold = True
    memo.styles["Closing Note"].paragraph_format.space_before = Pt(12)
    memo.styles["Normal"].font.name = "Calibri"
    for fonts in memo.styles.element.iter(W + "rFonts"):  # the template would set Chinese in a Japanese face
        fonts.attrib.pop(W + "eastAsiaTheme", None)
        fonts.set(W + "eastAsia", "SimSun")
    for language in memo.styles.element.iter(W + "lang"):
        language.set(W + "eastAsia", "zh-CN")
    page.footer.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.CENTER
    page.footer.paragraphs[0]._p.append(element("fldSimple", element("r"), instr="PAGE"))
    return memo


def _add_paragraph(memo: Document, block: Paragraph) -> None:
    paragraph = memo.add_paragraph(style=_STYLES[block.style])
    if block.lead:
        paragraph.add_run(block.lead).bold = True
    paragraph.add_run(block.text)


def _add_table(memo: Document, grid: Grid) -> None:
    table = memo.add_table(0, len(_COLUMNS_CM), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, _COLUMNS_CM, strict=True):
        column.width = Cm(width)
    for index, row in enumerate(grid.rows):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.paragraphs[0].style = "Table Text"
            cell.paragraphs[0].add_run(text).bold = index == 0 or None
    table.rows[0]._tr.get_or_add_trPr().append(element("tblHeader"))
