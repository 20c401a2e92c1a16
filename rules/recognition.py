"""Tell a contract from a report, an invoice or an article, so that those never get a clean review."""

from clausewise.document.contract import Document

# Per thousand UTF-8 bytes, which compare fairly across languages.
_MIN_BINDING_WORDS = 0.9
_MIN_AGREEMENT_WORDS = 0.35


def reads_as_a_contract(document: Document) -> bool:
    """Whether some stretch of it both speaks of an agreement and binds someone; the rest may be schedules."""
    meaning = document.language.meaning
    for stretch in (document.text, document.text[:4000], document.text[:20_000]):
        size = len(stretch.encode()) / 1000
        binding, agreeing = len(meaning.obligation.findall(stretch)), len(meaning.agreement.findall(stretch))
        if binding >= max(2, _MIN_BINDING_WORDS * size) and agreeing >= max(2, _MIN_AGREEMENT_WORDS * size):
            return True
    return False
