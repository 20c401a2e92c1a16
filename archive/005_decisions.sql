-- People's decisions. They are the user's own work, so nothing here hangs on `documents`, whose rows are derived.

-- Each file that has decisions, with enough to know its next version. No contract text is kept but names.
CREATE TABLE decided (
    document TEXT PRIMARY KEY, -- SHA-256 of the file
    path TEXT NOT NULL,
    identity TEXT NOT NULL -- JSON
);

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- of two on one subject, the later stands
    document TEXT NOT NULL REFERENCES decided ON DELETE CASCADE,
    ruling TEXT NOT NULL -- JSON
);
CREATE INDEX decisions_by_document ON decisions (document);

-- Files, by SHA-256, that are versions of one contract.
CREATE TABLE versions (
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    PRIMARY KEY (old, new)
);
CREATE INDEX versions_by_new ON versions (new);
