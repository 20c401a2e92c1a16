"""Faults of drafting: in references, terms, numbering and blanks."""
