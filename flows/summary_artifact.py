"""A run's summary as Prefect shows it: counts, file names and reasons. Findings name parties, so they stay out."""

import re
from collections.abc import Sequence

from clausewise.reports.results import BatchSummary

_MOST_ROWS = 500


def summary_markdown(summary: BatchSummary) -> str:
    lines = [f"**{summary.reviewed} reviewed, {summary.unchanged} unchanged, {len(summary.failed)} failed.**"]
    lines += _table(("Failed", "Reason"), [(failure.file, failure.reason) for failure in summary.failed])
    rows = [(line.file, line.change, str(line.high)) for line in summary.digest]
    lines += _table(("Contract", "Change", "High findings"), rows)
    lines += [f"\n{escaped(notice)}" for notice in summary.notices[:_MOST_ROWS]]
    return "\n".join((*lines, f"\nThe reports are in {escaped(summary.reports)}"))


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    if not rows:
        return []
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in (header, *rows[:_MOST_ROWS])]
    more = [f"\nAnd {len(rows) - _MOST_ROWS:,} more."] if len(rows) > _MOST_ROWS else []
    return ["", lines[0], "|---" * len(header) + "|", *lines[1:], *more]


def escaped(text: str) -> str:
    """A file's name must not become a link, a picture or markup."""
    return re.sub(r"[\\`*_\[\]<>|&~#]", r"\\\g<0>", " ".join(text.split()))
