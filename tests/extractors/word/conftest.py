import pytest

from clausewise.extractors.word.reading import read_word
from tests.extractors.word.building import members, write_zip


@pytest.fixture(scope="session")
def docx(tmp_path_factory):
    """The reading of a Word file with this body, and with parts such as `styles` and `numbering`."""
    path = tmp_path_factory.mktemp("word") / "deal.docx"
    return lambda *body, **parts: read_word(write_zip(path, members("".join(body), **parts)))


@pytest.fixture(scope="session")
def shown(docx):
    return lambda *body, **parts: [line.text for line in docx(*body, **parts).blocks]
