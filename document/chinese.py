"""How Chinese contracts number, cite, count and qualify."""

import re
import unicodedata
from decimal import Decimal

from clausewise.document import numerals
from clausewise.document.language import (
    PLACEHOLDER,
    Language,
    MeaningForms,
    Numbering,
    PartyForms,
    ReferenceForms,
    StructureForms,
    ValueForms,
)


def _read_number(text: str) -> Decimal | None:
    if text == "半":
        return Decimal("0.5")
    whole, _, fraction = text.partition("点")
    value = numerals.read_chinese(whole)
    if value is None:
        return numerals.read_digits(text)
    return Decimal(f"{value}." + "".join(str(numerals.read_chinese(digit) or 0) for digit in fraction))


def _read_month(text: str) -> int | None:
    return int(value) if (value := _read_number(text)) else None


def _ordinal(text: str) -> tuple[int, ...] | None:
    if value := numerals.read_chinese(text):
        return (value,)
    return tuple(int(level) for level in unicodedata.normalize("NFKC", text).split(".") if level.isdecimal()) or None


def _sub_label(parent: str, numeral: str) -> str:
    unit = {"条": "款", "款": "项", "项": "目"}.get(parent[-1])
    return f"{parent}第{numeral}{unit}" if unit else f"{parent}（{numeral}）"


_NEVER = re.compile(r"(?!)")  # a form that Chinese does not have
_ORDINAL = r"[一二三四五六七八九十百零]{1,5}"
_N = rf"(?:{_ORDINAL}|\d{{1,3}})"
_HAN = r"\u4e00-\u9fff"
_EXHIBIT = rf"(?P<kind>附件|附录|附表) ?(?P<n>{_N})"

_STRUCTURE = StructureForms(
    joiner="",
    numberings=(
        Numbering("部分", re.compile(rf"第 ?(?P<n>{_N}) ?部分"), _ordinal, "第{n}部分", outermost=0),
        Numbering("章", re.compile(rf"第 ?(?P<n>{_N}) ?章"), _ordinal, "第{n}章", outermost=0),
        Numbering("条", re.compile(rf"第 ?(?P<n>{_N}) ?条"), _ordinal, "第{n}条", outermost=1),
        Numbering("decimal", re.compile(r"(?P<n>\d{1,2}(?:\.\d{1,2}){1,3})(?![\d%‰.]| ?[万亿元倍])"), _ordinal),
        Numbering("一、", re.compile(rf"(?P<n>{_ORDINAL}) ?[、.．]"), _ordinal),
        Numbering("（一）", re.compile(rf"[（(](?P<n>{_ORDINAL})[）)]"), _ordinal, "（{n}）"),
        Numbering("1.", re.compile(r"(?P<n>\d{1,3}) ?(?:、|[.．](?!\d))"), _ordinal),
        Numbering("(1)", re.compile(r"[（(](?P<n>\d{1,2})[）)]"), _ordinal, "（{n}）"),
        Numbering("1)", re.compile(r"(?P<n>\d{1,2})[）)]"), _ordinal),
        Numbering("①", re.compile(r"(?P<n>[①-⑳])"), _ordinal),
    ),
    sub_label=_sub_label,
    heading=re.compile(rf"[ :：、]*(?P<heading>[{_HAN}、 ]{{2,24}}(?=\n|$)|[{_HAN}]{{2,8}}(?=[:：]))[:： ]*"),
    exhibit=re.compile(rf"{_EXHIBIT}(?=$|[ :：《])"),
    contents=re.compile(r"目 *录"),
    recitals=re.compile(r"鉴于[:：]?$"),
    operative_words=re.compile(r"(?:如下(?:协议|条款|一致)?|共同遵守)[:：。]$"),
    signatures=re.compile(r"[（(]?(?:以下|本页)无正文|(?:甲方|买方|出租方)[:：]? ?[（(](?:盖章|签章|公章|签字)"),
    page_number=re.compile(r"[-–— ]*(?:第 ?)?(?:\d{1,4}|[IVX]{1,5})(?: ?页)?(?:[ ,，/]*共? ?\d{1,4} ?页?)?[-–— ]*"),
    sentence_end=re.compile(r"[。！？][”）]*"),
    unfinished_line=re.compile(r"(?:本合同|本协议|按照|根据|依据|第)$"),
    reference_tail=re.compile(r" ?(?:的|第|[项款]|规定|约定|所述|至|[、，。；])"),
)

_LEVEL = rf"第 ?[（(]?(?:\d{{1,2}}(?:\.\d{{1,2}}){{1,3}}|{_N})[）)]? ?"
_ITEM = rf"{_LEVEL}(?:条|部分|章)(?:中?{_LEVEL}[款项]){{0,2}}"

