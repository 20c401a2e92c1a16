"""Tell a contract from a report, an invoice or an article, so that those never get a clean review."""

from typing import Literal

from clausewise.document.contract import Document

# Per thousand UTF-8 bytes, which compare fairly across languages.
_MIN_BINDING_WORDS = 0.9
_MIN_AGREEMENT_WORDS = 0.35
_TITLE_WITHIN = 400


def is_contract(document: Document) -> Literal["yes", "doubtful", "no"]:
    """Yes if some stretch both speaks of an agreement and binds someone; the rest may be schedules.

    One that is only titled as an agreement, such as an order form or a summary of one, is doubtful.
    """
    meaning = document.language.meaning
    speaks_of_agreement = False
    for stretch in (document.text, document.text[:4000], document.text[:20_000]):
        size = len(stretch.encode()) / 1000
        if len(meaning.agreement.findall(stretch)) >= max(2, _MIN_AGREEMENT_WORDS * size):
            speaks_of_agreement = True
            if len(meaning.obligation.findall(stretch)) >= max(2, _MIN_BINDING_WORDS * size):
                return "yes"
    return "doubtful" if speaks_of_agreement and meaning.title.search(document.text[:_TITLE_WITHIN]) else "no"
