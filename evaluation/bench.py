"""Time the real `review` command from outside, so that start-up and imports count."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from clausewise.archive.store import Store
from clausewise.errors import ClausewiseError
from clausewise.inference.machine import available_cores, vector_instructions
from clausewise.pipeline.models import ModelSupply
from clausewise.pipeline.reviewing import analyse
from clausewise.settings import load_settings

_SPEED_SAMPLE_CHARACTERS = 2400


def benchmark(
    file: Path, party: str | None, model: str, announce: Callable[[str], None], *, quick: bool
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        reading = _whole_text_reading(file, model, Store(Path(home) / "store.sqlite3"), announce)
        announce("Timing a review")
        arguments = [
            "--model",
            model,
            *(["--party", party] if party else []),
            *(["--quick"] if quick else []),
        ]
        timing, report = _time_review(file, arguments, Path(home))
    run = report["run"]
    figures = {
        "file": report["file"],
        "pages": report["pages"],
        "model": run["model"],
        "cores": available_cores(),
        "vector_instructions": vector_instructions(),
        **timing,
        **{key: run[key] for key in ("stage_seconds", "model_calls", "prompt_tokens", "prompt_tokens_per_second")},
        "reused_tokens": sum(step["reused_tokens"] for step in run["steps"]),
        "answers_applied": sum(step["outcome"] == "applied" for step in run["steps"]),
    }
    if reading:
        tokens, sample_speed = reading
        # The faster of the two measured speeds, which is the less flattering to the review.
        speed = max(sample_speed, run["prompt_tokens_per_second"])
        figures |= {
            "text_tokens": tokens,
            "reading_tokens_per_second": round(speed, 1),
            "whole_text_seconds": round(tokens / speed, 1),
            "times_sooner": round(tokens / speed / timing["final_report_seconds"], 1),
        }
    return figures


def describe(figures: dict[str, Any]) -> str:
    rows = {key: value for key, value in figures.items() if key != "stage_seconds"}
    rows["vector_instructions"] = " ".join(figures["vector_instructions"])
    rows |= {f"stage {stage} seconds": seconds for stage, seconds in figures["stage_seconds"].items()}
    return "\n".join(f"{key.replace('_', ' '):<28}{value}" for key, value in rows.items())


def _whole_text_reading(
    file: Path, model: str, store: Store, announce: Callable[[str], None]
) -> tuple[int, float] | None:
    """The contract's length in the model's tokens, and the model's prompt speed on a stretch of it."""
    supply = ModelSupply(model, announce)
    document = analyse(file).survey.document
    ready = supply.get(document.language, store)[0] if supply.wanted else None
    if not ready:
        return None
    sample = document.text[len(document.text) // 2 :].encode()[:_SPEED_SAMPLE_CHARACTERS].decode(errors="ignore")
    completion = ready.model.complete([], sample, {"enum": [0]})
    return ready.model.count_tokens(document.text), completion.prompt_tokens / completion.prompt_seconds


def _time_review(file: Path, arguments: list[str], home: Path) -> tuple[dict[str, float], dict[str, Any]]:
    report, errors = home / "report.json", home / "stderr"
    settings = load_settings()
    limits = {
        "CLAUSEWISE_MAX_PAGES": str(settings.max_pages),
        "CLAUSEWISE_MAX_MEGABYTES": str(settings.max_megabytes),
    }
    command = [
        sys.executable,
        "-m",
        "clausewise.cli.app",
        "review",
        "--out",
        str(report),
        *arguments,
        "--",
        str(file),
    ]
    environment = os.environ | limits | {"CLAUSEWISE_HOME": str(home), "NO_COLOR": "1"}
    started = time.perf_counter()
    with (
        errors.open("wb") as stderr,
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr, env=environment
        ) as process,
    ):
        assert process.stdout is not None
        # The findings are printed above the key terms.
        shown = [time.perf_counter() - started for line in process.stdout if line.startswith(b"Key terms")]
        _, status, usage = os.wait4(process.pid, 0)
        finished = time.perf_counter() - started
    if status:
        raise ClausewiseError(
            errors.read_text(errors="replace").strip().rpartition("\n")[2].removeprefix("clausewise: ")
        )
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    timing = {
        "first_findings_seconds": round(shown[0], 2),
        "final_report_seconds": round(finished, 2),
        "peak_memory_megabytes": round(peak_bytes / 10**6),
    }
    return timing, json.loads(report.read_text(encoding="utf-8"))
