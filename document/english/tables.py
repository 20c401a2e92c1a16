"""The words in and around English tables."""

from clausewise.document.forms.tables import TableForms

_DIVISION = r"(?i:section|article|clause|§) ?(?:\d+(?:\.\d+)*|[IVXL]+)\.?"

TABLES = TableForms(
    label=rf"{_DIVISION}|\d{{1,2}}(?:\. ?\d{{1,3}})+\.?|\d{{1,3}}\.?|[-–—*o]"
    r"|\(?(?:\d{1,2}|[a-zA-Z]{1,2}|[ivxl]{1,6}|[IVXL]{1,6}) ?\)|(?:[a-zA-Z]|[ivxl]{1,6}|[IVXL]{1,6})\.",
    clause_opening=rf"(?:{_DIVISION}|\d{{1,2}}(?:\.\d{{1,2}})+\.?|\d{{1,2}}\.) [A-Z(]",
    caption=r"(?i:table|exhibit|figure|schedule|annex|appendix) [A-Z]{0,3}[-.]?(?:\d|[A-Z]\b)",
    note=r"(?i:sources?|notes?) ?[:.]",
    continued=r"(?i:\(cont(?:inued|['’]?d|\.)[^()]{0,30}\)|^continued\b|\bcontinued$)",
    signing=r"/s/|(?i:(?:by|its|per|to|(?:print(?:ed)? )?name|title|attn|attention|fax|facsimile|tel|telephone|phone"
    r"|e-?mail|signature|signed|witness|address)\.? ?[:_]|(?:by|its|signature|date:)$"
    r"|if to\b|with (?:a )?cop(?:y|ies) to"
    r"|attn\b|by its\b|(?:fax|facsimile|telephone) n[ou]"
    r"|signed (?:by|for)|signature of|authori[sz]ed sign|for and on behalf)",
    contents=r"(?i:(?:table of )?contents|index|page(?: no\.?)?)",
    total=r"(?i:(?:grand |sub-?)?total)\b",
)
