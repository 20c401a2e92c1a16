"""How Chinese contracts define and use terms."""

import re

from clausewise.document.chinese.words import HAN, NEVER
from clausewise.document.forms.terms import TermForms

TERMS = TermForms(
    quoted=re.compile(r"[“\"](?P<term>[^“”\"，。\n\t]{2,20})[”\"]"),
    means=re.compile(
        r"(?:[或、和]“[^“”]{1,16}”){0,3}[:：，\t]? ?(?:[是系均]?指(?![定示令导])|(?P<pointer>的?(?:定义|含义)见))"
    ),
    naming=re.compile(r"(?:简称|下称|以下称|合称|统称|单称)为?[:：]? ?$"),
    closes_bracket=re.compile(r"(?:(?<=[（(]“.{2}”)|(?<=[（(]“.{3}”)|(?<=[（(]“.{4}”))[）)]"),
    stated=re.compile(
        rf"(?:\n|[、.）)] ?|所称的?)(?![{HAN}]{{0,8}}所称)(?P<term>《?[{HAN}A-Za-z]{{2,16}}?》?)"
        r"(?:[:：\t] ?[是系]?指(?![定示令导])|，?[是系]指)"
    ),
    named=re.compile(r"(?:简称|下称|以下称)为?[:：]? ?《?(?P<term>[^“”\"《》（）()，。；：:为\n]{2,16})》?[）)]"),
    entry=NEVER,
    glossary=re.compile("定义|释义"),
    inflections=lambda term: (term.strip("《》"),),
)
