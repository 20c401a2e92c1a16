"""How Chinese contracts number, cite, count and qualify."""

from clausewise.document.chinese.meaning import MEANING
from clausewise.document.chinese.parties import PARTIES
from clausewise.document.chinese.references import REFERENCES
from clausewise.document.chinese.structure import STRUCTURE
from clausewise.document.chinese.ties import TIES
from clausewise.document.chinese.values import VALUES
from clausewise.document.language import Language

CHINESE = Language("zh", "Chinese", STRUCTURE, REFERENCES, VALUES, MEANING, PARTIES, TIES)
