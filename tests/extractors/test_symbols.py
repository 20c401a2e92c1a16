import pytest

from clausewise.extractors.symbols import is_symbol_font, printed_in


@pytest.mark.parametrize(
    ("font", "code", "shown"),
    [
        ("ABCDEF+Wingdings-Regular", "\uf0fe", "☑"),
        ("Wingdings2", "\uf0a3", "☐"),
        ("SymbolMT", "\uf0b3", "≥"),
        ("SymbolMT", "≤", "≤"),
        ("BAAAAA+OpenSymbol", "R", "☑"),
    ],
)
def test_a_pdf_symbol_reads_as_what_it_shows(font, code, shown):
    assert is_symbol_font(font)
    assert printed_in(font, code) == shown


def test_a_text_font_with_symbol_in_its_name_is_no_symbol_font():
    assert not is_symbol_font("SegoeUISymbol")
