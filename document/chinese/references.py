"""How Chinese contracts cite clauses."""

import re

from clausewise.document.chinese.proofreading import PROOFREADING
from clausewise.document.chinese.terms import TERMS
from clausewise.document.chinese.words import HAN, NEVER, ORDINAL, N
from clausewise.document.forms.references import ReferenceForms, Unit

_UNITS: dict[str, Unit] = {
    **dict.fromkeys(("附件", "附录", "附表"), "exhibit"),
    **dict.fromkeys(("部分", "章"), "part"),
    **dict.fromkeys(("条", "条款", "节"), "article"),
    **dict.fromkeys(("款", "项", "目", "点"), "paragraph"),
}
_NUMERAL = rf" ?[（(]?(?:\d{{1,2}}(?:\.\d{{1,2}}){{1,4}}|{ORDINAL}|\d{{1,4}}|[a-z])[）)]? ?"
_UNIT = r"(?:部分|条款?(?!件)|章|节|款|项(?!目)|目|点)"
_AND = r"(?:[、和及或至到与~-]|以及|或者)"
_MORE = rf"(?:{_AND}第?{_NUMERAL}){{0,20}}"
_LEVELS = rf"第{_NUMERAL}{_MORE}{_UNIT}(?:(?:[中的之]?第{_NUMERAL}|[（(]{N}[）)]){_MORE}{_UNIT}){{0,3}}"
_DOTTED = rf"(?<![\d.])\d{{1,2}}(?:\.\d{{1,2}}){{1,4}}{_MORE} ?[条款]"
_CAPTION = rf"(?:[“（(](?P<caption>[{HAN}、]{{2,20}})[”）)])"
_ANY_CAPTION = _CAPTION.replace("?P<caption>", "?:") + "?"
_EXHIBIT_NUMBER = rf"(?:{N}|[A-Z])(?![份式\d])"
_CONTRACT = r"(?:合同|协议)书?"
_EMPTY_PAIRS = frozenset(("合同", "协议", "条款", "约定", "规定", "其他", "双方"))


def _stems(text: str) -> list[str]:
    """With no spaces to mark the words, each pair of characters stands for one."""
    return [pair for pair in re.findall(rf"(?=([{HAN}]{{2}}))", text) if pair not in _EMPTY_PAIRS]


REFERENCES = ReferenceForms(
    cues=tuple("第本前上下以附0123456789"),
    clauses=re.compile(
        r"(?:(?P<above>上述|前述|以上|上列)|(?P<below>下列|下述|以下))?"
        rf"(?=第?{_NUMERAL}{_MORE}(?P<unit>{_UNIT}))"
        rf"(?P<list>(?:{_LEVELS}|{_DOTTED}|(?<=[述列上下])(?=[（(]){_NUMERAL}{_MORE}{_UNIT}){_ANY_CAPTION}"
        rf"(?:{_AND}(?:{_LEVELS}|{_DOTTED}){_ANY_CAPTION}){{0,20}})"
    ),
    exhibits=re.compile(
        rf"(?P<unit>附件|附录|附表) ?(?P<list>{_EXHIBIT_NUMBER}(?:{_AND}{_EXHIBIT_NUMBER}(?![{HAN}])){{0,20}})"
    ),
    bare=NEVER,
    unnumbered=re.compile(
        r"(?:(?<![文基样版成资副正])(?P<this>本)|(?<![提目之以此事])(?P<above>前一?|上一)|(?P<below>下一))"
        r"(?P<unit>部分|条款?(?![件例])|章(?!程)|节|款(?!项)|项(?![目下])|附件)"
    ),
    units=_UNITS,
    item=re.compile(
        rf"(?P<number>(?P<local>(?!第?[ \d]+\.\d)"
        rf"(?:(?=第?{_NUMERAL}{_MORE}[款项目点])|(?<=[述列上下])(?=第?{_NUMERAL}{_MORE}条)|(?<=[、和及或至])(?=\d+[）)])))?"
        rf"第?{_NUMERAL}"
        rf"(?:{_UNIT}(?:[中的之]?第|(?=[（(]{N}[）)])){_NUMERAL}){{0,3}}{_UNIT}?){_CAPTION}?"
    ),
    exhibit_item=re.compile(rf"(?P<number>{_EXHIBIT_NUMBER})"),
    level=re.compile(rf"(?P<bracket>[（(])?(?P<n>\d+|{ORDINAL}|[a-z])"),
    opening=re.compile(rf"第? ?(?P<bracket>[（(])?(?P<n>\d+|{ORDINAL}|[A-Za-z①-⑳]) ?(?P<unit>部分|章|节|条)?"),
    range_word=re.compile("[至到~-]"),
    this_before=NEVER,
    direction=NEVER,
    joined=re.compile(_AND),
    inside_next=NEVER,
    inside_previous=re.compile("[中的之]?"),
    owner_before=re.compile(
        rf"(?:(?P<this>本[{HAN}]{{0,4}}?{_CONTRACT})|(?P<name>《[^《》]{{1,40}}》|(?:原|主|基金|框架){_CONTRACT}"
        rf"|(?<![方依合做])法典?|条例|办法|解释|细则))"
        rf"(?:[（(][^（）()]{{1,20}}[）)])?(?:[规约]定的[{HAN}]{{0,6}}|[的中之])? ?$"
    ),
    owner_after=NEVER,
    in_definition=NEVER,
    in_recitals=NEVER,
    qualified=NEVER,
    statute_number=re.compile(r"\d{3}|.百"),
    self_name=re.compile(rf"本(?P<name>[{HAN}]{{0,4}}?(?:合同|协议)|订单)"),
    title=re.compile(r"(?m)^[^\n，。]{0,30}(?P<name>补充协议|补充合同|变更协议)[^\n，。]{0,6}$"),
    whole_contract=re.compile(_CONTRACT),
    dependent_name=re.compile(r"(?:补充|变更)(?:合同|协议)$|订单$"),
    amending_name=re.compile(r"(?:补充|变更)(?:合同|协议)$"),
    made_between=re.compile(r"(?s)甲方[^\n]{0,12}[:：].{0,300}乙方[^\n]{0,12}[:：]"),
    reserved=re.compile(r"\W*(?:本条|此条)?已?(?:删除|保留|留空|空缺)\W*"),
    printed_label=re.compile(
        rf"[\n\t。；：] ?(?:第 ?(?={N} ?条)|(?=[\d.]+[^\d.]|{ORDINAL}、))"
        rf"(?P<n>\d{{1,2}}(?:\.\d{{1,2}}){{0,4}}|{ORDINAL})"
    ),
    unnumbered_paragraphs=True,
    subject_cue=NEVER,
    subject=NEVER,
    stems=_stems,
    word_edge=r"A-Za-z",
    terms=TERMS,
    proofreading=PROOFREADING,
)
