"""A review in one line, and how much the model could add to it."""

from collections import Counter

from clausewise.archive.ledger import Gist
from clausewise.reports.review import Review
from clausewise.rules.playbook import SEVERITIES

# A doubtful finding can change a decision to sign; a doubtful key clause seldom does.
_DOUBT_OF_A_FINDING = {"high": 4.0, "medium": 2.0, "low": 1.0}
_DOUBT_OF_A_KEY_CLAUSE = 0.25


def gist_of(review: Review) -> Gist:
    doubt = sum(_DOUBT_OF_A_FINDING[finding.severity] for finding in review.findings if finding.doubts)
    uncertain = sum(check.status == "uncertain" for check in review.checks)
    doubt += uncertain + _DOUBT_OF_A_KEY_CLAUSE * sum(clause.in_doubt for clause in review.key_clauses)
    counts = Counter(finding.severity for finding in review.findings)
    parts = [f"{len(review.unread_pages)} of {review.pages} pages unread"] if review.unread_pages else []
    parts.append(", ".join(f"{counts[level]} {level}" for level in SEVERITIES if counts[level]) or "no findings")
    for first in review.findings[:1]:
        where = "".join(f" ({citation.clause})" for citation in first.citations[:1])
        parts.append(f"first: {first.title}{where}{', in doubt' if first.doubts else ''}")
    if uncertain:
        parts.append(f"{uncertain} of {len(review.checks)} checks uncertain")
    expiry = review.fields.get("expiry_date")
    if expiry and expiry.status == "found":
        parts.append(f"expiry date {expiry.value}")
    parts.append(f"for {review.party or 'no side'}")
    return Gist(doubt, counts["high"], " ".join("; ".join(parts).split()))
