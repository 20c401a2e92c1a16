"""How English contracts number, cite, count and qualify."""

import re
from collections.abc import Callable
from decimal import Decimal

from clausewise.document import numerals
from clausewise.document.language import (
    BLANK,
    PLACEHOLDER,
    Language,
    MeaningForms,
    Numbering,
    PartyForms,
    ReferenceForms,
    StructureForms,
    ValueForms,
)

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:3]: number for number, name in enumerate(_MONTH_NAMES.split(), start=1)}


_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_SPELLED_COUNTS = {word: count for count, word in enumerate(_ORDINAL_WORDS.split(), start=1)} | {
    "year to": 1,
    "month to": 1,
}


def _read_number(text: str) -> Decimal | None:
    if count := _SPELLED_COUNTS.get(text.lower().replace("-", " ")):
        return Decimal(count)
    whole, half = re.subn(r"(?i)(?:^|\s+and\s+)(?:(?:one|a)[- ])?half(?: of one)?$", "", text.strip())
    value = numerals.read_english(whole) if whole else 0
    return numerals.read_digits(text) if value is None else value + Decimal("0.5" if half else 0)


def _read_month(text: str) -> int | None:
    return int(text) if text.isdecimal() else _MONTHS.get(text[:3].lower())


def _single(read: Callable[[str], int | None]) -> Callable[[str], tuple[int, ...] | None]:
    return lambda text: (value,) if (value := read(text)) else None


def _dotted(text: str) -> tuple[int, ...]:
    return tuple(int(level) for level in text.split("."))


def _article_number(text: str) -> int | None:
    return int(text) if text.isdecimal() else numerals.read_roman(text) or numerals.read_english(text)


_NUMBER_WORD = "(?:" + "|".join(sorted(numerals.ENGLISH_WORDS, key=len, reverse=True)) + r")\b"
_ANY_NUMBER_WORD = rf"(?:{_NUMBER_WORD}|hundred\b|thousand\b|million\b|billion\b)"
_IN_WORDS = rf"\b{_NUMBER_WORD}(?:[ -](?:and )?{_ANY_NUMBER_WORD}){{0,10}}"
_HALVES = r"(?: and (?:one|a)[- ]half|[- ]half(?: of one)?)?"
_WITH_COMMAS = r"\d{1,3}(?:, ?\d{3}(?!\d)){1,4}(?:\.\d{1,6})?"
_CONTINENTAL = r"\d{1,3}(?:[.'’ ]\d{3}(?!\d)){1,4}(?:,\d\d?(?!\d))?|\d{1,12},\d\d?(?!\d)"
_DIGITS = rf"(?<![\d.,])(?:{_WITH_COMMAS}|{_CONTINENTAL}|\d{{1,15}}(?:\.\d{{1,6}})?|\.\d{{1,6}})"
_ARTICLE_NUMERAL = rf"\d{{1,3}}|[IVXL]{{1,7}}\b|(?i:{_NUMBER_WORD}(?:[ -]{_NUMBER_WORD})?)"
_THEN_TEXT = r"(?=\s|$|[A-Z“\"(\[])"
_SECTION = r"(?:(?:Section|SECTION|Clause|CLAUSE|§) ?)"


def _list_styles(name: str, numeral: str, read: Callable[[str], int | None]) -> tuple[Numbering, ...]:
    return (
        Numbering(f"({name})", re.compile(rf"\( ?(?P<n>{numeral}) ?\)"), _single(read), "({n})"),
        Numbering(f"{name})", re.compile(rf"(?P<n>{numeral})\.?\)"), _single(read)),
        Numbering(f"{name}.", re.compile(rf"(?P<n>{numeral})\.(?=\s|$|[A-Z][a-zA-Z])"), _single(read)),
    )


