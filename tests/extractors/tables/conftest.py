import itertools

import pymupdf
import pytest

from clausewise.extractors.formats import extract
from clausewise.settings import Settings


class Sheet:
    """A PDF drawn by position, as no typesetter would be sure to lay it out."""

    def __init__(self, path):
        self.path, self.pdf = path, pymupdf.open()
        self.turn()

    def turn(self):
        self.page = self.pdf.new_page()
        return self

    def text(self, x, y, words, bold=False, **options):
        font = "china-s" if any("\u4e00" <= letter <= "\u9fff" for letter in words) else "hebo" if bold else "helv"
        self.page.insert_text((x, y), words, fontname=font, fontsize=10, **options)
        return self

    def rows(self, rows, xs=(72, 240, 380), top=100, step=18, header=False, ruled=False):
        """A cell's lines are divided by newlines. Ruled rows need one more of `xs`, for the right border."""
        y = top
        for index, row in enumerate(rows):
            height = step + 12 * max(cell.count("\n") for cell in row)
            for column, cell in enumerate(row):
                for line, words in enumerate(cell.split("\n") if cell else ()):
                    self.text(xs[column] + 4, y + 12 + 12 * line, words, bold=header and not index)
                if ruled:
                    self.page.draw_rect((xs[column], y, xs[column + 1], y + height), width=0.5)
            y += height
        return self

    def read(self):
        self.pdf.save(self.path)
        return extract(self.path, None, Settings())

    def tables(self):
        return [[list(row) for row in table.rows] for table in self.read().tables]


@pytest.fixture(scope="session")
def new_sheet(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("sheets"), itertools.count()
    return lambda: Sheet(folder / f"{next(numbers)}.pdf")


@pytest.fixture
def sheet(new_sheet):
    return new_sheet()
