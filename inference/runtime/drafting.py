"""Greedy decoding by prompt lookup: guess that the text goes on as it did before, and check the guess in one pass."""

from collections.abc import Iterator, Sequence

from clausewise.inference.runtime.context import Context

# Tokens guessed, by the length of the echo so far. On a processor every guess costs time, and longer ones lose.
_GUESSES = {8: 3, 3: 1}


def greedy_tokens(context: Context, prompt: Sequence[int], limit: int, *, draft: bool) -> Iterator[int]:
    """Up to `limit` tokens after `prompt`. Each is the model's own likeliest, whatever was guessed."""
    written = 0
    text, unread, guessed = list(prompt), list(prompt), list[int]()
    while written < limit:
        start = context.length + len(unread)
        for kept, logits in enumerate(context.extend([*unread, *guessed], outputs=len(guessed) + 1)):
            text.append(int(logits.argmax()))
            written += 1
            yield text[-1]
            if guessed[kept : kept + 1] != text[-1:]:
                context.rewind(start + kept)
                break
        unread, guessed = text[-1:], guess(text)[: max(limit - written - 1, 0)] if draft else []


def guess(text: Sequence[int]) -> list[int]:
    """What followed the longest earlier occurrence of the text's last tokens."""
    echo, after = 0, 0
    for end in range(1, len(text)):
        length = 0
        while length < min(end, max(_GUESSES)) and text[end - 1 - length] == text[-1 - length]:
            length += 1
        if length >= echo:
            echo, after = length, end
    return next((list(text[after : after + count]) for needed, count in _GUESSES.items() if echo >= needed), [])
