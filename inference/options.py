"""How a language model is loaded and run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LoadOptions:
    threads: int | None = None  # every available core if unset
    context_tokens: int = 2048  # the longest prompt with its answer
    gpu_layers: int = 0  # -1 for all; ignored by a build with no GPU backend
    # The rest change only speed and memory. `clausewise bench` switches them one at a time.
    flash_attention: bool = False
