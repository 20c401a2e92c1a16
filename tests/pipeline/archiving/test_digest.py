from dataclasses import replace

from clausewise.pipeline.archiving.digest import gist_of
from clausewise.rules.engine import Check


def test_no_findings_never_stands_alone_when_pages_are_unread_or_checks_uncertain(reviewed):
    review = replace(reviewed("Buyer shall pay within 30 days."), findings=(), pages=3, unread_pages=(2,))
    gist = gist_of(replace(review, checks=(Check("payment", "found"), Check("liability_cap", "uncertain"))))
    assert gist.summary == "1 of 3 pages unread; no findings; 1 of 2 checks uncertain; for no side"
