-- Parsed documents, so that a file is read once. Derived: a row of another version is ignored and replaced.
CREATE TABLE parsed (
    document TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    version TEXT NOT NULL,
    content BLOB NOT NULL -- JSON, compressed by zlib
);
