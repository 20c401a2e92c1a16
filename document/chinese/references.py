"""How Chinese contracts cite clauses and define terms."""

import re

from clausewise.document.chinese.words import EXHIBIT, HAN, NEVER, ORDINAL, N
from clausewise.document.forms.references import ReferenceForms

_LEVEL = rf"第 ?[（(]?(?:\d{{1,2}}(?:\.\d{{1,2}}){{1,3}}|{N})[）)]? ?"
_ITEM = rf"{_LEVEL}(?:条|部分|章)(?:中?{_LEVEL}[款项]){{0,2}}"

REFERENCES = ReferenceForms(
    clauses=re.compile(rf"(?P<list>{_ITEM}(?:[、和及或至]{_ITEM}){{0,20}})"),
    item=re.compile(_ITEM),
    numeral=re.compile(rf"[\d.]+|{ORDINAL}"),
    range_word=re.compile("至"),
    exhibit=re.compile(EXHIBIT),
    external_before=re.compile(r"(?:》|法|法典|条例|办法|解释)的? ?$"),
    external_after=NEVER,
    definitions=(
        re.compile(
            rf"(?m)(?:^|[、.）)] ?|(?=“))“?(?P<term>[{HAN}A-Za-z]{{2,16}})”?(?P<means>[:：]是?指|是指|系指|(?<=”)指)"
        ),
        re.compile(r"(?:简称|下称|以下称)为?[:：]? ?[“\"《]?(?P<term>[^“”\"《》（）()，。\n]{1,16})"),
    ),
    word_edge=r"A-Za-z",
)
