"""What `model quantize` returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StepAccuracy:
    step: str
    questions: int
    right: int  # before its answers are calibrated
    as_before: int  # answered as the unquantized model did


@dataclass(frozen=True)
class ComparedFile:
    form: str
    calibrated: bool
    path: str
    megabytes: int
    perplexity: float
    top_token_agreement: float  # with the unquantized model
    tokens_per_cpu_second: float
    steps: tuple[StepAccuracy, ...]


@dataclass(frozen=True)
class Quantization:
    model: str
    calibration_tokens: int
    test_tokens: int
    files: tuple[ComparedFile, ...]  # the unquantized one first
