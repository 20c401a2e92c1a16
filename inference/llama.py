"""A GGUF chat model run by llama.cpp. Decoding is greedy, and no cache changes an answer."""

import codecs
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import llama_cpp

from clausewise.inference.chat import Choice, Completion, GenerationError, Message
from clausewise.inference.options import LoadOptions
from clausewise.inference.runtime.choices import Ballot, passes
from clausewise.inference.runtime.context import Context, Logits, Tokens
from clausewise.inference.runtime.drafting import greedy_tokens
from clausewise.inference.runtime.grammar import MAX_JSON_TOKENS, decode_json
from clausewise.inference.runtime.prefix_files import PrefixFiles
from clausewise.inference.runtime.prefixes import Prefixes
from clausewise.inference.runtime.template import Template
from clausewise.inference.runtime.weights import Weights, fingerprint
from clausewise.settings import home_folder


class LlamaModel:
    """Serves one call at a time; a `write` lasts until its last piece is taken or it is dropped."""

    def __init__(self, path: Path, name: str, options: LoadOptions | None = None) -> None:
        self.name = name
        self.options = options = options or LoadOptions()
        self.fingerprint = fingerprint(path)
        self._weights = Weights(path, options)
        self._template = Template(self._weights)
        self._context = Context(self._weights, options)
        build = llama_cpp.__version__, llama_cpp.llama_print_system_info()
        kernels = options.gpu_layers, options.flash_attention, self._weights.repacked
        files = PrefixFiles(home_folder() / "prefixes", repr((self.fingerprint, build, kernels)))
        self._prefixes = Prefixes(self._context, files if options.keep_prefixes else None)

    def count_tokens(self, text: str) -> int:
        return len(self._weights.tokenize(text))

    def prompt_tokens(self, prefix: Sequence[Message], question: str) -> tuple[Tokens, list[int]]:
        """The tokens before the question, and from it on."""
        return self._template.tokens(prefix, question)

    def choose(self, prefix: Sequence[Message], choices: Sequence[Choice]) -> list[Completion | GenerationError]:
        shared, _ = self.prompt_tokens(prefix, "")
        ballots = [self._ballot(prefix, choice) for choice in choices]
        forks = dict.fromkeys(fork for ballot in ballots if isinstance(ballot, Ballot) for fork in ballot.forks)
        started = time.perf_counter()
        prefix_read = len(shared) - self._prefixes.enter(shared, fixed=True) if forks else 0
        logits: dict[Tokens, Logits] = {}
        added: dict[Tokens, int] = {}
        for together in passes(forks, self.options.context_tokens - len(shared)):
            logits |= zip(together, self._context.branch(list(together)), strict=True)
            added |= together
        seconds_a_token = (time.perf_counter() - started) / max(prefix_read + sum(added.values()), 1)

        results: list[Completion | GenerationError] = []
        for ballot in ballots:
            if isinstance(ballot, GenerationError):
                results.append(ballot)
                continue
            # Tokens that several choices share are put down to the first.
            read, prefix_read = prefix_read + sum(added.pop(fork, 0) for fork in ballot.forks), 0
            reused = max(len(shared) + max(map(len, ballot.forks), default=0) - read, 0)
            results.append(Completion((ballot.likeliest(logits),), read, reused, read * seconds_a_token, 0.0))
        return results

    def complete(self, prefix: Sequence[Message], question: str, schema: dict[str, Any]) -> Completion:
        shared, own = self._fitting_prompt(prefix, question, MAX_JSON_TOKENS)
        started = time.perf_counter()
        reused = self._prefixes.enter(shared)
        [logits] = self._context.extend(own)
        prompt_read = time.perf_counter()
        return Completion(
            pieces=decode_json(self._weights, self._context, logits, schema),
            prompt_tokens=len(shared) + len(own) - reused,
            reused_tokens=reused,
            prompt_seconds=prompt_read - started,
            decode_seconds=time.perf_counter() - prompt_read,
        )

    def write(self, prefix: Sequence[Message], request: str, max_tokens: int) -> Iterator[str]:
        shared, own = self._fitting_prompt(prefix, request, max_tokens)
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._prefixes.enter(shared)
        for token in greedy_tokens(self._context, own, max_tokens, draft=self.options.draft):
            if self._weights.ends_text(token):
                return
            yield decoder.decode(self._weights.piece(token))
        raise GenerationError(f"the text had not ended after {max_tokens} tokens")

    def _ballot(self, prefix: Sequence[Message], choice: Choice) -> Ballot | GenerationError:
        replies = {tuple(self._weights.tokenize(reply)): reply for reply in choice.replies}
        try:
            _, own = self._fitting_prompt(prefix, choice.question, max(map(len, replies)))
        except GenerationError as error:
            return error
        return Ballot(tuple(own), replies)

    def _fitting_prompt(self, prefix: Sequence[Message], question: str, room: int) -> tuple[Tokens, list[int]]:
        shared, own = self.prompt_tokens(prefix, question)
        if len(shared) + len(own) + room > self.options.context_tokens:
            raise GenerationError(f"the prompt is longer than the context of {self.options.context_tokens} tokens")
        return shared, own
