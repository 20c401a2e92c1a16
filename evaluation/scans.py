"""Print text PDFs to scans, and compare what OCR reads with what the text layer says."""

import os
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from unittest.mock import patch

import pymupdf

from clausewise.errors import ClausewiseError, UnreadableFileError
from clausewise.extractors.characters import UNREADABLE
from clausewise.extractors.formats import extract
from clausewise.extractors.pdf_file import open_pages
from clausewise.settings import Settings

_WORD = re.compile(r"[A-Za-z]+|[\u4e00-\u9fff]")
_NUMBER = re.compile(rf"[\d{UNREADABLE}](?:[.,]?[\d{UNREADABLE}])*")
_TOKEN = re.compile(f"{_WORD.pattern}|{_NUMBER.pattern}")
_PAGES_TIMED = 4


@dataclass(frozen=True)
class Scanner:
    """How a scan falls short of the print."""

    dpi: int = 200
    skew: float = 1.0  # at most, in degrees
    blur: float = 0.5  # in pixels
    noise: float = 6.0  # in grey levels
    quality: int = 75  # of the JPEG


def evaluate_scans(files: Sequence[Path], announce: Callable[[str], None], pages: int) -> dict[str, object]:
    """Accuracy over all the pages, and both readers' time on the same few pages with the same cores."""
    if not files or pages < 1:
        raise ClausewiseError("name at least one text PDF, and at least one page of each")
    counts: Counter[str] = Counter()
    by_file = {}
    with tempfile.TemporaryDirectory() as scratch:
        scans = []
        for index, file in enumerate(files):
            announce(f"Scanning and reading {file.name}")
            typed, scan = Path(scratch, f"{index}.pdf"), Path(scratch, f"{index}-scan.pdf")
            with open_pages(file, "pdf", None, Settings()) as pdf:
                pdf.select(range(min(pages, pdf.page_count)))
                pdf.save(typed)
                print_to_scan(pdf, Scanner(), seed=index).save(scan)
            with patch.dict(os.environ, CLAUSEWISE_HOME=f"{scratch}/home-{index}"):
                compared = _compare(typed, scan)
            counts += compared
            by_file[file.name] = _share(compared["same_labels"], compared["labels"])
            scans.append(scan)
        announce("Timing it beside rapidocr's defaults")
        timings = _time_both(scans, Path(scratch))
    return {
        "files": len(files),
        "pages": counts["pages"],
        "unread_pages": counts["unread_pages"],
        "labels": counts["labels"],
        "same_labels": _share(counts["same_labels"], counts["labels"]),
        "extra_labels": counts["extra_labels"],
        "word_accuracy": _share(counts["same_words"], counts["words"]),
        "numbers": counts["numbers"],
        "number_accuracy": _share(counts["same_numbers"], counts["numbers"]),
        "illegible_numbers": counts["illegible_numbers"],
        "wrong_numbers": counts["wrong_numbers"],
        **timings,
        "same_labels_by_file": by_file,
    }


def print_to_scan(pdf: pymupdf.Document, scanner: Scanner, seed: int = 0) -> pymupdf.Document:
    import cv2
    import numpy as np

    random = np.random.default_rng(seed)
    scan = pymupdf.open()
    for page in pdf.pages():
        drawn = page.get_pixmap(dpi=scanner.dpi, colorspace=pymupdf.csGRAY)
        grey = np.frombuffer(drawn.samples, np.uint8).reshape(drawn.height, drawn.width)
        turn = cv2.getRotationMatrix2D((drawn.width / 2, drawn.height / 2), random.uniform(-1, 1) * scanner.skew, 1)
        skewed = cv2.warpAffine(grey, turn, (drawn.width, drawn.height), flags=cv2.INTER_CUBIC, borderValue=255)
        blurred = cv2.GaussianBlur(skewed.astype(np.float32), (0, 0), scanner.blur)
        noisy = np.clip(15 + 0.9 * blurred + random.normal(0, scanner.noise, grey.shape), 0, 255).astype(np.uint8)
        jpeg = cv2.imencode(".jpg", noisy, (cv2.IMWRITE_JPEG_QUALITY, scanner.quality))[1].tobytes()
        sheet = scan.new_page(width=page.rect.width, height=page.rect.height)
        sheet.insert_image(sheet.rect, stream=jpeg)
    return scan


def compare_texts(truth: str, read: str) -> Counter[str]:
    """Tokens are aligned in order. A wrong number stands where the truth has another, and shows no doubt."""
    expected, got = _TOKEN.findall(truth), _TOKEN.findall(read)
    counts = Counter("words" if _WORD.match(token) else "numbers" for token in expected)
    for change, start, end, first, last in SequenceMatcher(None, expected, got, autojunk=False).get_opcodes():
        if change == "equal":
            counts.update("same_words" if _WORD.match(token) else "same_numbers" for token in expected[start:end])
            continue
        numbers = [token for token in expected[start:end] if _NUMBER.match(token)]
        shown = [token for token in got[first:last] if _NUMBER.match(token) and token not in numbers]
        illegible = min(sum(UNREADABLE in token for token in shown), len(numbers))
        counts["illegible_numbers"] += illegible
        counts["wrong_numbers"] += min(sum(UNREADABLE not in token for token in shown), len(numbers) - illegible)
    return counts


def _compare(typed: Path, scan: Path) -> Counter[str]:
    truth = extract(typed, None, Settings())
    labels = Counter(clause.label for clause in truth.clauses)
    counts = Counter(pages=truth.pages, labels=labels.total())
    try:
        read = extract(scan, None, Settings())
    except UnreadableFileError:
        return counts + compare_texts(truth.text, "") + Counter(unread_pages=truth.pages)
    found = Counter(clause.label for clause in read.clauses)
    counts.update(same_labels=(labels & found).total(), extra_labels=(found - labels).total())
    return counts + compare_texts(truth.text, read.text) + Counter(unread_pages=len(read.unread_pages))


def _time_both(scans: list[Path], scratch: Path) -> dict[str, float]:
    """On the last page of a few scans, past any cover. Both have their models loaded, and ours starts from the PDF."""
    from rapidocr import RapidOCR

    from clausewise.extractors.scans.recogniser import model_path

    # With the paths given it cannot download, and they are those of its default models.
    models = {"Det": "PP-OCRv6_det_small", "Rec": "PP-OCRv6_rec_small", "Cls": "ch_ppocr_mobile_v2.0_cls_mobile"}
    paths = {f"{step}.model_path": str(model_path(f"{name}.onnx")) for step, name in models.items()}
    rapidocr = RapidOCR(params=paths | {"Global.log_level": "error"})
    timed = scans[:: max(len(scans) // _PAGES_TIMED, 1)][:_PAGES_TIMED]
    ours = theirs = 0.0
    for index, scan in enumerate(timed):
        with pymupdf.open(scan) as pdf:
            pdf.select([pdf.page_count - 1])
            pdf.save(sheet := scratch / "timed.pdf")
            picture = pdf.extract_image(pdf[0].get_images()[0][0])["image"]
        with patch.dict(os.environ, CLAUSEWISE_HOME=f"{scratch}/timed-{index}"), suppress(UnreadableFileError):
            started = time.perf_counter()
            extract(sheet, None, Settings())
        between = time.perf_counter()
        rapidocr(picture)
        ours, theirs = ours + between - started, theirs + time.perf_counter() - between
    return {
        "pages_timed": len(timed),
        "seconds_a_page": round(ours / len(timed), 2),
        "rapidocr_seconds_a_page": round(theirs / len(timed), 2),
        "times_faster": round(theirs / ours, 2),
    }


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
