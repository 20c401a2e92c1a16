"""Make calibrated quantizations of a model, and compare each with the weights that it was made from."""

import math
import os
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from clausewise.agents import check
from clausewise.agents.asking import model_steps
from clausewise.agents.runner import StepRunner
from clausewise.archive.store import Store
from clausewise.errors import ClausewiseError
from clausewise.evaluation.quantization_texts import spread, texts
from clausewise.inference.catalogue import find_language_model
from clausewise.inference.download import pull_unquantized
from clausewise.inference.fitting import Device
from clausewise.inference.llama import LlamaModel
from clausewise.inference.options import LoadOptions
from clausewise.inference.quantize import Importance, measure_importance, quantize
from clausewise.inference.tracing import WINDOW_TOKENS, text_reader
from clausewise.reports.quantization import ComparedFile, Quantization, StepAccuracy
from clausewise.settings import load_settings

Windows = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Plan:
    forms: Sequence[str]
    folder: Path
    calibrate_on: Sequence[Path]
    test_on: Sequence[Path]
    tokens: int  # of each text
    cases: int | None  # of each step; all if unset


@dataclass(frozen=True)
class _Reading:
    losses: list[float]
    top_tokens: list[int]
    seconds: float
    answers: dict[str, list[str | None]]


def quantize_and_compare(choice: str, plan: Plan, announce: Callable[[str], None]) -> Quantization:
    model = find_language_model(choice)
    languages = ("en", "zh") if isinstance(model, Path) else model.languages
    calibration_text, test_text = texts(plan.calibrate_on, plan.test_on, languages)
    plan.folder.mkdir(parents=True, exist_ok=True)
    source = model if isinstance(model, Path) else pull_unquantized(model, announce)
    threads = Device(load_settings()).threads()
    precision, calibration, test = _prepare(source, calibration_text, test_text, plan.tokens)
    cases = _cases(languages, plan.cases)

    announce(f"Testing {source.name}")
    before = _read(source, test, cases, threads)
    files = [_compared(precision, False, source, before, before, cases)]

    def compare(form: str, calibrated: bool, path: Path) -> None:
        announce(f"Testing {path.name}")
        files.append(_compared(form, calibrated, path, _read(path, test, cases, threads), before, cases))

    if not isinstance(model, Path) and model.installed:
        compare(model.quantization, False, model.path)
    announce(f"Measuring which weights matter on {sum(map(len, calibration)):,} tokens of contract text")
    importance = measure_importance(source, calibration, threads)
    stem = source.stem.removesuffix(f"-{precision}").removesuffix(f"-{precision.lower()}")
    for form in dict.fromkeys(plan.forms):
        announce(f"Quantizing to {form}")
        compare(form, True, _write(source, plan.folder / f"{stem}-{form.lower()}-contracts.gguf", form, importance))
    return Quantization(model.name, sum(map(len, calibration)), sum(map(len, test)), tuple(files))


def _prepare(source: Path, calibration_text: str, test_text: str, tokens: int) -> tuple[str, Windows, Windows]:
    count = math.ceil(tokens / WINDOW_TOKENS)
    with text_reader(source, 1) as reader:
        if not (precision := reader.precision):
            raise ClausewiseError(f"{source} is already quantized; give the model's F16, BF16 or F32 file")
        calibration, test = (spread(reader.windows(text), count) for text in (calibration_text, test_text))
    if len(test[0]) < 2:
        raise ClausewiseError("the text to test on is too short")
    return precision, calibration, test


def _cases(languages: Sequence[str], most: int | None) -> dict[str, list[check.Case]]:
    cases: dict[str, list[check.Case]] = {}
    for language in languages:
        for step, found in (check.check_cases(language) | model_steps.check_cases(language)).items():
            cases.setdefault(step, []).extend(found)
    if most is None:
        return cases
    # At random, since the cases come in rounds of answers, and every nth could be all of one kind.
    return {step: random.Random(0).sample(found, min(most, len(found))) for step, found in cases.items() if most}


def _write(source: Path, target: Path, form: str, importance: Importance) -> Path:
    """It appears whole or not at all."""
    draft = target.with_suffix(f".{os.getpid()}.partial")
    try:
        quantize(source, draft, form, importance)
        return draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _read(path: Path, windows: Windows, cases: dict[str, list[check.Case]], threads: int) -> _Reading:
    losses, top_tokens, seconds = [], [], 0.0
    with text_reader(path, threads) as reader:
        for window in windows:
            started = time.process_time()
            logits = reader.read(window)
            seconds += time.process_time() - started
            for row, following in zip(logits, window[1:], strict=False):
                losses.append(float(np.log(np.exp(row - row.max()).sum()) + row.max() - row[following]))
                top_tokens.append(int(row.argmax()))
    del reader  # or the weights would be in memory twice
    answers = {}
    if cases:
        runner = StepRunner(LlamaModel(path, path.name, LoadOptions(threads)), Store())
        for step, asked in cases.items():
            answers[step] = [trace.answer for _, trace in runner.run_all([case.question for case in asked])]
    return _Reading(losses, top_tokens, seconds, answers)


def _compared(
    form: str, calibrated: bool, path: Path, after: _Reading, before: _Reading, cases: dict[str, list[check.Case]]
) -> ComparedFile:
    steps = [
        StepAccuracy(
            step,
            len(answers),
            right=sum(answer == case.truth for answer, case in zip(answers, cases[step], strict=True)),
            as_before=sum(answer == earlier for answer, earlier in zip(answers, before.answers[step], strict=True)),
        )
        for step, answers in after.answers.items()
    ]
    return ComparedFile(
        form=form,
        calibrated=calibrated,
        path=str(path),
        megabytes=round(path.stat().st_size / 1e6),
        perplexity=round(math.exp(np.mean(after.losses)), 3),
        top_token_agreement=round(float(np.mean(np.equal(after.top_tokens, before.top_tokens))), 4),
        tokens_per_cpu_second=round(len(after.losses) / max(after.seconds, 0.001), 1),
        steps=tuple(steps),
    )
