-- What search derives from the archive. All of it goes with its document.

-- A contract as the filters see it.
CREATE TABLE search_entries (
    id INTEGER PRIMARY KEY,
    document TEXT NOT NULL UNIQUE REFERENCES documents ON DELETE CASCADE,
    basis TEXT, -- what it was derived from; NULL once the review or the chunks have changed
    parties TEXT NOT NULL,
    kinds TEXT NOT NULL,
    date TEXT,
    passages INTEGER NOT NULL
);

-- Terms are cut and stemmed before they get here, so the tokenizer only splits at spaces.
-- The rowid is the entry's id.
CREATE VIRTUAL TABLE contract_terms USING fts5(leading, proper, names, body, tokenize = 'ascii', detail = column);
-- The rowid is the entry's id times 2^24, plus the chunk's position.
CREATE VIRTUAL TABLE passage_terms USING fts5(headings, body, labels, tokenize = 'ascii');
CREATE VIRTUAL TABLE passage_vocabulary USING fts5vocab(passage_terms, row);

CREATE TRIGGER search_entry_deleted AFTER DELETE ON search_entries BEGIN
    DELETE FROM contract_terms WHERE rowid = old.id;
    DELETE FROM passage_terms WHERE rowid >= old.id << 24 AND rowid < (old.id + 1) << 24;
END;

CREATE TRIGGER search_review_added AFTER INSERT ON reviews BEGIN
    UPDATE search_entries SET basis = NULL WHERE document = new.document;
END;

CREATE TRIGGER search_review_changed AFTER UPDATE ON reviews BEGIN
    UPDATE search_entries SET basis = NULL WHERE document = new.document;
END;

-- Embedding is dear, so the store keeps the vectors and Chroma is filled from here.
CREATE TABLE vectors (
    document TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    model TEXT NOT NULL,
    chunks INTEGER NOT NULL,
    content BLOB NOT NULL -- a row of little-endian 16-bit floats for each chunk
);

-- What Chroma holds. A row outlives its document, until the vectors have left Chroma too.
CREATE TABLE in_chroma (
    document TEXT PRIMARY KEY,
    collection TEXT NOT NULL, -- Chroma's id for it
    chunks INTEGER NOT NULL,
    outdated INTEGER NOT NULL DEFAULT 0
);

CREATE TRIGGER search_vectors_deleted AFTER DELETE ON vectors BEGIN
    UPDATE in_chroma SET outdated = 1 WHERE document = old.document;
END;

CREATE TRIGGER search_chunks_deleted AFTER DELETE ON chunks WHEN old.position = 0 BEGIN
    DELETE FROM vectors WHERE document = old.document;
    DELETE FROM search_entries WHERE document = old.document;
END;

-- Stores that share a Chroma server must not share a collection.
CREATE TABLE chroma_collection (name TEXT NOT NULL);
INSERT INTO chroma_collection VALUES ('clausewise-' || lower(hex(randomblob(8))));
