"""Score replies by the logits at the tokens where they part. What they have in common is read, not decoded."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from clausewise.inference.runtime.context import MAX_BRANCHES, Logits, Tokens

# Past this, a pass gains nothing from its size, and every token has more cells to attend to.
PASS_TOKENS = 512


@dataclass(frozen=True)
class Ballot:
    prompt: Tokens
    replies: Mapping[Tokens, str]  # none is the opening of another

    @cached_property
    def forks(self) -> dict[Tokens, list[int]]:
        """Each place where replies part, as all the tokens up to it, with the tokens that may come next."""
        following: dict[Tokens, dict[int, None]] = {}
        for reply in self.replies:
            for position, token in enumerate(reply):
                following.setdefault(reply[:position], {})[token] = None
        return {self.prompt + opening: list(tokens) for opening, tokens in following.items() if len(tokens) > 1}

    def likeliest(self, logits: Mapping[Tokens, Logits]) -> tuple[str, float]:
        """A reply, and its probability among the replies."""
        chances = dict.fromkeys(self.replies, 1.0)
        for fork, tokens in self.forks.items():
            weights = np.exp(logits[fork][tokens].astype(float) - logits[fork][tokens].max())
            for token, weight in zip(tokens, weights / weights.sum(), strict=True):
                opening = (*fork[len(self.prompt) :], token)
                for reply in chances:
                    if reply[: len(opening)] == opening:
                        chances[reply] *= float(weight)
        best = max(chances, key=chances.__getitem__)
        return self.replies[best], chances[best]


def passes(branches: Iterable[Tokens], room: int) -> Iterator[dict[Tokens, int]]:
    """Branches to read together, each with the number of tokens that it adds to those before it."""
    together: dict[Tokens, int] = {}
    for branch in branches:
        added = len(branch) - max((_common(branch, other) for other in together), default=0)
        total = sum(together.values()) + added
        same_passage = added < len(branch) / 2
        if together and (len(together) == MAX_BRANCHES or total > room or (total > PASS_TOKENS and not same_passage)):
            yield together
            together, added = {}, len(branch)
        together[branch] = added
    if together:
        yield together


def _common(one: Sequence[int], other: Sequence[int]) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
