"""Which words of a Chinese company's name are its own, and the ways of writing a sum that `values` does not read."""

import re

from clausewise.document.chinese.personal import REGIONS
from clausewise.document.chinese.words import HAN
from clausewise.document.forms.redaction import RedactionForms

_GENERIC = (
    rf"中国|中华|(?:{REGIONS})[省市]?|[（(][{HAN}]{{2,6}}[）)]|科技|技术|信息|网络|软件|电子|贸易|商贸|实业|集团|控股|投资"
    "|发展|管理|咨询|服务|基金|资产|证券|保险|银行|机械|设备|食品|工程|建设|矿业|物流|国际|文化|传媒|律师|公司"
    "|环保|节能|创业|能源|医药|生物|教育|智能|数据|新加坡|美国|英国|德国|法国|日本|韩国"
)
_CAPITALS = "零壹贰叁肆伍陆柒捌玖拾佰仟万萬亿"
_FIGURE = r"\d(?:[\d,，.]{0,20}\d)?"

REDACTION = RedactionForms(
    generic_words=re.compile(_GENERIC),
    legal_form=re.compile(r"(?:股份)?(?:有限)?(?:责任)?公司$|事务所$|[（(](?:有限|普通)合伙[）)]$"),
    role=re.compile(
        rf"[{HAN}/]{{1,7}}[方人商者]|[{HAN}]{{0,4}}(?:单位|机构)|本?(?:公司|银行|基金)|客户|用户|学员|业主|员工"
    ),
    company=re.compile(rf"(?P<name>[{HAN}A-Za-z\d（）]{{2,30}}?有限(?:责任)?公司)"),
    lead_in=re.compile(rf"^.*?(?<!（)(?=中国|{REGIONS})|^.*(?:[甲乙丙丁]方|合同|协议|委托)[由与和及为系]?"),
    registered=re.compile("^(?!股份|有限)"),
    name_word=re.compile(rf"{_GENERIC}|(?:(?!{_GENERIC}).)+"),
    joint="",
    sums=(
        re.compile(rf"(?<=人民币)[:：]? ?{_FIGURE} ?[万亿]?"),
        re.compile(rf"(?<![\d.]){_FIGURE} ?[万亿](?![{HAN}])"),
        re.compile(rf"(?<![\d.]){_FIGURE}\s?[万亿千]?\s?(?:元|美金|日元|英镑)"),
        re.compile(
            rf"[壹贰叁肆伍陆柒捌玖拾](?: ?[{_CAPITALS}]){{0,24}}"
            rf"(?: ?[元圆角分](?: ?[{_CAPITALS}角分]){{0,6}} ?[整正]?|(?<=[佰仟万萬亿])整?(?![吨份台件个股]))"
        ),
    ),
    money_heading=re.compile("价|金额|费|款|租金|工资|薪|报酬|[合小总]计|总额|元|人民币"),
    count_heading=re.compile("[%％]|序号|编号|数量|比例|期数|天数|日期|时间|条款"),
)