_NUMBERINGS = (
    Numbering(
        "article",
        re.compile(rf"(?:ARTICLE|Article) ?(?P<n>{_ARTICLE_NUMERAL})(?![.,]?\d|\()\.?"),
        _single(_article_number),
        "Article {n}",
        outermost=1,
    ),
    Numbering(
        "section",
        re.compile(rf"{_SECTION}(?P<n>{_ARTICLE_NUMERAL})(?![.,]?\d|\()\.?"),
        _single(_article_number),
    ),
    Numbering(
        "1.0",
        re.compile(rf"(?:{_SECTION}|ARTICLE |Article )?(?P<n>\d{{1,2}})\.00?\.?{_THEN_TEXT}"),
        _dotted,
        "{n}.0",
        outermost=1,
    ),
    Numbering(
        "decimal",
        re.compile(rf"(?:{_SECTION}|ARTICLE |Article )?(?P<n>\d{{1,2}}(?:\.(?!00?\b)\d{{1,3}}){{1,4}})\.?{_THEN_TEXT}"),
        _dotted,
    ),
    Numbering("1.", re.compile(rf"(?P<n>\d{{1,3}}) ?\.{_THEN_TEXT}"), _dotted),
    Numbering("1", re.compile(r"(?P<n>\d{1,2})(?= [A-Z][A-Za-z]{2}[^.,\d]{0,70}(?:\.|$))"), _dotted),
    *_list_styles("1", r"\d{1,2}", int)[:2],
    *_list_styles("a", r"[a-z]{1,3}", numerals.read_letter),
    *_list_styles("i", r"[ivxl]{1,7}", numerals.read_roman),
    *_list_styles("A", r"[A-Z]{1,2}", numerals.read_letter),
    *_list_styles("I", r"[IVXL]{1,7}", numerals.read_roman),
)

_MINOR_WORD = r"(?:of|and|or|the|for|to|in|on|by|with|upon|from|a|an|at|as|not|without|after|under|&|/|-)"
_CAPITALISED = r"[A-Z][\w’'/&-]*"
_TITLE = rf"{_CAPITALISED}(?:[,;]? (?:{_MINOR_WORD} ){{0,3}}{_CAPITALISED}){{0,11}}"
_EXHIBIT = (
    r"(?P<kind>(?i:exhibit|schedule|annex(?:ure)?|appendix|attachment))s? (?:No\. ?|#)?[\"“]?"
    r"(?P<n>(?:\d{1,3}(?:\.\d{1,3}){0,2}[A-Z]?|[IVX]{2,5}|[A-Z])(?:[-.]\d{1,2})?(?:\([a-z]\))?)(?!\w)[\"”]?"
)
_ABBREVIATIONS = "Inc Corp Co Ltd No Nos Mr Ms Mrs Dr St Sec Art Pty Jr vs seq Ave Bldg Reg Fed approx"
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{word}))" for word in _ABBREVIATIONS.split())

