CREATE TABLE documents (
    sha256 TEXT PRIMARY KEY,
    path TEXT NOT NULL,
    pages INTEGER NOT NULL,
    language TEXT NOT NULL,
    text TEXT NOT NULL,
    embedding_model TEXT -- NULL until its chunks are in the index
);

CREATE TABLE chunks (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    position INTEGER NOT NULL,
    headings TEXT NOT NULL,
    citation TEXT NOT NULL, -- JSON
    PRIMARY KEY (document, position)
);

CREATE TABLE reviews (
    document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    options TEXT NOT NULL, -- what the review depended on: release, party, model and budget
    report TEXT NOT NULL, -- JSON
    PRIMARY KEY (document, options)
);

-- Model answers and scores, by a hash of everything that they depend on.
CREATE TABLE cache (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
);
