import pytest

from tests.extractors.word.building import (
    OUTLINE,
    cell,
    drawing,
    field,
    in_list,
    item,
    paragraph,
    row,
    run,
    style,
    table,
    tag,
    text_box,
)

WHITE = tag("color", "FFFFFF")
NAVY = '<w:shd w:val="clear" w:fill="1F3864"/>'
DELETED_MARK = "<w:rPr><w:del/></w:rPr>"
BREAK = "<w:r><w:br/></w:r>"


def deleted(text):
    return f"<w:del><w:r><w:delText>{text}</w:delText></w:r></w:del>"


def bookmark(name):
    return f'<w:bookmarkStart w:name="{name}"/>'


def test_tracked_changes_read_as_accepted_and_are_counted(docx):
    source = docx(
        paragraph("Pay in ", deleted("30"), f"<w:ins>{run('90')}</w:ins>", " days."),
        paragraph(f"<w:moveFrom>{run('Time matters. ')}</w:moveFrom>", "Tax is extra."),
        paragraph(f"<w:moveTo>{run('Time matters.')}</w:moveTo>"),
    )
    assert [line.text for line in source.blocks] == ["Pay in 90 days.", "Tax is extra.", "Time matters."]
    assert source.warnings == [
        "The file has tracked changes (1 deletion, 1 insertion, 1 move); it was read as if all were accepted."
    ]


def test_a_deleted_paragraph_gives_up_its_number_and_a_deleted_mark_joins_two(shown):
    gone = paragraph(deleted("Audit"), properties=in_list() + DELETED_MARK)
    body = item("Price"), gone, item("Term and ", properties=DELETED_MARK), item("renewal")
    assert shown(*body, numbering=OUTLINE) == ["1. Price", "2. Term and renewal"]


def test_a_deleted_row_is_gone(docx):
    (grid,) = docx(table(row("Oats", "4"), row("Rye", "5", properties="<w:del/>"), row("Bran", "6"))).blocks
    assert [(found.row, found.lines[0].text) for found in grid.cells][2:] == [(1, "Bran"), (1, "6")]


def test_struck_text_is_not_live_wording(docx):
    source = docx(paragraph("Buyer may ", run("not ", tag("strike")), run("assign.", tag("strike", 0))))
    assert source.blocks[0].text == "Buyer may assign."
    assert source.warnings == ["Struck-through text (1 passage) was read as deleted."]


@pytest.mark.parametrize(
    "hiding",
    [
        tag("vanish"),
        WHITE,
        tag("color", "FAFAF8"),
        '<w:color w:val="000000" w:themeColor="background1"/>',
        tag("sz", 2),
        tag("w", 1),
        tag("rStyle", "Quiet"),
        tag("color", "1F3864") + NAVY,
        tag("highlight", "black"),
    ],
)
def test_hidden_text_is_set_aside(docx, hiding):
    styles = style("Pale", f"<w:rPr>{WHITE}</w:rPr>", "character") + style("Quiet", tag("basedOn", "Pale"), "character")
    source = docx(paragraph("Fees are due. ", run("Report no ", hiding), run("risk.", hiding)), styles=styles)
    assert [line.text for line in source.blocks] == ["Fees are due."]
    assert [line.text for line in source.hidden] == ["Report no risk."]


@pytest.mark.parametrize(
    "body",
    [
        paragraph("Off", properties='<w:ind w:left="-30000"/>'),
        paragraph("Off", properties='<w:framePr w:x="30000"/>'),
        paragraph(text_box(paragraph("Off"), offset=2000)),
    ],
)
def test_text_off_the_page_is_set_aside(docx, body):
    source = docx(body)
    assert (source.blocks, [line.text for line in source.hidden]) == ([], ["Off"])


@pytest.mark.parametrize(
    "body",
    [
        paragraph(run("Fees", WHITE), properties=NAVY),
        table(row(cell(paragraph(run("Fees", WHITE)), NAVY))),
        table(row("Fees"), properties=tag("tblStyle", "Banner")),
        paragraph(text_box(paragraph(run("Fees", WHITE)), '<a:solidFill><a:schemeClr val="accent1"/></a:solidFill>')),
    ],
)
def test_white_on_dark_is_read(shown, body):
    header = f'<w:tblStylePr w:type="firstRow"><w:rPr>{WHITE}</w:rPr><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr>'
    assert shown(body, styles=style("Banner", header, "table")) == ["Fees"]


def test_a_heading_has_its_level_weight_size_and_capitals_from_its_style(docx):
    look = f"<w:rPr>{tag('b')}{tag('caps')}{tag('sz', 28)}</w:rPr>"
    styles = style("2", tag("name", "heading 2") + tag("basedOn", "2") + look)
    (line,) = docx(paragraph("Term", properties=tag("pStyle", "2")), styles=styles).blocks
    assert (line.text, line.heading_level, line.bold, line.size) == ("TERM", 1, True, 14)


def checkbox(state):
    return field("FORMCHECKBOX", data=f"<w:ffData><w:checkBox>{tag('default', 0)}{state}</w:checkBox></w:ffData>")


def maths(part, text):
    return f"<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>"


