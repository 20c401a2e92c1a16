"""What the agent asks of a language model, apart from how the model is run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, runtime_checkable


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Completion:
    pieces: tuple[tuple[str, float], ...]  # each token's text, and its probability among those allowed
    prompt_tokens: int  # read for this call
    reused_tokens: int  # taken from the KV cache instead
    prompt_seconds: float
    decode_seconds: float

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self.pieces)


@dataclass(frozen=True)
class Choice:
    question: str
    replies: tuple[str, ...]  # each in full, as the model would write it


class GenerationError(Exception):
    """The model could not answer: the prompt overflows its context, or llama.cpp failed."""


class ChatModel(Protocol):
    name: str
    fingerprint: str  # changes whenever the weights do

    def count_tokens(self, text: str) -> int: ...

    def complete(self, prefix: Sequence[Message], question: str, schema: dict[str, Any]) -> Completion:
        """Greedy JSON under `schema`. `prefix` is the part of the conversation that many calls share."""
        ...

    def write(self, prefix: Sequence[Message], request: str, max_tokens: int) -> Iterator[str]:
        """Greedy free text, piece by piece. Raises `GenerationError` if it has not ended within `max_tokens`."""
        ...


@runtime_checkable
class Chooser(Protocol):
    """A model whose logits can be read, so that a choice needs no decoding."""

    def choose(self, prefix: Sequence[Message], choices: Sequence[Choice]) -> list[Completion | GenerationError]:
        """For each choice, its likeliest reply as one piece.

        `prefix` may be kept on disk, so it must hold no contract text. Rounding depends on which choices are
        asked together, and on nothing that was asked before.
        """
        ...
