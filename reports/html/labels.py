"""The labels that a page is rendered with. They are those of every report."""

from clausewise.reports.label_table import LANGUAGES, label_table
from clausewise.reports.labels import Labels

__all__ = ["LANGUAGES", "Labels", "label_table"]
