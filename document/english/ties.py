"""How English clauses yield to, override, outlive and set off one another."""

import re
from functools import lru_cache

from clausewise.document.forms.ties import TieForms

_WORD = re.compile(r"[a-z]{3,}")
_ENDING = re.compile(r"(?:ations?|ments?|ances?|ences?|abilit(?:y|ies)|able|ions?|ing|ie[sd]|ure|ed|e?s|al|ly|e|y)$")
_STOP_WORDS = frozenset(
    _WORD.findall(
        "the and for any all such that this these those with without from into onto upon under over shall will may must"
        " can not nor neither either each other party parties agreement contract section sections article clause herein"
        " hereof hereunder hereto hereby thereof its their our ours your his her has have had been being are was were"
        " does did which who whom whose what when where while than then there they them you also including but"
        " except otherwise provided notwithstanding anything nothing contrary set forth expressly specifically pursuant"
        " accordance respect event case within after before subject foregoing provision provisions happens happen get"
        " gets got one some about because unless contained"
    )
)
_IRREGULAR = {"paid": "pay", "payable": "pay", "sold": "sell", "sale": "sell", "borne": "bear", "lost": "los"}
_IRREGULAR |= {"liable": "liabl", "liability": "liabl", "liabilities": "liabl", "loss": "los", "bought": "buy"}


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if word in _STOP_WORDS:
        return ""
    stem = _ENDING.sub("", word)
    return _IRREGULAR.get(word) or (stem if len(stem) > 2 else word)[:6]


def _keywords(text: str) -> list[str]:
    return list(filter(None, map(_stem, _WORD.findall(text))))


_MODAL = r"(?:shall|will|may|must|does|do)"
_HERE = r"(?:here(?:in|under)|(?:elsewhere )?(?:in|by|under) (?:this|the) (?:agreement|contract|deed|lease)|elsewhere)"
_STATED = r"(?:provided|set (?:forth|out)|stated|specified|permitted|contemplated|described|required|authori[sz]ed)"
_NOT_APPLY = rf"{_MODAL} not (?:apply|be applicable|limit|restrict|exclude)"

TIES = TieForms(
    cue_before=re.compile(
        r"\b(?=[a-fil-pr-w])(?:"
        r"(?P<subject_to>subject (?:always |only |, however, )?to|without (?:prejudice to|limiting))"
        r"|(?P<overrides>notwithstanding|despite|regardless of|nothing in(?! (?:this|the) (?:agreement|contract)\b)"
        r"|in lieu of|supersedes?"
        rf"|(?:prevails?|precedence) over|{_MODAL} not exercise)"
        r"|(?P<excepts>(?:except|save|unless|other than) (?:as|to the extent|otherwise|pursuant|in accordance|under))"
        rf"|(?P<carves>except|excluding|other than|save for|unless|with the exception of|{_NOT_APPLY})"
        r"|(?P<sets_off>breach(?:es|ed)?|violat(?:es?|ion|ed)|defaults?|fail(?:s|ed|ure)|non-?compliance"
        r"|(?:upon|on|following|after|event of|case of) (?:\w+ ){0,4}termination"
        r"|is terminated|terminates|ends|termination(?= of this agreement)))\b"
    ),
    cue_after=re.compile(
        rf"(?: \([^()]{{1,60}}\))?(?: (?:above|below|hereof|of this agreement))?,? "
        rf"(?:(?P<overrides>{_MODAL} not apply|shall cease to apply|notwithstanding)"
        r"|(?P<sets_off>(?:is|are) (?:breached|not met)))"
    ),
    besides=re.compile(r"(?!)"),
    phrase_end=re.compile(rf"[,;:]|\b{_MODAL}\b|^[^(]*\)(?<!\(\w\))"),
    carve_out_end=re.compile(r"\b(?:shall|will|must)\b|^[^(]*\)|\bin no event\b|\bneither\b"),
    ground=re.compile(r"\b(?:pursuant to|in accordance with|under) $"),
    ending=re.compile(r"terminat|expir"),
    aside=re.compile(r"\([^()]*\)"),
    list_gap=re.compile(r"(?: ?\([^()]{1,80}\)| above| below| hereof)?[,;]? ?(?:and/or |and |or )?(?:this |in )?"),
    open_exception=re.compile(
        rf"(?:except|unless|save|other than)(?: as| where| to the extent)?(?: (?:may be|is))?(?: \w+ly|"
        rf" otherwise){{0,3}} {_STATED}(?: for)?(?: otherwise| to the contrary)?(?: {_HERE}|(?=,))"
    ),
    open_override=re.compile(
        r"not(?:withstanding (?:anything|any (?:other |contrary )?(?:provision|term))"
        r"(?! (?:\w+ ){0,6}(?<!or )(?:section|paragraph|clause|article|foregoing|preceding))[^,]{0,90}"
        r"|hing (?:contained )?(?:in this (?:agreement|contract)|herein)"
        r"(?= (?:\w+ ){0,5}(?:limit|exclud|restrict|requir|oblig|prevent|prohibit)))"
    ),
    backward_override=re.compile(
        r"notwithstanding (?:any of )?(?:the )?(?:foregoing|above|preceding)"
        rf"|(?:the (?:foregoing|above|preceding)|these|such|the (?=limitations|exclusions))"
        rf" ?[\w ,]{{0,70}}?{_NOT_APPLY}"
    ),
    survival=re.compile(
        r"s(?:urviv(?:es?\b|al (?:and|of)\b)"
        r"|hall (?:continue|remain) in (?:full )?(?:force|effect)(?=[^.]{0,40}(?:after|notwithstanding)))"
    ),
    lasting_subject=re.compile(r"(?i)^(?:confidential|indemn|warrant|intellectual|dispute|arbitrat|limitation|audit)"),
    this_clause=re.compile(r"\bthis (?:sub-?)?(?:section|article|clause|paragraph|provision)\b"),
    precedence=re.compile(
        r"(?P<ranking>order of (?:precedence|priority)|following order|descending order)"
        r"|(?:shall|will|to) (?:prevail|control|govern|take precedence|have priority)\b|prevails|takes precedence"
    ),
    conflict=re.compile(r"conflict|inconsisten|discrepanc|precedence|contradict"),
    body=re.compile(r"this (?:agreement|contract|deed)|(?:main )?body of|these terms"),
    attachments=re.compile(r"\b(?:exhibits?|schedules?|annex(?:es)?|appendi(?:x|ces)|attachments?)\b"),
    condition=re.compile(
        r"\b(?:if|in (?:the )?(?:event|case)|should(?= )|where|when(?:ever)?|upon|to the extent|following|occurrence"
        r"|(?:affected|caused) by|result of|due to|because of)\b"
    ),
    mishap=re.compile(
        r"(?i)default|failure|breach|event|shortfall|shortage|delay|interruption|change (?:of|in)|disposition"
    ),
    rule=re.compile(
        r"(?P<denied>\b(?:neither|no|nothing)\b[^,;]{0,60}?)?\b(?:shall|will|may|must|right to|entitled to)"
        r"(?P<negated> not| have no| in no)?(?:,[^,;]{1,90},)?"
        r"(?: (?:be|have|has|the|any|right|unrestricted|sole|deemed|entitled"
        r"|obligated|required|permitted|to|also|not|\w+ly))* (?P<verb>[a-z]+)"
    ),
    keywords=_keywords,
)
