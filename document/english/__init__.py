"""How English contracts number, cite, count and qualify."""

from clausewise.document.english.meaning import MEANING
from clausewise.document.english.parties import PARTIES
from clausewise.document.english.references import REFERENCES
from clausewise.document.english.structure import STRUCTURE
from clausewise.document.english.ties import TIES
from clausewise.document.english.values import VALUES
from clausewise.document.language import Language

ENGLISH = Language("en", "English", STRUCTURE, REFERENCES, VALUES, MEANING, PARTIES, TIES)
