"""Proofread a contract."""

from collections.abc import Sequence

from clausewise.document.contract import Document
from clausewise.graph.identity import read_identity
from clausewise.graph.numbering import Numbering
from clausewise.graph.proofreading.blanks import blank_faults
from clausewise.graph.proofreading.citing import reference_faults
from clausewise.graph.proofreading.fault import Fault
from clausewise.graph.proofreading.sequence import numbering_faults
from clausewise.graph.proofreading.terms import term_faults
from clausewise.graph.references import Reference


def proofread(document: Document, references: Sequence[Reference]) -> list[Fault]:
    numbering, identity = Numbering(document), read_identity(document)
    faults = (
        *reference_faults(document, references),
        *term_faults(numbering, references, identity),
        *numbering_faults(numbering, references, identity),
        *blank_faults(document),
    )
    return sorted(faults, key=lambda fault: fault.spans[0])