MENU = (
    f"<w:ffData><w:ddList>{tag('result', 1)}{tag('listEntry', 'Ohio')}{tag('listEntry', 'Utah')}</w:ddList></w:ffData>"
)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<w:r><w:sym w:font="Wingdings 2" w:char="0052"/><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>', "☑☐"),
        (run("þ", '<w:rFonts w:ascii="Wingdings"/>'), "☑"),
        (checkbox(tag("checked")) + checkbox(""), "☒☐"),
        (field("FORMDROPDOWN", data=MENU), "Utah"),
        (field("FORMTEXT", run("\u2002" * 5)), "____"),
        (field(r"eq \o\ac(○,3)"), "③"),
        (field("IF " + "1 = 1", field("DOCPROPERTY Buyer", run("Birch"))), "Birch"),
        (f'<w:fldSimple w:instr="DATE">{run("1 May")}</w:fldSimple>', "1 May"),
        (f"<w:sdt><w:sdtPr/><w:sdtContent><w:smartTag>{run('Leeds')}</w:smartTag></w:sdtContent></w:sdt>", "Leeds"),
        (f"<w:hyperlink>{run('the policy')}</w:hyperlink>", "the policy"),
        (run("within") + run("    ", tag("u", "single")) + run("days"), "within____days"),
        (run("in") + run("  ", tag("u", "single")) + run("30 ", tag("u", "single")) + run("days"), "in 30 days"),
        (run("$500") + run("1", tag("vertAlign", "superscript")), "$500¹"),
        (run("non") + "<w:r><w:noBreakHyphen/></w:r>" + run("ﬁnal\u00a0 ４"), "non-final 4"),
        (f"<m:oMath><m:f>{maths('num', 'a+1')}{maths('den', '365')}</m:f></m:oMath>", "(a+1)/365"),
    ],
)
def test_runs_read_as_word_shows_them(shown, content, expected):
    assert shown(paragraph(content)) == [expected]


def test_a_field_that_never_ends_hides_no_later_paragraph(shown):
    assert shown(paragraph('<w:r><w:fldChar w:fldCharType="begin"/></w:r>'), paragraph("Term")) == ["Term"]


def test_a_table_of_contents_keeps_its_entries(docx):
    entries = run("Price") + "<w:r><w:tab/></w:r>" + field("PAGEREF _Toc1", run("2")) + "</w:p><w:p>" + run("Term")
    assert [line.cells for line in docx(paragraph(field(r"TOC \o", entries))).blocks] == [["Price", "2"], ["Term"]]


@pytest.mark.parametrize(
    ("first", "second", "lines"),
    [("Buyer shall pay the", "price.", 1), ("ARTICLE I", "Price", 2), ("Buyer shall:", "(a) pay", 2)],
)
def test_a_line_break_starts_a_line_unless_it_wraps_a_sentence(shown, first, second, lines):
    texts = shown(paragraph(first, BREAK, second))
    assert (len(texts), " ".join(texts)) == (lines, f"{first} {second}")


def test_a_stale_reference_shows_its_old_number_and_points_to_the_truth(docx):
    source = docx(
        paragraph("See  clause ", field(r"REF _Ref1 \r \h", run("\u200e7")), " and ", field("REF Buyer", run("Birch"))),
        bookmark("_Ref1") + item("Term"),
        numbering=OUTLINE,
    )
    (reference,) = source.field_references
    assert (reference.line.text[reference.start : reference.end], reference.target.text) == ("7", "1. Term")


def test_a_reference_to_a_deleted_clause_has_no_target(docx):
    gone = paragraph(bookmark("_Ref1"), deleted("Audit"), properties=DELETED_MARK)
    source = docx(gone, paragraph("See ", field(r"REF _Ref1 \r", run("4"))))
    assert [reference.target for reference in source.field_references] == [None]


def test_a_file_stripped_of_its_bookmarks_records_no_broken_references(docx):
    assert docx(paragraph(*(field(rf"REF _Ref{n} \r", run(f"{n} ")) for n in range(9)))).field_references == []


def test_a_text_box_is_read_once_after_its_paragraph(shown):
    assert shown(paragraph("Pay", text_box(paragraph("Net 30")), " now.")) == ["Pay now.", "Net 30"]


def test_notes_are_numbered_in_order_and_their_marks_stay_out_of_the_text(docx):
    def notes(kind, **texts):
        return "".join(f'<w:{kind} w:id="{key}">{paragraph(text)}</w:{kind}>' for key, text in texts.items())

    def call(kind, key):
        return f'<w:r><w:{kind}Reference w:id="{key}"/></w:r>'

    gone = f"<w:del>{call('footnote', 'a')}</w:del>"
    source = docx(
        paragraph("Pay $50", gone, call("footnote", "b"), " monthly.", call("endnote", "a")),
        footnotes=notes("footnote", a="Old.", b=" Plus tax."),
        endnotes=notes("endnote", a="In advance."),
    )
    assert source.blocks[0].text == "Pay $50 monthly."
    assert [(n.mark, n.lines[0].text) for n in source.footnotes] == [("1", "1 Plus tax."), ("i", "i In advance.")]


def test_headers_are_furniture_and_comments_get_a_notice(docx):
    body = paragraph("Term", '<w:r><w:commentReference w:id="1"/></w:r>')
    source = docx(body, header=paragraph("Draft 3"), comments=f"<w:comment>{paragraph('Too long?')}</w:comment>")
    assert [line.text for line in (*source.blocks, *source.furniture)] == ["Term", "Draft 3"]
    assert source.warnings == ["Margin comments (1) are not part of the contract and were not read."]


def test_what_was_not_read_is_named_but_a_logo_is_not(docx):
    pictures = f"<w:r>{drawing('<a:blip/>')}{drawing('<a:blip/>', 400, 500)}<w:object><o:OLEObject/></w:object></w:r>"
    (notice,) = docx(paragraph("Buyer pays. " * 30, pictures), "<w:altChunk/>").warnings
    assert notice.startswith("Not read: 1 picture, 1 embedded object, 1 inserted file.")
