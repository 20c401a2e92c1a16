"""What a document calls itself, and whether it leans on another's clauses and terms."""

from collections import Counter
from dataclasses import dataclass

from clausewise.document.contract import Document

_TITLE_WITHIN = 400
_OPENING = 20_000  # characters in which a document names itself often enough to tell


@dataclass(frozen=True)
class Identity:
    names: frozenset[str]  # in lower case
    dependent: bool  # a schedule, an order form or an amendment
    amends: bool


def read_identity(document: Document) -> Identity:
    forms = document.language.references
    body_end = next((c.span.start for c in document.clauses if c.kind == "exhibit" and not c.parent), _OPENING)
    names = [match["name"].lower() for match in forms.self_name.finditer(document.text, 0, min(body_end, _OPENING))]
    title = None if names else forms.title.search(document.text, 0, _TITLE_WITHIN)
    names += [title["name"].lower()] if title else []
    usual = next((name for name, _ in Counter(names).most_common(1)), "")
    # An amendment quotes new clauses that say "this Agreement", so its first name counts as well as its commonest.
    amends = any(forms.amending_name.search(name) for name in (usual, *names[:1]))
    dependent = amends or bool(forms.dependent_name.search(usual))
    own = (name for name in names if not dependent or forms.dependent_name.search(name))
    return Identity(frozenset(own), dependent, amends)