_STRUCTURE = StructureForms(
    joiner=" ",
    numberings=_NUMBERINGS,
    sub_label=lambda parent, numeral: f"{parent}({numeral})",
    heading=re.compile(
        rf"[\s.:–—-]*(?P<heading>{_TITLE}(?<!\b[A-Z])(?= ?(?:[.:]|[–—-] |\n|$))|[A-Z][a-z]+(?: [a-z]+){{1,4}}(?=\n|$))"
        r"[ .:–—-]*"
    ),
    exhibit=re.compile(rf"{_EXHIBIT}(?=\s*$|\s*[:–—-]|\.? (?:[A-Z(]|to\b))"),
    contents=re.compile(r"(?i)(?:table of )?contents:?|index"),
    recitals=re.compile(r"(?i)(?:r ?e ?c ?i ?t ?a ?l ?s|w ?i ?t ?n ?e ?s ?s ?e ?t ?h|background) ?:?$|whereas\b"),
    operative_words=re.compile(
        r"(?i)^now,? therefore|agreed? as follows ?[:.]?$|^agreed terms|^it is (?:hereby )?agreed"
    ),
    signatures=re.compile(
        r"(?i)in witness (?:where|there)of|executed as (?:a deed|an agreement)|signed (?:for and )?on behalf"
    ),
    page_number=re.compile(
        r"(?i)[-–— ]*(?:page:? ?)?(?:[A-Z] ?- ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*"
    ),
    sentence_end=re.compile(
        r"(?=[.?!])(?:(?<!\b[A-Z])|(?<=(?:dule|ibit|ndix|nnex|ment) [A-Z]))(?<!\b[a-z]\.[a-z])"
        + _NOT_ABBREVIATED
        + r".[”\"’)]*(?= [A-Z“\"(\[])"
    ),
    unfinished_line=re.compile(
        rf"(?i)(?:\b(?:sections?|articles?|clauses?|paragraphs?|subsections?|exhibit|schedule|of|in|to|under|with"
        rf"|this|the|by|through|than|{_ANY_NUMBER_WORD})|§|\$)$"
    ),
    reference_tail=re.compile(
        r"(?:\([a-z]+\))* ?(?:[,;)%]|(?:of (?:this|the)|here(?:of|in|to)|above|below|and \(?\d|or \(?\d|through|shall"
        r"|will|(?:business |calendar )?days?|months?|years?|percent|million)\b)"
    ),
)

_ITEM = (
    rf"(?:\d{{1,4}}(?:\.\d{{1,3}}){{0,4}}[A-Z]?|[IVXL]{{1,7}}|(?i:{_NUMBER_WORD}))(?![\w%])(?: ?\(\w{{1,5}}\)){{0,4}}"
)
_LATER_ITEM = (
    rf"(?:{_ITEM}(?! ?(?:\(\d+\) )?(?i:business |calendar )?(?i:days?|months?|years?)\b)"
    r"|(?:\(\w{1,4}\)){1,3}(?! (?!of\b|and\b|or\b|in\b|above|below|here|shall|will)\w))"
)
_CAPTION = r"(?: \([A-Z][a-z][^()]{2,60}\))?"
_CLAUSE_WORD = r"(?i:(?:sub-?)?(?:section|article|clause|paragraph)s?)"
_LIST_WORD = r"(?i:,? (?:and/or|and|or|through|to) |, | ?[–-] ?)"
_QUOTED_TERM = r"[“\"](?P<term>[A-Z0-9][^“”\"\n]{0,60}?)[,.]? ?[”\"]"

_REFERENCES = ReferenceForms(
    clauses=re.compile(rf"(?:\b{_CLAUSE_WORD} |§§? ?)(?P<list>{_ITEM}(?:{_CAPTION}{_LIST_WORD}{_LATER_ITEM}){{0,20}})"),
    item=re.compile(rf"(?<![\w(]){_ITEM}|(?:\(\w{{1,4}}\)){{1,3}}"),
    numeral=re.compile(r"[\d.]+|[A-Za-z]+"),
    range_word=re.compile(r"(?i)through|\bto\b|[–-]"),
    exhibit=re.compile(rf"\b{_EXHIBIT}"),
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
        re.compile(rf"(?m)^(?:[\d.]+ |\(\w+\) )?(?P<term>{_TITLE}):? (?P<means>(?:shall )?means?)\b"),
        re.compile(rf"{_QUOTED_TERM}(?=[^()\n]{{0,60}}\))"),
    ),
    word_edge=r"\w",
)

