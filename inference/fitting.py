"""Fit a model to the device: its threads, its context, where it runs, and how much it is given to read."""

import hashlib
import json
import platform
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from clausewise.errors import ModelUnavailableError
from clausewise.inference import machine
from clausewise.inference.catalogue import CatalogueModel, find_language_model
from clausewise.inference.options import LoadOptions
from clausewise.settings import Profile, Settings, models_folder

# Tokens a second. Below the first a lighter model is tried first; below the second a review reads less.
_SLOWEST_MODEL = 4
_SLOWEST_FOR_DEFAULT_BUDGET = 7
_YARDSTICK = "smollm2-1.7b"
_SPEED_FILE = "speed.json"
_LOW_BATTERY_PERCENT = 50
_LOW_POWER_BILLIONS = 2
_SHORT_CONTEXT_TOKENS = 1024
_WORKING_MEGABYTES = 200  # llama.cpp's buffers, and the saved prefixes
# A token's keys and values take about this share of the file's size, up to a limit that larger models keep to.
_CACHE_SHARE, _MOST_CACHE_MEGABYTES = 1 / 5000, 0.2


class Device:
    """Each fact is read when it is first needed, and a setting overrides it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def battery_percent(self) -> int | None:
        return machine.battery_percent()

    @cached_property
    def gpus(self) -> list[tuple[str, int]]:
        from clausewise.inference import ggml

        return ggml.gpus()

    @cached_property
    def gigaflops(self) -> float:
        """Of one core. Measured once for each build and processor, so that one machine always chooses alike."""
        return _stored_gigaflops() or self.measure()

    def measure(self) -> float:
        """The speed now. The best so far is kept, since a busy machine measures low."""
        from clausewise.inference import ggml

        measured = round(ggml.measure_gigaflops(), 1)
        with suppress(OSError):  # the folder may be shared and read-only
            best = max(measured, _stored_gigaflops())
            models_folder().mkdir(parents=True, exist_ok=True)
            (models_folder() / _SPEED_FILE).write_text(json.dumps({_build_key(): best}))
        return measured

    def free_megabytes(self) -> int:
        return self._settings.model_megabytes or machine.free_megabytes()

    def threads(self, profile: Profile = "default") -> int:
        return 1 if profile == "low-power" else self._settings.threads or machine.model_threads()

    def tokens_a_second(self, model: CatalogueModel) -> float:
        """An estimate of how fast the processor reads a prompt: two operations for each weight."""
        return self.gigaflops * self.threads() / (2 * model.billions)

    def profile(self) -> tuple[Profile, str | None]:
        """For a review that names none, with the reason if it is not the default."""
        if self.battery_percent is not None and self.battery_percent < _LOW_BATTERY_PERCENT:
            return "low-power", "the battery is under half full"
        yardstick = find_language_model(_YARDSTICK)
        assert isinstance(yardstick, CatalogueModel)
        if self._is_slower(yardstick, _SLOWEST_FOR_DEFAULT_BUDGET):
            return "quick", "this processor is slow"
        return "default", None

    def too_heavy(self, model: CatalogueModel, profile: Profile) -> str | None:
        """Why a lighter model should be tried first."""
        if profile == "low-power" and model.billions > _LOW_POWER_BILLIONS:
            return f"{model.name} is too large for the low-power profile"
        return f"{model.name} would be too slow on this processor" if self._is_slower(model, _SLOWEST_MODEL) else None

    def options(self, model: CatalogueModel | Path, profile: Profile = "default") -> LoadOptions:
        """With a shorter context if the usual one does not fit in memory. Raises if that does not either."""
        free = self.free_megabytes()
        for context in (LoadOptions().context_tokens, _SHORT_CONTEXT_TOKENS):
            if (needed := megabytes_needed(model, context)) <= free:
                return LoadOptions(self.threads(profile), context, self._gpu_layers(needed))
        raise ModelUnavailableError(f"{model.name} needs {needed} MB of memory and only {free} MB is free")

    def _gpu_layers(self, needed: int) -> int:
        if self._settings.gpu_layers is not None:
            return self._settings.gpu_layers
        return -1 if sum(free for _, free in self.gpus) >= needed else 0

    def _is_slower(self, model: CatalogueModel, tokens_a_second: float) -> bool:
        try:
            slow = self.tokens_a_second(model) < tokens_a_second
        except ModelUnavailableError:  # a build that cannot be measured gets the benefit of the doubt
            return False
        return slow and not self._gpu_layers(megabytes_needed(model, LoadOptions().context_tokens))


def megabytes_needed(model: CatalogueModel | Path, context_tokens: int) -> int:
    """Beyond what the review already holds."""
    file = model.stat().st_size / 1e6 if isinstance(model, Path) else model.file_megabytes
    return round(file + context_tokens * min(file * _CACHE_SHARE, _MOST_CACHE_MEGABYTES) + _WORKING_MEGABYTES)


def _stored_gigaflops() -> float:
    with suppress(OSError, ValueError, TypeError, LookupError):
        return float(json.loads((models_folder() / _SPEED_FILE).read_bytes())[_build_key()])
    return 0.0


def _build_key() -> str:
    binding = find_spec("llama_cpp")
    built = Path(binding.origin).stat().st_mtime_ns if binding and binding.origin else 0
    return hashlib.sha256(repr((built, platform.machine(), machine.processor_instructions())).encode()).hexdigest()[:16]
