"""Where each character of a text PDF stands, by a reader other than ours, and turned or scanned copies of it."""

import io
import math
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import pymupdf
from PIL import Image, ImageFilter

_DPI = 200


@dataclass(frozen=True)
class Character:
    text: str
    x: float  # its middle, as a share of the displayed page's width
    y: float


Printed = dict[int, list[Character]]  # by page, in the order of drawing


def letters(text: str) -> str:
    """What two readers can be expected to agree on: no spacing or punctuation, and no ligatures."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).lower()


def read_printed(path: Path, pages: set[int]) -> Printed:
    import pdfplumber

    printed: Printed = {}
    with pdfplumber.open(path, pages=sorted(pages)) as pdf:
        for page in pdf.pages:
            left, top = page.bbox[:2]
            printed[page.page_number] = [
                Character(
                    letters(char["text"]),
                    ((char["x0"] + char["x1"]) / 2 - left) / page.width,
                    ((char["top"] + char["bottom"]) / 2 - top) / page.height,
                )
                for char in page.dedupe_chars().chars
            ]
    return printed


@dataclass(frozen=True)
class Copy:
    """How a copy differs from the text PDF."""

    pages: int | None = None  # only the first so many
    quarter_turns: int = 0  # clockwise
    skew: float | None = None  # a scan, askew by so many degrees clockwise

    def make(self, source: Path, path: Path) -> Path:
        with pymupdf.open(source) as pdf, pymupdf.open() as scan:
            pdf.select(range(min(self.pages or pdf.page_count, pdf.page_count)))
            for page in pdf.pages():
                if self.skew is None:
                    page.set_rotation((page.rotation + 90 * self.quarter_turns) % 360)
                else:
                    self._scan(page, self.skew, scan)
            (pdf if self.skew is None else scan).save(path)
        return path

    def moved(self, character: Character, aspect: float) -> Character:
        """`aspect` is the height of the source's page over its width."""
        x, y, angle = character.x - 0.5, (character.y - 0.5) * aspect, math.radians(self.skew or 0)
        x, y = x * math.cos(angle) - y * math.sin(angle), (x * math.sin(angle) + y * math.cos(angle)) / aspect
        for _ in range(self.quarter_turns):
            x, y = -y, x
        return Character(character.text, x + 0.5, y + 0.5)

    def _scan(self, page: pymupdf.Page, skew: float, scan: pymupdf.Document) -> None:
        drawn = page.get_pixmap(dpi=_DPI, colorspace=pymupdf.csGRAY)
        picture = Image.frombytes("L", (drawn.width, drawn.height), drawn.samples)
        picture = picture.rotate(-skew, Image.Resampling.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.5))
        picture, stream = picture.rotate(-90 * self.quarter_turns, expand=True), io.BytesIO()
        picture.save(stream, "JPEG", quality=75)
        sheet = scan.new_page(width=picture.width * 72 / _DPI, height=picture.height * 72 / _DPI)
        sheet.insert_image(sheet.rect, stream=stream.getvalue(), keep_proportion=False)