_MONTH = r"(?P<month>(?i:" + "|".join(rf"{n[:3]}(?:{n[3:]})?" for n in _MONTH_NAMES.split()) + r"|sept))\b\.?"
_DAY = r"(?P<day>[0-3]?\d) ?(?i:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
_CURRENCY_SIGN = r"(?:US|U\.S\.|CA?|CDN|AU?|HK|S|NZ) ?\$|\$|€|£|\b(?:USD|EUR|GBP|RMB|CNY|CHF|JPY|CAD|AUD|HKD|SGD)"
_CURRENCY_WORD = r"(?i:(?:U\.?S\.? |United States )?dollars|euros?|pounds sterling|yuan|USD|EUR|GBP|RMB|CHF)\b"
# "The third anniversary" is three years, and "year to year" is one.
_IDIOMATIC_COUNT = (
    rf"\b(?:{_ORDINAL_WORDS.replace(' ', '|')})(?=(?: \(\w+\))? anniversary)"
    rf"|\b(?:year|month)[ -]to(?=[ -](?:year|month))"
)
_SCALE = r"(?: ?(?P<scale>(?i:thousand|million|billion))\b)?"

_VALUES = ValueForms(
    read_number=_read_number,
    duration=re.compile(
        rf"(?i)(?:(?P<words>{_IN_WORDS}) ?\( ?|(?:{PLACEHOLDER}) ?\( ?)?"
        rf"(?P<number>{_DIGITS}|{_IN_WORDS}|{PLACEHOLDER}|{_IDIOMATIC_COUNT})"
        rf"(?: ?\((?P<restated>{_IN_WORDS})\)| ?[)\]]|(?:(?: \(\d+)?(?:st|nd|rd|th)\)?(?= anniv)))?"
        rf"[ -]{{0,2}}(?:(?:full|consecutive|calendar|additional|successive|contract) ){{0,2}}"
        r"(?P<business>business |working )?"
        r"(?P<unit>day|week|month|year|anniversary|(?<=\bnet \d\d)|(?<=\bnet \d\d\d))s?\b"
    ),
    units={"day": "D", "week": "W", "month": "M", "year": "Y", "anniversary": "Y", "net": "D"},
    money=(
        re.compile(rf"(?P<currency>{_CURRENCY_SIGN}) ?\$?(?P<number>{_DIGITS}|{PLACEHOLDER}){_SCALE}"),
        re.compile(rf"(?P<number>{_DIGITS}|(?i:{_IN_WORDS})){_SCALE} (?P<currency>{_CURRENCY_WORD})"),
    ),
    currencies={
        **dict.fromkeys(("$", "us$", "dollars", "usdollars", "unitedstatesdollars"), "USD"),
        **dict.fromkeys(("c$", "ca$", "cdn$"), "CAD"),
        **dict.fromkeys(("a$", "au$"), "AUD"),
        **dict.fromkeys(("€", "euro", "euros"), "EUR"),
        **dict.fromkeys(("£", "poundssterling"), "GBP"),
        **dict.fromkeys(("rmb", "yuan"), "CNY"),
        "hk$": "HKD",
        "s$": "SGD",
        "nz$": "NZD",
    },
    scales=numerals.ENGLISH_SCALES,
    rates=(
        re.compile(
            rf"(?i)(?P<number>(?:\d{{1,2}}[ -])?\d/\d{{1,2}}|\d?½|{_DIGITS}|{PLACEHOLDER}|{_IN_WORDS}{_HALVES})"
            r"\)? ?(?P<per>%|per ?cent\b|basis points)"
        ),
    ),
    rate_divisors={"%": 100, "percent": 100, "basispoints": 10_000},
    floating=re.compile(
        r"(?i)\b(?:prime|libor|euribor|sofr|sonia|base (?:lending )?rate|federal funds|reference rate)\b"
    ),
    periods={
        period: re.compile(
            rf"(?i)\b(?:(?:per|each|every|a) (?:(?:full|whole|calendar|business|working|commenced) )?(?:{nouns})"
            rf"|(?<!compounded )(?<!accrued )(?:{adverbs})"
            rf"(?! (?!rate|interest|penalty|charge|late|basis|o[nr]\b|from|until)\w))\b"
        )
        for period, nouns, adverbs in (
            ("day", "day|diem", "daily"),
            ("week", "week", "weekly"),
            ("month", "month", "monthly"),
            ("year", "year|annum", "annual|annually|yearly"),
        )
    },
    dates=(
        re.compile(rf"\b{_MONTH} {_DAY} ?,? ?{_YEAR}"),
        re.compile(rf"\b{_DAY} (?i:day )?(?i:of )?{_MONTH} ?,? ?{_YEAR}"),
        re.compile(rf"\b{_YEAR}[-/.](?P<month>[01]?\d)[-/.](?P<day>[0-3]?\d)\b"),
        re.compile(rf"\b(?P<unordered>(?P<month>[0-3]?\d)[-/.](?P<day>[0-3]?\d))[-/.]{_YEAR}"),
    ),
    read_month=_read_month,
    blank_date=re.compile(
        rf"(?:{BLANK}|(?<=this )) ?(?i:day of)[^.()]{{0,30}}|\b{_MONTH} (?:{BLANK}|_+)? ?, ?(?:19|20)[\d_]{{2}}"
    ),
)

