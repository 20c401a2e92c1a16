import pymupdf
import pytest

from clausewise.evaluation.scans import Scanner, print_to_scan


@pytest.fixture
def typed():
    """A small page with a line of text for each argument, 20 points apart from a baseline at 60."""

    def make(*lines, font="helv", height=240):
        pdf = pymupdf.open()
        page = pdf.new_page(width=420, height=height)
        writer = pymupdf.TextWriter(page.rect)
        for index, line in enumerate(lines):
            writer.append((40, 60 + 20 * index), line, font=pymupdf.Font(font), fontsize=11)
        writer.write_text(page)
        return pdf

    return make


@pytest.fixture
def scanned():
    return lambda pdf, **faults: print_to_scan(pdf, Scanner(**faults))
