"""The forms that differ from one language to the next."""

from dataclasses import dataclass

from clausewise.document.forms.meaning import MeaningForms
from clausewise.document.forms.parties import PartyForms
from clausewise.document.forms.references import ReferenceForms
from clausewise.document.forms.structure import StructureForms
from clausewise.document.forms.ties import TieForms
from clausewise.document.forms.values import ValueForms


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    structure: StructureForms
    references: ReferenceForms
    values: ValueForms
    meaning: MeaningForms
    parties: PartyForms
    ties: TieForms