_MEANING = MeaningForms(
    title=re.compile(
        r"(?m)^(?:(?!(?i:the|under|per|to|of|see)\b)\S+ ){0,8}"
        r"(?=[A-Z])(?i:agreement|contract|addendum|lease|deed|exhibit \w+ to|attachment \w+ to)\b"
    ),
    agreement=re.compile(r"(?i)\b(?:agreement|contract|agrees?|agreed|hereby|parties|undersigned|terms|deed|lease)\b"),
    obligation=re.compile(
        r"(?i)\b(?:shall|hereby|undertakes?|agrees? (?:to|that|as)|this (?:\w+ ){0,3}(?:agreement|contract|deed|lease)"
        r"|these terms|(?:either|each|neither|other) party|in witness)\b"
    ),
    mutual=re.compile(
        r"(?i)\b(?:(?:either|each|neither|both|any|no|a|one) (?:of )?(?:the )?(?:[a-z-]+ing )?part(?:y|ies)"
        r"|the parties|the (?:non-? ?\w+|\w+ing|affected|injured|aggrieved|other) party|either of them)\b"
    ),
    negation=re.compile(
        r"(?i)\b(?:not(?! (?:limited|less|more|later|only|exceed|the obligation))|neither|nor|never|cannot"
        r"|no(?! (?:less|more|later|fewer|cause|reason|cost|charge))|nothing|none)\b"
    ),
    modal=re.compile(
        r"(?i)(?:, [^,.;]{1,120},| \([^()]{1,80}\)| (?:and|or|nor) (?:its|their|any of its) \w+)?"
        r"(?: (?:hereby|further|also|expressly|irrevocably|specifically))* "
        r"(?:shall|will|may|must|can(?:not)?|agrees?|reserves?|has|have|is|does|assigns|grants|undertakes|covenants"
        r"|acknowledges)\b"
    ),
    subject_tail=re.compile(
        r"(?i)(?: hereto| to this agreement)?(?:,? (?:and|or|nor|and/or) (?:any of )?(?:its|their) [^;]{1,90}?)?"
        r"(?: ?\([^()]{1,120}\))?(?:,[^;]{1,160},)?(?: (?:hereby|further|also|expressly|irrevocably))*,? ?"
    ),
    elided_subject=re.compile(
        r"(?i)(?:,|\)|:|\b(?:and|or|but|it|they|to|the|an?|sole|ha(?:s|ve)|shall|will|may|be|is|not|no|hereby|further|also"
        r"|then|that|\w+ly|does|absolute|unilateral|additional)) ?$"
    ),
    object_marker=re.compile(
        r"(?i)\b(?:to|by|from|(?<!each )(?<!either )of|with|against|for|upon|on|between"
        r"|notify|give|giving|pay|provide|indemnify|harmless"
        r"|reimburse|charge|invoice) (?:the )?$"
    ),
    negated_subject=re.compile(
        r"(?i)\b(?:neither|nor(?: shall| will| may)?|no (?:event|case|circumstances?),? (?:shall|will|may)) $"
    ),
    never=re.compile(r"(?i)\b(?:no (?:event|case|circumstances?)|nothing|neither)\b"),
    inversion=re.compile(r"(?i)\b(?:shall|will|may) $"),
    conjunction=re.compile(r"(?i),? (?:and/or|and|or|nor)(?: by)? "),
    passive=re.compile(
        r"(?i)\b(?:be|is|are) (?:\w+,? ){0,3}?(?:\w+ed|paid|made|due|\w+(?<!li)able|subject)\b(?! to \w+e\b)|^payable"
    ),
    agent_marker=re.compile(r"(?i)\b(?:by (?:either )?|(?:payable|due|payments?)(?: to .)? from )$"),
    carve_out=re.compile(
        r"(?i)\b(?:except|excluding|other than|save for|(?:shall|does|do|will) not (?:apply|limit))\b"
    ),
    yielding=re.compile(r"(?i)\b(?:subject to|(?:except|save|unless)(?: as| to the extent| otherwise))\b"),
    override=re.compile(
        r"(?i)\b(?:notwithstanding|despite|(?:shall|does|do|will) not apply|nothing in"
        r"|(?:shall|may|will) not exercise)\b"
    ),
    proviso_opening=re.compile(
        r"(?i)(?:notwithstanding (?:the )?(?:foregoing|above|preceding)|however|provided\b|but\b"
        r"|(?:the foregoing|this|these|such|that) [\w ]{0,40}(?:shall|does|do|will) not apply)"
    ),
    buyer_roles=re.compile(
        r"(?i)\b(?:buyer|purchaser|customer|client|licensee|distributor|reseller|franchisee|lessee|tenant|dealer"
        r"|subscriber|sponsor|shipper|charterer)\b"
    ),
    supplier_roles=re.compile(
        r"(?i)\b(?:seller|supplier|vendor|provider|licensor|manufacturer|contractor|consultant|franchisor|lessor"
        r"|landlord|developer|carrier|transporter)\b"
    ),
)

