"""How English contracts cite clauses and define terms."""

import re

from clausewise.document.english.words import EXHIBIT, NUMBER_WORD, TITLE
from clausewise.document.forms.references import ReferenceForms

_ITEM = (
    rf"(?:\d{{1,4}}(?:\.\d{{1,3}}){{0,4}}[A-Z]?|[IVXL]{{1,7}}|(?i:{NUMBER_WORD}))(?![\w%])(?: ?\(\w{{1,5}}\)){{0,4}}"
)
_LATER_ITEM = (
    rf"(?:{_ITEM}(?! ?(?:\(\d+\) )?(?i:business |calendar )?(?i:days?|months?|years?)\b)"
    r"|(?:\(\w{1,4}\)){1,3}(?! (?!of\b|and\b|or\b|in\b|above|below|here|shall|will)\w))"
)
_CAPTION = r"(?: \([A-Z][a-z][^()]{2,60}\))?"
_CLAUSE_WORD = r"(?i:(?:sub-?)?(?:section|article|clause|paragraph)s?)"
_LIST_WORD = r"(?i:,? (?:and/or|and|or|through|to) |, | ?[–-] ?)"
_QUOTED_TERM = r"[“\"](?P<term>[A-Z0-9][^“”\"\n]{0,60}?)[,.]? ?[”\"]"

REFERENCES = ReferenceForms(
    clauses=re.compile(rf"(?:\b{_CLAUSE_WORD} |§§? ?)(?P<list>{_ITEM}(?:{_CAPTION}{_LIST_WORD}{_LATER_ITEM}){{0,20}})"),
    item=re.compile(rf"(?<![\w(]){_ITEM}|(?:\(\w{{1,4}}\)){{1,3}}"),
    numeral=re.compile(r"[\d.]+|[A-Za-z]+"),
    range_word=re.compile(r"(?i)through|\bto\b|[–-]"),
    exhibit=re.compile(rf"\b{EXHIBIT}"),
    external_before=re.compile(r"(?:U\.?S\.?C\.?|C\.?F\.?R\.?|Code|Act|Regulations?|Rules?|UCC|ERISA),? $"),
    external_after=re.compile(
        rf"(?:{_CAPTION}{_LIST_WORD}{_CLAUSE_WORD} {_ITEM}){{0,6}}{_CAPTION},? "
        r"(?:(?i:thereof|thereto|et seq)|(?i:of|under|to) (?!(?i:this|these|the (?:agreement|contract)\b))"
        r"(?!(?i:exhibit|schedule|annex|appendix|attachment|section|article))(?i:the |that certain |such )[A-Z0-9]"
        r"|of (?:Title|Regulation|Directive|Chapter|[A-Z]{3,}\b(?<!THIS)(?<!THE)))"
    ),
    definitions=(
        re.compile(
            rf"{_QUOTED_TERM}(?: (?:or|and) [“\"][^“”\"]{{1,60}}[”\"])?[:,]? ?(?:[\w ,]{{0,50}}?)"
            r"(?P<means>\bmeans?\b|(?:has|have) the meaning|shall (?:include|refer)|refers to|is defined|includes)"
        ),
        re.compile(rf"(?m)^(?:[\d.]+ |\(\w+\) )?(?P<term>{TITLE}):? (?P<means>(?:shall )?means?)\b"),
        re.compile(rf"{_QUOTED_TERM}(?=[^()\n]{{0,60}}\))"),
    ),
    word_edge=r"\w",
)
