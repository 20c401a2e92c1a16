import pytest

from clausewise.pipeline.asking.readers import Readers

OPENING = "This Agreement is made between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. (“Buyer”)."


@pytest.fixture(scope="package")
def readers(tmp_path_factory):
    """The real embedder and reranker, loaded once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLAUSEWISE_HOME", str(tmp_path_factory.mktemp("asking")))
        return Readers("none", print)


@pytest.fixture
def write(tmp_path):
    def written(*clauses, name="contract.txt", opening=OPENING):
        numbered = (f"{number}. {clause}" for number, clause in enumerate(clauses, start=1))
        (tmp_path / name).write_text("\n\n".join(("SUPPLY AGREEMENT", opening, *numbered)), encoding="utf-8")
        return tmp_path / name

    return written