_ENTITY = (
    r"(?i:inc|incorporated|corp|corporation|co|company|llc|l\.l\.c|llp|lp|l\.p|ltd|limited|plc|gmbh|ag|s\.?a|n\.?v"
    r"|b\.?v|ab|a/s|s\.p\.a|s\.r\.l|pte|pty|n\.a|k\.k)(?![\w/])\.?"
)
_AFTER_ENTITY = "|".join(
    rf"(?<=\b(?i:{word}))" for word in ("inc", "ltd", "llc", "limited", "corporation", "company", "gmbh")
)
_NAME_WORD = (
    r"(?:[A-ZÀ-Ý](?:[\w’'&/+!-]|\.(?=\w)|(?<![a-z]{4})\.)*"
    r"|\d+[A-Za-z][\w.-]*|[a-z]{1,3}-?[A-Z\d][\w.-]*|[a-z]+\.com|\([A-Z][\w. ]{1,20}\)(?= [A-Z]))"
)
_NAME_JOINT = (
    rf"(?!(?:{_AFTER_ENTITY}) and|(?<=LLC|Ltd|Inc|plc) of)"
    rf" (?:(?:of|for|the|de|&|/|and(?= {_NAME_WORD} {_ENTITY})) ){{0,2}}"
)
_NAME = (
    rf"(?!(?i:between|among)\b){_NAME_WORD}(?:{_NAME_JOINT}(?!AND\b)(?:{_NAME_WORD}|\d{{1,2}}\b(?=,? [A-Z]))){{0,9}}"
)
_ROLE = (
    r"(?i:buyer|purchaser|customer|client|licensee|distributor|reseller|lessee|tenant|seller|supplier|vendor"
    r"|(?:service )?provider|licensor|manufacturer|contractor|consultant|lessor|landlord|party [AB])"
)

