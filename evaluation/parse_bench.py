"""How fast a text PDF parses beside other parsers, and how its cost grows with its length."""

import gc
import os
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

import pymupdf

from clausewise.errors import ClausewiseError
from clausewise.extractors.formats import extract
from clausewise.graph.links import link
from clausewise.settings import Settings

_RUNS = 3
_GROWTH = 10


def benchmark_parsing(path: Path, announce: Callable[[str], None]) -> dict[str, object]:
    """Each parser runs in a fresh process, after its imports. Times are wall time."""
    if path.suffix.lower() != ".pdf":
        raise ClausewiseError(f"{path.name} is not a PDF; the other parsers read only those")
    pages = extract(path, None, Settings()).pages
    announce("Clausewise")
    runs = [_apart(_ours, path) for _ in range(_RUNS)]
    seconds, graph_seconds, megabytes = (statistics.median(run[at] for run in runs) for at in range(3))
    with tempfile.TemporaryDirectory() as folder:
        announce(f"Clausewise, on {_GROWTH} times the pages")
        long_seconds, long_graph_seconds, long_megabytes = _apart(_ours, _repeated(path, Path(folder) / "long.pdf"))
    others: dict[str, object] = {}
    for name, module, parser in (
        ("pdfplumber", "pdfplumber", _pdfplumber),
        ("pymupdf_to_markdown", "pymupdf", _to_markdown),
    ):
        announce(name)
        theirs = _apart(parser, path)[0] if find_spec(module) else None
        others[name] = theirs and {"seconds": round(theirs, 2), "times_slower": round(theirs / seconds, 1)}
    return {
        "pages": pages,
        "seconds": round(seconds, 2),
        "peak_megabytes": round(megabytes),
        "graph_share_of_parse": round(graph_seconds / seconds, 2),
        "ten_times_the_pages": {
            "time": round(long_seconds / seconds, 1),
            "memory": round(long_megabytes / megabytes, 1),
            "graph_time": round(long_graph_seconds / graph_seconds, 1),
        },
        **others,
    }


def _apart(parser: Callable[[Path], tuple[float, ...]], path: Path) -> tuple[float, ...]:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(parser, path).result()


def _ours(path: Path) -> tuple[float, ...]:
    started = time.perf_counter()
    document = extract(path, None, Settings(max_pages=sys.maxsize))
    gc.collect()  # what parsing put off is its own cost
    parsed = time.perf_counter()
    link(document)
    return parsed - started, time.perf_counter() - parsed, _peak_megabytes()


def _pdfplumber(path: Path) -> tuple[float, ...]:
    import pdfplumber

    started = time.perf_counter()
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.extract_text()
            page.extract_tables()
            page.close()
    return (time.perf_counter() - started,)


def _to_markdown(path: Path) -> tuple[float, ...]:
    started = time.perf_counter()
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # it prints, and stdout is for the figures
    with pymupdf.open(path) as pdf:
        pdf.to_markdown()
    return (time.perf_counter() - started,)


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def _repeated(path: Path, copy: Path) -> Path:
    with pymupdf.open(path) as source, pymupdf.open() as long:
        for _ in range(_GROWTH):
            long.insert_pdf(source)
        long.save(copy)
    return copy
