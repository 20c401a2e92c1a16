"""What `doctor` returns."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ModelFit:
    model: str
    installed: bool
    megabytes: int  # of memory, with the usual context
    tokens_a_second: float | None  # estimated; None for a file that is not in the catalogue
    context_tokens: int | None  # None if it does not fit in memory
    on_gpu: bool


@dataclass(frozen=True)
class Operation:
    """All the products of weights that are stored in one form and one place."""

    form: str
    place: str
    share_of_work: float
    share_of_time: float | None  # these two are measured only on the processor
    gigaflops: float | None  # on one core
    slow: bool


@dataclass(frozen=True)
class Problem:
    about: Literal["instructions", "operation", "memory", "speed", "gpu", "model"]
    problem: str
    remedy: str


@dataclass(frozen=True)
class Diagnosis:
    cores: int
    threads: int
    gigaflops: float  # on one core
    free_megabytes: int
    battery_percent: int | None  # None on mains power
    instructions_in_use: tuple[str, ...]
    processor_instructions: tuple[str, ...] | None  # None where the system does not list them
    gpus: tuple[str, ...]
    profile: str
    token_budget: int | None
    models: tuple[ModelFit, ...]  # in the order that an English contract tries them
    traced_model: str | None
    operations: tuple[Operation, ...]
    problems: tuple[Problem, ...]
