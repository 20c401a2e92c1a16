from clausewise.archive.parsed import keep_parsed, load_parsed, pack
from clausewise.archive.store import Store
from clausewise.extractors.formats import extract
from clausewise.settings import Settings


def test_a_stored_document_cites_as_the_file_did_but_only_for_its_version(supply, purchase_zh):
    store = Store()
    for path in (supply, purchase_zh):
        read = extract(path, None, Settings())
        store.add_document(read, path, [])
        keep_parsed(store, read.sha256, "one", pack(read))
        loaded = load_parsed(store, read.sha256, "one")
        assert (loaded.language, loaded.clauses, loaded.tables) == (read.language, read.clauses, read.tables)
        assert [loaded.cite(s.span) for s in loaded.sentences] == [read.cite(s.span) for s in read.sentences]
        assert load_parsed(store, read.sha256, "two") is None