_PARTIES = PartyForms(
    introductions=re.compile(
        r"(?i)\b(?:between|among(?:st)?|(?:entered into|made|executed) by)\b(?! and)|(?m:^parties:?$)"
    ),
    introduction_end=re.compile(
        r"(?i)\b(?:whereas|recitals?|w ?i ?t ?n ?e ?s ?s ?e ?t ?h|now,? therefore|table of contents|agreed? as follows"
        r"|in consideration of|agreed terms)\b|(?m:^(?:background|article (?:1|I)\b|(?:section )?1\.\d? ?definitions))"
    ),
    alias=re.compile(
        r"\((?P<aliases>[^()]{0,140}[“\"][^()]{1,160})\)"
        r"|(?i:hereinafter|herein|hereafter) (?i:(?:referred to as|called|known as) )?(?i:the )?"
        r"(?:[“\"][^“”\"]{1,40}[”\"])"
        r"|\((?:(?i:hereinafter|hereafter) (?i:(?:referred to as|called) )?(?i:the )?|the "
        r"|(?=[A-Z]{2,8}\)[,; ])(?!LLC|USA?\)|UK))"
        r"(?P<unquoted>[A-Z][\w .&-]{1,30})\)"
    ),
    alias_item=re.compile(r"[“\"] ?(?:[Tt]he )?([^“”\"]{1,40}?)[,.]? ?[”\"]"),
    not_an_alias=re.compile(
        r"(?i)\b(?:agreement|amendment|contract|addendum|date|program|fee|business|part(?:y|ies)(?! [AB]\b)"
        r"|term|products?|services|territory"
        r"|act|shares|plan|affiliates?|software|site|our|your|schedule|exhibit)$"
    ),
    separator=re.compile(
        rf"(?:[,;:.)]\s|\n)(?i:and|&)[:,]?\s|\s\((?:\d|[ivx]{{1,3}})\) |;\s|\n(?=\d\. )"
        rf"|(?:{_AFTER_ENTITY}|(?<=\d))\s(?i:and)\s|(?<=[a-z]{{2}}) and (?={_NAME}(?:,? {_ENTITY})?, an? )"
    ),
    list_end=re.compile(r"(?:[a-z]{4}|[)\d])\.\s"),
    legal_name=re.compile(
        rf"[\s,;:.-]*(?:(?i:and|&)[:,]?\s+)?(?:on the \w+ hand,? )?"
        rf"(?:\(?(?:\d|[ivx]{{1,3}})[.)] )?(?:Party [AB]: )?(?:the )?"
        rf"(?P<name>{PLACEHOLDER}|{_NAME}(?:,? (?!incorporated){_ENTITY}){{0,2}})"
    ),
    company=re.compile(
        rf"(?<![\w-])(?<!\ba )(?<!\ban )(?<!\ba New )(?P<name>{_NAME}(?:,? (?=[A-Z]|plc){_ENTITY}){{1,2}})"
    ),
    subject=re.compile(r"\b(?:(?i:the) )?((?:[A-Z][\w&-]* )?[A-Z][\w&.-]*) (?:shall|will|agrees|may|must|hereby)\b"),
    not_a_subject=re.compile(
        r"(?i)\b(?:agreement|contract|part(?:y|ies)|sections?|articles?|term|products?|services?|it|this|which|that|each"
        r"|information|date|period|fees?|price|payments?|notices?|order|software|committee|[A-Z]|they|there|such|neither)$"
    ),
    labelled=re.compile(rf"(?m)^(?:[Tt]he )?(?P<role>{_ROLE}) ?: ?(?P<name>[A-Z][^\n(;]{{2,80}})"),
    not_a_name=re.compile(
        r"(?i)(?:the|and|by|both|it|an?|on|as|of|in|for|parties)\W*$|(?:this|these|that|each|dated|effective|collectively|suite|address)\b"
    ),
)

ENGLISH = Language("en", "English", _STRUCTURE, _REFERENCES, _VALUES, _MEANING, _PARTIES)
