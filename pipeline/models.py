"""Choose, fetch and load the language model, falling back down the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from clausewise.agents.check import REVIEW_EXAM, votes_for
from clausewise.agents.votes import Exam, Votes
from clausewise.archive.store import Store
from clausewise.document.language import Language
from clausewise.errors import ModelUnavailableError
from clausewise.inference.catalogue import LANGUAGE_MODELS, NO_MODEL, CatalogueModel, find_language_model
from clausewise.inference.chat import ChatModel
from clausewise.inference.download import pull
from clausewise.settings import load_settings

Source = CatalogueModel | Path


@dataclass(frozen=True)
class ReadyModel:
    model: ChatModel
    votes: Votes


class ModelSupply:
    """Loads each model at most once, and tries each at most once, however many contracts ask.

    A model named for this run must work. The one in the settings, or the catalogue's first, is only a
    preference.
    """

    def __init__(self, choice: str | None, announce: Callable[[str], None]) -> None:
        self._announce = announce
        self._required = choice is not None
        self._loaded: dict[Source, ChatModel] = {}
        self._failures: dict[Source | str, str] = {}
        self.choice = choice or load_settings().model or LANGUAGE_MODELS[0].name
        self._sources = self._resolve()

    @property
    def wanted(self) -> bool:
        return bool(self._sources)

    def best(self, language: str) -> ChatModel | None:
        """The first model that reads the language and can be had."""
        return next(filter(None, map(self._load, self._suitable(language))), None)

    def get(self, language: Language, store: Store, exam: Exam = REVIEW_EXAM) -> tuple[ReadyModel | None, list[str]]:
        """The best model with its votes, and what the report must say about the choice."""
        model = self.best(language.code)
        causes = list(self._failures.values())
        if model:
            votes = votes_for(model, language.code, store, self._announce, exam)
            return ReadyModel(model, votes), [f"{cause}, so {model.name} was used." for cause in causes]
        suitable = self._suitable(language.code)
        if len(suitable) < len(self._sources):
            lacking = "no other model in the catalogue reads" if suitable else f"{self.choice} does not read"
            causes.append(f"{lacking} {language.name}")
        return None, [f"Reviewed without a language model: {'; '.join(causes)}."]

    def _suitable(self, language: str) -> list[Source]:
        return [source for source in self._sources if isinstance(source, Path) or language in source.languages]

    def _resolve(self) -> list[Source]:
        if self.choice.lower() == NO_MODEL:
            return []
        try:
            first = find_language_model(self.choice)
        except ModelUnavailableError as error:
            if self._required:
                raise
            self._fail(self.choice, error)
            return list(LANGUAGE_MODELS)
        start = LANGUAGE_MODELS.index(first) + 1 if isinstance(first, CatalogueModel) else 0
        return [first] if self._required else [first, *LANGUAGE_MODELS[start:]]

    def _load(self, source: Source) -> ChatModel | None:
        if source not in self._loaded and source not in self._failures:
            from clausewise.inference.llama import LlamaModel

            try:
                path = pull(source, self._announce)
                self._loaded[source] = LlamaModel(path, source.name)
            except ModelUnavailableError as error:
                if self._required:
                    raise
                self._fail(source, error)
        return self._loaded.get(source)

    def _fail(self, source: Source | str, error: ModelUnavailableError) -> None:
        self._failures[source] = str(error)
        self._announce(f"{error}; trying the next model (`clausewise model use` sets the first)")
