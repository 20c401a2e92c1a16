"""What a language must say of how contracts define and use terms."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from re import Pattern


@dataclass(frozen=True)
class TermForms:
    quoted: Pattern[str]  # `term`
    means: Pattern[str]  # follows a term that a sentence defines; `pointer` if it only says where to look
    naming: Pattern[str]  # ends the text before a quoted name that is being given
    closes_bracket: Pattern[str]  # follows a name given in brackets
    stated: Pattern[str]  # a term without quotation marks that a sentence defines: `term`
    named: Pattern[str]  # a name given without quotation marks: `term`
    entry: Pattern[str]  # a paragraph or table row of a glossary, which needs no verb: `term`
    glossary: Pattern[str]  # in the heading or lead-in of a list of definitions
    inflections: Callable[[str], Iterable[str]]  # the other spellings in which a term is used
