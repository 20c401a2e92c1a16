"""Read a question: its parts, what kind of answer each wants, and the figures that it supplies."""

from dataclasses import dataclass
from functools import cached_property

from clausewise.agents.asking.phrasing import Phrasing, phrasing_for
from clausewise.errors import ClausewiseError
from clausewise.retrieval.keywords import terms
from clausewise.rules.quantities import Kind, Quantity, find_quantities

MAX_CHARACTERS = 600
MAX_PARTS = 4


@dataclass(frozen=True)
class Question:
    text: str
    phrasing: Phrasing

    def has(self, form: str) -> bool:
        return bool(self.phrasing.pattern(form).search(self.text))

    @cached_property
    def asked(self) -> str:
        """The last sentence, without any that set the scene."""
        return self.phrasing.pattern("sentence_end").split(self.text)[-1]

    @cached_property
    def is_yes_no(self) -> bool:
        form = self.phrasing.pattern
        return bool(form("yes_no").search(self.asked)) and not form("not_yes_no").search(self.asked)

    @cached_property
    def wants(self) -> tuple[Kind, ...]:
        """The kinds of figure that would answer it."""
        for want in () if self.is_yes_no else self.phrasing.tables["wants"]:
            if self.phrasing.compiled(want["asked"]).search(self.asked):
                return tuple(want["kinds"])
        return ()

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text, self.phrasing.language.values)

    def given(self, kind: Kind) -> Quantity | None:
        return next((quantity for quantity in self.quantities if quantity.kind == kind), None)

    def subject_terms(self, text: str | None = None) -> list[str]:
        """The words that say what it is about."""
        return terms(self.phrasing.pattern("filler").sub(" ", self.text if text is None else text))


def read_question(text: str) -> Question:
    words = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not any(character.isalnum() for character in words):
        raise ClausewiseError('the question has no words; ask something like "can they raise prices?"')
    if len(words) > MAX_CHARACTERS:
        raise ClausewiseError(f"the question is over {MAX_CHARACTERS} characters long; ask one thing at a time")
    return Question(words, phrasing_for(words))


def split_question(question: Question) -> list[Question]:
    pieces = [piece.strip() for piece in question.phrasing.pattern("next_question").split(question.text)]
    parts = [Question(piece, question.phrasing) for piece in pieces if any(map(str.isalnum, piece))]
    if len(parts) > MAX_PARTS:
        raise ClausewiseError(f"that is {len(parts)} questions; ask at most {MAX_PARTS} at a time")
    return parts
