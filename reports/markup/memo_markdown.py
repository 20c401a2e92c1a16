"""A memo as Markdown. The contract's own characters are escaped, so they never become markup or links."""

import re

from clausewise.reports.markup.memo import Grid, Paragraph, memo_of
from clausewise.reports.original import Original
from clausewise.reports.review import Review

_FORMS = {
    "title": "# {}",
    "section": "## {}",
    "finding": "### {}",
    "warning": "**{}**",
    "quote": "> {}",
    "item": "- {}",
    "closing": "*{}*",
}
# Besides markup: what a viewer would turn into a link, a formula or a list.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|#&~$@]|:(?=//)|(?<=\bwww)\.|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)]")


def memo_markdown(review: Review, original: Original, lang: str) -> bytes:
    blocks = memo_of(review, original, lang)
    return "\n".join(_table(block) if isinstance(block, Grid) else _paragraph(block) for block in blocks).encode()


def _paragraph(paragraph: Paragraph) -> str:
    lead = f"**{_escaped(paragraph.lead)}** " if paragraph.lead else ""
    return _FORMS.get(paragraph.style, "{}").format(lead + _escaped(paragraph.text)) + "\n"


def _table(grid: Grid) -> str:
    header, *body = (f"| {' | '.join(map(_escaped, row))} |\n" for row in grid.rows)
    return header + "|---" * len(grid.rows[0]) + "|\n" + "".join(body)


def _escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", text.strip())
