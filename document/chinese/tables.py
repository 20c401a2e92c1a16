"""The words in and around Chinese tables."""

from clausewise.document.chinese.words import ORDINAL, N
from clausewise.document.forms.tables import TableForms

_DIVISION = rf"第 ?(?:{N}) ?(?:[条章节]|部分)"

TABLES = TableForms(
    label=rf"{_DIVISION}|(?:{ORDINAL}|\d{{1,3}})[、．]|[（(]?(?:{ORDINAL}|\d{{1,2}})[）)]|[①-⑳]",
    clause_opening=rf"{_DIVISION}|\d{{1,2}}(?:\.\d{{1,2}})+ ?[\u4e00-\u9fff]{{4}}",
    caption=rf"(?:附?表|附件) ?(?:{N})",
    note=r"(?:注|备注|说明|资料来源)[:：]",
    continued=r"续表|续上表|接上页|[（(]续[）)]",
    signing=r".{0,14}(?:盖章|签章|公章|签字|签名)|[甲乙丙买卖] ?方.{0,8}[:：]"
    r"|(?:法定代表人|授权代表|委托代理人|联系人|(?:联系|通讯)?(?:地 ?址|电 ?话)"
    r"|传 ?真|邮 ?编|开户银?行|[账帐] ?号|日 ?期)[:：]",
    contents=r"目 *录|页码",
    total=r"[合总小] ?计",
)
