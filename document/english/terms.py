"""How English contracts define and use terms."""

import re
from collections.abc import Iterator

from clausewise.document.forms.terms import TermForms

_WORD = r"[A-Z][\w’'/&-]*"
TERM = rf"{_WORD}(?: (?:(?:of|and|for|to|in|&) )?{_WORD}){{0,6}}(?:\((?:i?e)?s\))?"
_OR_PLURAL = re.compile(r"(?i)\((?:i?e)?s\)|/(?:ie)?s$")
_LABEL = r"(?:(?:Section )?\d[\d.]*\s?|\(?\w{1,4}[.)]\s?|[•-] )?"
# In 'Clause 4 (“Payment”)' the quoted words are the clause's heading.
_NOT_A_CAPTION = "".join(rf"(?<!(?:lause|ction|hibit|ticle|edule) {number} \(.)" for number in (r"\d", r"\d\d"))
_REVERSED_QUOTE = r"”(?<![^\s(]”)"
_AFTER_A_DATE = r"(?<=(?:19|20)\d\d \()(?=[\w ]{0,40}(?:Date|Term|Period|Year)\))"  # 1 May 2008 (Start Date)
_MEANS = (
    r"(?i:(?P<pointer>(?:ha(?:s|ve)|bears?|be given) the (?:same |respective )?(?:meanings?|definition)"
    r"|(?:is|are|be|as) defined (?:in|under|above|below))"
    r"|means?\b|refers? to|(?:is|are|be) defined|includes?\b|be (?:deemed|construed))"
)


def _inflections(term: str) -> Iterator[str]:
    term = _OR_PLURAL.sub("", term)
    first, _, second = term.partition(" or ")
    if second in _numbers(first):  # "Loss or Losses"
        term = first
    for spelling in (term, term.title()) if term.isupper() and len(term) > 4 else (term,):
        head, of, rest = spelling.partition(" of ")  # the plural of "Statement of Work" is in its first word
        forms = {spelling.replace("-", " "), *_numbers(spelling), *(form + of + rest for form in _numbers(head))}
        yield from sorted(forms | {form.upper() for form in forms})


def _numbers(word: str) -> tuple[str, ...]:
    """As written, with its singular or plural."""
    if word.endswith("ies"):
        return word, word[:-3] + "y"
    if word.endswith(("ss", "us", "x", "h")):
        return word, word + "es", word + "s"
    if word.endswith("s"):
        return word, word[:-1], word[:-2] if word.endswith(("sses", "tuses", "xes", "hes")) else word
    return word, word + "s", word[:-1] + "ies" if word.endswith("y") else word


TERMS = TermForms(
    quoted=re.compile(
        rf"(?:[“\"]{_NOT_A_CAPTION}|(?:‘‘?|{_REVERSED_QUOTE})(?=[A-Z])) ?"
        r"(?:the )?(?P<term>\w[^“”\"‘\n\t]{0,70}?)[,.:;]? ?(?:[”\"]|“(?!\w)|’’?(?!\w)|'(?=\)))"
    ),
    means=re.compile(
        rf"(?:,? (?:or|and|and/or) (?:the |an? )?[“\"][^“”\"]{{1,60}}[”\"]|,? [“\"][^“”\"]{{1,60}}[”\"]){{0,4}}"
        rf"(?: ?\([^()\n]{{1,90}}\))?[.:,]?\s?[-–—]? ?(?:[\w ,’']{{0,60}}? )??{_MEANS}"
    ),
    naming=re.compile(
        r"(?i)(?:referred to (?:[a-z]+ ){0,5}as|called|known as|hereinafter|hereafter|collectively|individually"
        r"|(?:be|constitutes?) (?:deemed |considered )?(?=an? |the )),? ?(?:the |an? )?$"
    ),
    closes_bracket=re.compile(r"[^()\n]{0,120}\)"),
    stated=re.compile(
        rf"(?:\n{_LABEL}|\. )(?:The term |An? |The )?(?P<term>{TERM})[:,]?[ \t](?:[-–—] )?(?:shall |will )?"
        r"(?:(?P<pointer>ha(?:s|ve) the meaning|is defined in)|[Mm]eans?\b)"
    ),
    named=re.compile(
        r"\((?:(?:hereinafter|hereafter|collectively|together|each),? (?:referred to as |called )?(?:the |an? )?"
        rf"|the |an? |each an? |collective, |{_AFTER_A_DATE})(?P<term>{TERM}) ?\)"
    ),
    entry=re.compile(rf"\n{_LABEL}(?P<quote>[“\"])?(?P<term>{TERM})(?(quote)[.:]?[”\"]|(?::|\t| [-–—] |\. ))"),
    glossary=re.compile(r"(?i)definitions?\b|defined terms|glossary|following meanings"),
    inflections=_inflections,
)
