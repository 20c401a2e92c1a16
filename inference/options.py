"""How a language model is loaded and run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LoadOptions:
    threads: int | None = None  # every available core if unset
    context_tokens: int = 2048  # the longest prompt with its answer
    gpu_layers: int = 0  # -1 for all; ignored by a build with no GPU backend
    # The rest change only speed and memory. `clausewise bench` switches them one at a time.
    flash_attention: bool = True
    repack: bool | None = None  # weights, for the vector unit; if unset, wherever that is faster
    keep_prefixes: bool = True  # in memory and on disk; otherwise only the last is kept
    draft: bool = True  # guess free text from the prompt, and check several tokens in one pass
