-- Each file now in the archive, with its content and its latest review.
CREATE VIEW archived (path, document, report) AS
SELECT path, sha256, report FROM documents JOIN reviews ON reviews.rowid = (
    SELECT max(rowid) FROM reviews WHERE document = sha256
);
