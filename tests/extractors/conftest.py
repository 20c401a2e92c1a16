import pymupdf
import pytest

from clausewise.extractors.formats import extract
from clausewise.settings import Settings


@pytest.fixture
def drawn(tmp_path):
    """The document of a PDF on each of whose pages one function has drawn."""

    def read(*drawers, width=595, height=842):
        with pymupdf.open() as pdf:
            for draw in drawers:
                draw(pdf.new_page(width=width, height=height))
            pdf.save(tmp_path / "drawn.pdf")
        return extract(tmp_path / "drawn.pdf", None, Settings())

    return read
