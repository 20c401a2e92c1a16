-- Each file that a batch has met and that is still in its folder.
CREATE TABLE files (
    path TEXT PRIMARY KEY,
    document TEXT NOT NULL, -- its content's hash; a file that was set aside has no row in `documents`
    stamp TEXT, -- its size and times when it was hashed
    options TEXT, -- which of the document's reviews is the file's; NULL while it is set aside
    problem TEXT, -- why it is set aside
    limits TEXT, -- the code and settings under which the problem arose; NULL if it may pass by itself
    doubt REAL NOT NULL DEFAULT 0, -- the model takes the highest first
    news TEXT, -- 'new' or 'changed', until a digest has said so
    high INTEGER NOT NULL DEFAULT 0, -- findings of high severity
    summary TEXT NOT NULL DEFAULT '', -- for the digest
    report TEXT -- JSON, where the file's review differs from the document's, as a copy's does in its name
);
CREATE INDEX files_by_document ON files (document);

-- Every content that has been reviewed at a path, oldest first. It outlives the file.
CREATE TABLE file_versions (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL,
    document TEXT NOT NULL,
    seen TEXT -- in UTC; NULL where a release that kept no dates stored it
);
CREATE INDEX file_versions_by_path ON file_versions (path);

-- The reports on disk. Paths are bytes, because a name need not be valid Unicode.
CREATE TABLE written_reports (
    folder BLOB NOT NULL,
    name BLOB NOT NULL, -- without the report's own suffix
    path TEXT NOT NULL,
    edition TEXT, -- what they show; NULL while they are being written
    PRIMARY KEY (folder, name)
);
CREATE INDEX written_reports_by_path ON written_reports (path);

INSERT INTO file_versions (path, document)
SELECT path, sha256 FROM documents ORDER BY (SELECT max(rowid) FROM reviews WHERE document = sha256);

INSERT INTO files (path, document, options)
SELECT path, document, (SELECT options FROM reviews WHERE document = last.document ORDER BY rowid DESC LIMIT 1)
FROM file_versions AS last WHERE id IN (SELECT max(id) FROM file_versions GROUP BY path);

-- Each file now in the archive, with its content and its latest review.
CREATE VIEW archived (path, document, report) AS
SELECT path, document, coalesce(files.report, reviews.report) FROM files JOIN reviews USING (document, options);
