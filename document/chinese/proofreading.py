"""What a proofreader of Chinese contracts looks for."""

import re

from clausewise.document.chinese.words import NEVER
from clausewise.document.forms.proofreading import ProofreadingForms
from clausewise.document.forms.values import BLANK

PROOFREADING = ProofreadingForms(
    term_like=NEVER,  # nothing in the script marks a word as a defined term
    is_name=lambda _: False,
    is_term=lambda _: False,
    is_customary=lambda _: False,
    informal_term=NEVER,
    name_head=NEVER,
    joined_before=NEVER,
    joined_after=NEVER,
    name_tail=NEVER,
    explanation=NEVER,
    promise=NEVER,
    identifying=NEVER,
    pointer=NEVER,
    label=NEVER,
    defining_verb=re.compile(r"”?[:：，\t]? ?[是系]?指"),
    naming_bracket=re.compile(r"(?:简称|下称|以下称)为?[:：]? ?[“\"《]?$"),
    borrows_terms=re.compile(r"(?:术语|词语|简称|定义)[^。]{0,40}(?:相同|一致|为准)"),
    local_meaning=re.compile(r"本[条款章]|前款|[还也]包括"),
    blank=re.compile(
        rf"{BLANK}|\{{\{{[^{{}}\n]{{1,40}}\}}\}}|[【\[](?:待定|待填|请填)[^】\]\n]{{0,20}}[】\]]"
        r"|(?<![\d一二三四五六七八九〇零] )(?<= )年 +月 +日"
    ),
    figure_blank=re.compile(
        r"(?:人民币|[¥￥]|大写|价款?|金额|费用?|违约金)[为:：）) ]{0,3}_"
        r"|_ ?(?:万?元|[%％‰]|个?(?:工作日|月内)|[日天]内)"
    ),
    form_line=re.compile(r"(?:签字|签名|盖章|签章|代表人?|代理人|日期|签订时间)[）)]?[:：]? ?$"),
    specimen=re.compile("格式|样本|样式|模板|范本"),
)