_REFERENCES = ReferenceForms(
    clauses=re.compile(rf"(?P<list>{_ITEM}(?:[、和及或至]{_ITEM}){{0,20}})"),
    item=re.compile(_ITEM),
    numeral=re.compile(rf"[\d.]+|{_ORDINAL}"),
    range_word=re.compile("至"),
    exhibit=re.compile(_EXHIBIT),
    external_before=re.compile(r"(?:》|法|法典|条例|办法|解释)的? ?$"),
    external_after=_NEVER,
    definitions=(
        re.compile(
            rf"(?m)(?:^|[、.）)] ?|(?=“))“?(?P<term>[{_HAN}A-Za-z]{{2,16}})”?(?P<means>[:：]是?指|是指|系指|(?<=”)指)"
        ),
        re.compile(r"(?:简称|下称|以下称)为?[:：]? ?[“\"《]?(?P<term>[^“”\"《》（）()，。\n]{1,16})"),
    ),
    word_edge=r"A-Za-z",
)

_DIGITS = r"(?<![\d.])(?:\d{1,12}(?:[,，]\d{3}(?!\d)){0,4}(?:\.\d{1,6})?)"
_IN_WORDS = rf"(?![万亿])[{numerals.CHINESE_NUMERALS}]{{1,24}}"
_FRACTION = rf"{_IN_WORDS}(?:点[零一二三四五六七八九]{{1,4}})?"
_DATE_PART = r"\d{1,2}|[一二三四五六七八九十]{1,3}"

_VALUES = ValueForms(
    read_number=_read_number,
    duration=re.compile(
        rf"(?<![年月第\d〇零])(?<![年月] )(?:(?P<words>{_IN_WORDS})[（(])?(?!\d{{4}} ?年|[二一][〇零九]..年)"
        rf"(?<![{numerals.CHINESE_NUMERALS}])(?P<number>{_DIGITS}|{_IN_WORDS}|半|{PLACEHOLDER})[）)]? ?"
        r"(?:个? ?(?P<business>工作)|个?自然|个)?(?P<unit>[日天周年]|(?<=个)月)"
    ),
    units={"日": "D", "天": "D", "周": "W", "月": "M", "年": "Y"},
    money=(
        re.compile(
            rf"(?P<number>{_DIGITS}|{_IN_WORDS}|{PLACEHOLDER}) ?(?P<scale>[万亿])? ?"
            rf"(?P<currency>美元|欧元|港元|港币|元|圆)"
        ),
        re.compile(rf"(?P<currency>[¥￥]|RMB) ?(?P<number>{_DIGITS}|{PLACEHOLDER}) ?(?P<scale>[万亿])?"),
    ),
    currencies={
        **dict.fromkeys(("元", "圆", "¥", "￥", "rmb"), "CNY"),
        "美元": "USD",
        "欧元": "EUR",
        "港元": "HKD",
        "港币": "HKD",
    },
    scales=numerals.CHINESE_SCALES,
    rates=(
        re.compile(rf"(?P<number>{_DIGITS}|{PLACEHOLDER}) ?(?P<per>[%％‰‱])"),
        re.compile(rf"(?P<per>[百千万]分之) ?(?P<number>{_DIGITS}|{_FRACTION}|{PLACEHOLDER})"),
    ),
    rate_divisors={
        "%": 100,
        "％": 100,
        "百分之": 100,
        "‰": 1000,
        "千分之": 1000,
        "‱": 10_000,
        "万分之": 10_000,
    },
    floating=re.compile("LPR|基准利率|贷款市场报价利率|同期贷款利率"),
    periods={
        period: re.compile(
            rf"每(?:逾期|延迟|迟延|延期|延误|拖延)? ?[一1]? ?个?(?:{units})|(?:按|/)(?:{units})(?![租薪度工销])"
            rf"|(?:{units})(?:利率|息|化|费率|(?=[百千万]分之))"
        )
        for period, units in (("day", "日|天"), ("week", "周"), ("month", "月"), ("year", "年"))
    },
    dates=(
        re.compile(
            rf"(?P<year>(?:19|20)\d\d|[一二][〇零一二三四五六七八九]{{3}}) ?年 ?(?P<month>{_DATE_PART}) ?月 ?"
            rf"(?P<day>{_DATE_PART}) ?日"
        ),
        re.compile(r"(?P<year>(?:19|20)\d\d)[-./](?P<month>[01]?\d)[-./](?P<day>[0-3]?\d)(?!\d)"),
    ),
    read_month=_read_month,
    blank_date=re.compile(r"[_ ]{0,12}年[_ ]{0,12}月[_ ]{0,12}日"),
)

