import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.document import numerals
from clausewise.extractors.word.number_formats import spell
from tests.extractors.word.building import (
    OUTLINE,
    field,
    in_list,
    item,
    level,
    numbering,
    paragraph,
    run,
    style,
    tag,
    use,
)

HIDDEN_MARK = f"<w:rPr>{tag('vanish')}</w:rPr>"


def items(*levels, number=1):
    return "".join(item("x", depth, number) for depth in levels)


@pytest.fixture(scope="module")
def numbers(shown):
    return lambda *body, **parts: " ".join(text.removesuffix(" x") for text in shown(*body, **parts))


def test_a_number_leads_its_line_with_its_level_and_indent(docx):
    levels = numbering(
        level(0, "%1."), level(1, "%1.%2", more='<w:pPr><w:ind w:left="1440" w:hanging="720.0000000000000"/></w:pPr>')
    )
    _, line = docx(item("Price"), item("Buyer pays.", 1), numbering=levels).blocks
    assert (line.cells, line.list_level, line.box.x0) == (["1.1", "Buyer pays."], 1, 36)


def test_lower_levels_restart_under_each_higher_one(numbers):
    assert numbers(items(0, 1, 2, 2, 1, 2, 0, 1), numbering=OUTLINE) == "1. 1.1 (a) (b) 1.2 (a) 2. 2.1"


def test_a_skipped_level_uses_up_its_first_number(numbers):
    assert numbers(items(1, 0, 2, 1), numbering=OUTLINE) == "1.1 2. (a) 2.2"


def test_lists_with_one_definition_go_on_from_each_other(numbers):
    assert numbers(items(0), items(0, 1, number=2), items(0), numbering=OUTLINE + use(2)) == "1. 2. 2.1 3."


def test_a_start_override_restarts_only_once(numbers):
    restart = use(2, overrides=f'<w:lvlOverride w:ilvl="0">{tag("startOverride", 7)}</w:lvlOverride>')
    body = items(0), items(0, 0, number=2), items(0), items(0, number=2)
    assert numbers(*body, numbering=OUTLINE + restart) == "1. 7. 8. 9. 10."


def test_a_level_override_changes_the_look_and_keeps_the_count(numbers):
    roman = use(2, overrides=f'<w:lvlOverride w:ilvl="0">{level(0, "Part %1", "upperRoman")}</w:lvlOverride>')
    assert numbers(items(0), items(0, number=2), numbering=OUTLINE + roman) == "1. Part II"


@pytest.mark.parametrize(("restart", "expected"), [(0, "1 1.1 a 1.2 b 2 c"), (1, "1 1.1 a 1.2 b 2 a")])
def test_a_level_restarts_only_where_it_says(numbers, restart, expected):
    levels = level(0, "%1"), level(1, "%1.%2"), level(2, "%3", "lowerLetter", tag("lvlRestart", restart))
    assert numbers(items(0, 1, 2, 1, 2, 0, 2), numbering=numbering(*levels)) == expected


def test_legal_numbering_shows_roman_articles_in_digits(numbers):
    levels = level(0, "ARTICLE %1", "upperRoman", start=4), level(1, "Section %1.%2", "decimalZero", tag("isLgl"))
    assert numbers(items(0, 1), numbering=numbering(*levels)) == "ARTICLE IV Section 4.01"


def test_numbers_are_inherited_through_styles_and_list_zero_turns_them_off(numbers):
    styles = style("Top", f"<w:pPr>{in_list()}</w:pPr>")
    styles += style("Sub", f"{tag('basedOn', 'Top')}<w:pPr><w:numPr>{tag('ilvl', 1)}</w:numPr></w:pPr>")
    top, sub = (paragraph("x", properties=tag("pStyle", name)) for name in ("Top", "Sub"))
    plain = item("plain", 0, 0, tag("pStyle", "Top"))
    assert numbers(top, sub, plain, top, styles=styles, numbering=OUTLINE) == "1. 1.1 plain 2."


def test_a_list_style_link_leads_to_its_definition(numbers):
    linked = OUTLINE + numbering(tag("numStyleLink", "Clauses"), number=2)
    styles = style("Clauses", f"<w:pPr>{in_list()}</w:pPr>", "numbering")
    assert numbers(items(0), items(0, 1, number=2), numbering=linked, styles=styles) == "1. 2. 2.1"


def test_empty_and_hidden_paragraphs_count_but_a_bare_section_break_does_not(shown):
    empty, section = paragraph(properties=in_list()), paragraph(properties=in_list() + "<w:sectPr/>")
    hidden = paragraph(properties=in_list() + HIDDEN_MARK)
    assert shown(empty, hidden, section, item("Term"), numbering=OUTLINE) == ["1.", "3. Term"]


def test_a_heading_before_a_style_separator_keeps_its_number_and_runs_in(shown):
    body = item("Term.", properties=HIDDEN_MARK), paragraph("It lasts a year.")
    assert shown(*body, numbering=OUTLINE) == ["1. Term. It lasts a year."]


def test_a_bullet_is_no_number(docx):
    (line,) = docx(item("flour"), item(""), numbering=numbering(level(0, "\uf0b7", "bullet"))).blocks
    assert (line.text, line.list_level) == ("• flour", None)


def test_listnum_fields_count_in_their_paragraphs_list(shown):
    inline = paragraph("Pay ", field("LISTNUM"), " fees and ", field("LISTNUM"), " costs", properties=in_list(1))
    reset = paragraph(field(r"LISTNUM \l 1 \s 0").replace("<w:r>", f"<w:r>{HIDDEN_MARK}"), run("Annex"))
    texts = shown(inline, item("tax", 2), reset, item("Scope"), numbering=OUTLINE)
    assert texts == ["1.1 Pay (a) fees and (b) costs", "(c) tax", "Annex", "1. Scope"]


@pytest.mark.parametrize(
    ("form", "number", "expected"),
    [
        ("lowerLetter", 28, "bb"),
        ("upperRoman", 1949, "MCMXLIX"),
        ("ordinal", 112, "112th"),
        ("ordinal", 23, "23rd"),
        ("cardinalText", 21, "Twenty-one"),
        ("ordinalText", 12, "Twelfth"),
        ("ordinalText", 40, "Fortieth"),
        ("chineseCounting", 11, "十一"),
        ("japaneseCounting", 20, "二十"),
        ("chineseCountingThousand", 105, "一百零五"),
        ("chineseLegalSimplified", 23, "贰拾叁"),
        ("ideographTraditional", 3, "丙"),
        ("decimalEnclosedCircleChinese", 4, "④"),
        ("decimalEnclosedCircle", 21, "21"),
        ("001, 002, 003, ...", 7, "007"),
        ("upperLetter", 10**9, "1000000000"),
        ("custom", 5, "5"),
    ],
)
def test_number_formats(form, number, expected):
    assert spell(number, form) == expected


@given(st.integers(1, 9999))
def test_spelled_numbers_read_back(number):
    assert numerals.read_chinese(spell(number, "chineseCountingThousand")) == number
    assert numerals.read_english(spell(number, "cardinalText")) == number
    assert numerals.read_roman(spell(number % 99 + 1, "lowerRoman")) == number % 99 + 1


@given(st.lists(st.integers(0, 2), min_size=1, max_size=30))
def test_dotted_numbers_always_rise(numbers, levels):
    dotted = numbering(level(0, "%1"), level(1, "%1.%2"), level(2, "%1.%2.%3"))
    found = [tuple(map(int, number.split("."))) for number in numbers(items(*levels), numbering=dotted).split()]
    assert found == sorted(set(found))
    assert [len(number) - 1 for number in found] == levels
