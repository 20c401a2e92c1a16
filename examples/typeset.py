"""Typeset the example contracts: `uv run python examples/typeset.py` rewrites each PDF from its HTML."""

import io
from pathlib import Path

import pymupdf

_STYLE = """
body { font-family: serif; font-size: 11pt; }
h1 { font-size: 16pt; text-align: center; }
h2 { font-size: 12pt; margin: 12pt 0 4pt; }
p { margin: 0 0 7pt; }
.note { font-size: 9pt; text-align: center; }
.item { margin-left: 28pt; }
.schedule { page-break-before: always; }
table { border-collapse: collapse; }
td, th { border: 1px solid black; padding: 4pt 14pt; }
"""


def typeset(html: str, target: Path) -> None:
    paper = pymupdf.paper_rect("a4")
    story, buffer = pymupdf.Story(html, user_css=_STYLE), io.BytesIO()
    writer = pymupdf.DocumentWriter(buffer)
    more = True
    while more:
        device = writer.begin_page(paper)
        more, _ = story.place(pymupdf.Rect(66, 60, paper.width - 66, paper.height - 70))
        story.draw(device)
        writer.end_page()
    writer.close()
    with pymupdf.open(stream=buffer) as pdf:
        for number, page in enumerate(pdf, start=1):
            page.insert_text((paper.width / 2 - 12, paper.height - 36), f"{number} / {len(pdf)}", fontsize=9)
        pdf.subset_fonts()
        pdf.save(target, garbage=4, deflate=True, no_new_id=True)


if __name__ == "__main__":
    for source in Path(__file__).parent.glob("*.html"):
        typeset(source.read_text(encoding="utf-8"), source.with_suffix(".pdf"))