_MEANING = MeaningForms(
    title=re.compile(r"(?m)(?:合同|协议)书?$"),
    agreement=re.compile(r"合同|协议|甲方|乙方|双方|条款"),
    obligation=re.compile(r"本(?:基金|托管)?(?:合同|协议)|甲方|乙方|应当|有权|不得"),
    mutual=re.compile(r"任何一方|任一方|双方|各方|守约方|违约方|(?<![另])一方"),
    negation=re.compile(r"不得|不自动|不再|不会|不承担|不对|不负|无权|不能|不可(?!抗力)|不应|不予|无需|无须|禁止"),
    modal=re.compile(
        r"[均还也则亦]?(?:逾期|迟延|延迟|未|违反|应|须|有权|无权|可|不得|不自动|不再|不会|不承担|不对|同意|保证|承诺|负责|需|按|向|在|于)"
    ),
    subject_tail=re.compile(rf"[{_HAN}]{{0,8}}|，"),
    elided_subject=re.compile("$"),  # Chinese drops a known subject freely
    object_marker=re.compile(r"(?:向|给|对|经|与|通知|赔偿|收到|告知|补偿|造成|退还|书面)$"),
    negated_subject=_NEVER,
    never=re.compile("任何情况下[均都]?不"),
    inversion=_NEVER,
    conjunction=re.compile("[和或及与、]"),
    passive=_NEVER,
    agent_marker=re.compile("由$"),
    carve_out=re.compile(r"(?<![解扣免排删消])除(?P<enclosed>[^。；]{1,40}?)外|但|不适用"),
    yielding=re.compile(r"除非|(?<![解扣免排删消])除|受限于"),
    override=re.compile(r"尽管|不适用|不受[^。]{0,20}限制|即使"),
    proviso_opening=re.compile(r"但|尽管有前|前[款述][^。]{0,20}不适用"),
    buyer_roles=re.compile(r"买方|买受人|采购方|需方|购买方|委托方|委托人|承租[方人]|被许可方|客户|发包[方人]|经销商"),
    supplier_roles=re.compile(
        r"卖方|出卖人|供[货应][方商]|供方|受托[方人]|出租[方人]|(?<!被)许可方|服务[方商]|承包[方人]|开发方"
    ),
)

_ROLE = (
    r"[甲乙丙丁买卖供需]方|(?:采购|供货|委托|受托|出租|承租|许可|被许可|服务|发包|承包|开发|出卖|买受)[方人]"
    r"|供应商|基金管理人|基金托管人"
)

_COMPANY = rf"[{_HAN}（）]{{2,30}}?(?:公司|银行|中心|大学|研究院|事务所)"

_PARTIES = PartyForms(
    introductions=re.compile(r"本(?:合同|协议)由(?:以下双方|下列双方)?"),
    introduction_end=re.compile(r"鉴于|第一条"),
    alias=re.compile(
        r"[（(](?:以下简称|以下称|下称|简称)为?(?:(?P<aliases>“[^（）()]{1,30})|(?P<unquoted>[^（）()]{1,12}))[）)]"
    ),
    alias_item=re.compile(r"“([^“”]{1,16})”"),
    not_an_alias=re.compile(r"合同|协议|双方|产品|基金$|法》?$"),
    separator=re.compile("[与和及]"),
    list_end=re.compile("。"),
    legal_name=re.compile(rf"[，、与和及:：\s]*(?P<name>{_COMPANY})"),
    company=re.compile(rf"(?P<name>{_COMPANY})"),
    subject=re.compile(rf"({_ROLE})(?:应|须|有权|不得|负责|可)"),
    not_a_subject=_NEVER,
    labelled=re.compile(
        rf"(?m)(?:^|(?<=[ 。]))(?P<role>{_ROLE}) ?(?:[（(](?P<alias>[{_HAN}/]{{2,8}})[）)])? ?[:：] ?"
        rf"(?P<name>(?:[{_HAN}A-Za-z_]|[（(][{_HAN}]{{2,4}}[）)](?=[{_HAN}])){{0,40}})"
        rf"(?: ?[（(](?:以下简称|以下称|下称|简称)为?“?(?P<short>[{_HAN}]{{2,8}})”?[）)])?"
    ),
    not_a_name=re.compile(r"指|.{0,3}(?:盖章|签字|签章|公章)"),
)

CHINESE = Language("zh", "Chinese", _STRUCTURE, _REFERENCES, _VALUES, _MEANING, _PARTIES)
