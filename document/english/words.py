"""Pieces of English patterns that several tables share."""

from clausewise.document import numerals

NUMBER_WORD = "(?:" + "|".join(sorted(numerals.ENGLISH_WORDS, key=len, reverse=True)) + r")\b"
ANY_NUMBER_WORD = rf"(?:{NUMBER_WORD}|hundred\b|thousand\b|million\b|billion\b)"
MINOR_WORD = r"(?:of|and|or|the|for|to|in|on|by|with|upon|from|a|an|at|as|not|without|after|under|&|/|-)"
CAPITALISED = r"[A-Z][\w’'/&-]*"
TITLE = rf"{CAPITALISED}(?:[,;]? (?:{MINOR_WORD} ){{0,3}}{CAPITALISED}){{0,11}}"
EXHIBIT = (
    r"(?P<kind>(?i:exhibit|schedule|annex(?:ure)?|appendix|attachment))s? (?:No\. ?|#)?[\"“]?"
    r"(?P<n>(?:\d{1,3}(?:\.\d{1,3}){0,2}[A-Z]?|[IVX]{2,5}|[A-Z]\d{0,2})(?:[-.]\d{1,2})?(?:\([a-z]\))?)(?!\w)[\"”]?"
)
