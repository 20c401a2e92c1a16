"""The verb groups of a sentence, such as "shall not be entitled": their force, and how often each is negated."""

from collections.abc import Iterator
from dataclasses import dataclass
from re import Match
from typing import Literal

from clausewise.document.forms.binding import BindingForms

Kind = Literal["duty", "right", "prohibition", "exemption"]

# What each force states, as it stands and negated. "Must not" forbids, but "is not obliged" only frees.
_KINDS: dict[str, tuple[Kind, Kind]] = {
    "must": ("duty", "prohibition"),
    "can": ("right", "prohibition"),
    "may": ("right", "prohibition"),
    "obliged": ("duty", "exemption"),
    "barred": ("prohibition", "right"),
    "refrains": ("prohibition", "duty"),
    "excused": ("exemption", "duty"),
    "capped": ("exemption", "duty"),
    "exceeds": ("duty", "exemption"),
}
_AUXILIARIES = ("must", "can")
_LIMITS = ("capped", "exceeds")
_OBJECT = "_object"
_SUBJECT_WITHIN = 400
_LONGEST_LINK = 450


@dataclass(frozen=True)
class VerbGroup:
    operators: tuple[Match[str], ...]

    @property
    def start(self) -> int:
        return self.operators[0].start()

    @property
    def end(self) -> int:
        return self.operators[-1].end()

    @property
    def force(self) -> str:
        """Of the innermost operator: "shall be entitled" is a right."""
        return next((str(o.lastgroup) for o in reversed(self.operators) if o.lastgroup != "no"), "")

    @property
    def falls_on_object(self) -> bool:
        return self.force.endswith(_OBJECT)

    @property
    def only_auxiliary(self) -> bool:
        return self.force in _AUXILIARIES

    def without_object(self) -> "VerbGroup":
        """In "Buyer may require Supplier to", the right is Buyer's own."""
        return VerbGroup(tuple(o for o in self.operators if not str(o.lastgroup).endswith(_OBJECT)))

    def kind(self, *, denied_subject: bool) -> Kind:
        negations = denied_subject + sum(operator.lastgroup == "no" for operator in self.operators)
        return _KINDS[self.force.removesuffix(_OBJECT)][negations % 2]


def find_verb_groups(text: str, forms: BindingForms) -> Iterator[VerbGroup]:
    operators = [operator for operator in forms.operator.finditer(text) if _counts(operator, forms)]
    index = 0
    while index < len(operators):
        run = [operators[index]]
        while (following := _next_in_group(run, operators, index, forms)) is not None:
            index = following
            run.append(operators[index])
        index += 1
        # "The right not to renew" is still a right: only an auxiliary is negated from behind.
        while run and run[-1].lastgroup == "no" and not VerbGroup(tuple(run)).only_auxiliary:
            run.pop()
        if run:
            yield VerbGroup(tuple(run))


def _counts(operator: Match[str], forms: BindingForms) -> bool:
    """A price that "shall not exceed" a figure limits nobody's liability."""
    start = max(operator.start() - _SUBJECT_WITHIN, 0)
    return operator.lastgroup not in _LIMITS or bool(forms.liability.search(operator.string, start, operator.start()))


def _next_in_group(run: list[Match[str]], operators: list[Match[str]], index: int, forms: BindingForms) -> int | None:
    """Operators inside an aside are stepped over: "shall, if it cannot deliver, be liable"."""
    last, force = run[-1], VerbGroup(tuple(run)).force
    if force not in ("", *_AUXILIARIES) and not (force == "may" and last.end() == _start_of(operators, index + 1)):
        return None
    for later in range(index + 1, len(operators)):
        operator = operators[later]
        if operator.start() - last.end() > _LONGEST_LINK:
            break
        restarts = force and operator.lastgroup in _AUXILIARIES and operator.start() > last.end()
        link = not restarts and forms.link.fullmatch(last.string, last.end(), operator.start())
        if link and _may_link(link, run, operator):
            return later
    return None


def _may_link(link: Match[str], run: list[Match[str]], operator: Match[str]) -> bool:
    """A whole subject may stand inside a group only in "in no event shall ... be liable" and "... exceed"."""
    if link.lastgroup == "limit" and operator.lastgroup in _LIMITS:
        return True
    return link.lastgroup is None or (run[0].lastgroup == "no" and len(run) == 2 and operator.lastgroup == "obliged")


def _start_of(operators: list[Match[str]], index: int) -> int | None:
    return operators[index].start() if index < len(operators) else None
