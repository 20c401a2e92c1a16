"""What `model check` returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StepScore:
    command: str
    step: str
    language: str
    cases: int
    decided: int  # the cases on which its answer would have been applied
    right: int  # of those
    passed: bool  # this check
    may_decide: bool  # the same, unless a score ships with Clausewise, which then counts instead


@dataclass(frozen=True)
class ModelCheck:
    model: str
    scores: tuple[StepScore, ...]
