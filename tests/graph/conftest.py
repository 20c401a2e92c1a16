import pytest

from clausewise.extractors.formats import extract
from clausewise.settings import Settings


@pytest.fixture(scope="module")
def from_text(tmp_path_factory):
    """A document with a paragraph for each argument, which is quicker to make than a PDF."""
    path = tmp_path_factory.mktemp("texts") / "contract.txt"

    def run(*paragraphs):
        path.write_text("\n\n".join(paragraphs), encoding="utf-8")
        return extract(path, None, Settings())

    return run
