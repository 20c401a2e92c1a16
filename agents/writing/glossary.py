"""One rendering for each party and defined term, the same whichever clause is being translated."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from clausewise.agents.writing import prompts
from clausewise.agents.writing.checking import terms_in
from clausewise.agents.writing.harm import addresses_a_model, brought_in
from clausewise.agents.writing.stances import Names
from clausewise.graph.links import ClauseGraph
from clausewise.inference.chat import ChatModel, GenerationError
from clausewise.rules.party import Party

_TERM_TOKENS = 24
_RENDERING = {"en": re.compile(r"[\u4e00-\u9fff]{2,16}"), "zh": re.compile(r"[A-Za-z][A-Za-z -]{1,60}")}  # by source


class Glossary:
    """A name stays as it is. Any other term is looked up, or else put to the model alone, away from any clause."""

    def __init__(self, graph: ClauseGraph, parties: Sequence[Party], model: ChatModel | None) -> None:
        self._language, self._model, self._parties = graph.document.language.code, model, parties
        own_names = [name for party in parties for name in spellings(party)]
        terms = list(dict.fromkeys((*own_names, *(definition.term for definition in graph.definitions))))
        inflections = graph.document.language.references.terms.inflections
        self._terms = {form: term for term in terms for form in inflections(term)} | {term: term for term in terms}
        self._fixed: dict[str, str] = {}
        for term in terms:
            usual = known_renderings(self._language).get(term.lower())
            if usual or term in own_names:
                self._fixed[term] = usual if usual and usual not in self._fixed.values() else term
        self._asked: dict[str, str] = {}

    @property
    def names(self) -> Names:
        return {
            party.label: [*spellings(party), *(self._fixed[name] for name in spellings(party))]
            for party in self._parties
        }

    def entries(self, text: str) -> dict[str, str]:
        return {term: self._rendering(term) for term in terms_in(text, self._terms).values()}

    def _rendering(self, term: str) -> str:
        if term not in self._fixed and term not in self._asked:
            self._asked[term] = self._ask(term) or term
        return self._fixed.get(term) or self._asked[term]

    def _ask(self, term: str) -> str | None:
        if not self._model or addresses_a_model(term):
            return None
        try:
            pieces = self._model.write(
                prompts.prefix("term", self._language), prompts.request("term", term), _TERM_TOKENS
            )
            answer = "".join(pieces).strip(' \n.。"“”')
        except GenerationError:
            return None
        taken = answer in self._fixed.values()
        return (
            answer
            if _RENDERING[self._language].fullmatch(answer) and not taken and not brought_in(answer, term)
            else None
        )


def spellings(party: Party) -> list[str]:
    return [name for name in (*party.aliases, party.name) if name]


@cache
def known_renderings(language: str) -> dict[str, str]:
    """By the term in lower case."""
    pairs = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text(encoding="utf-8"))["pairs"]
    ordered = (pair if language == "en" else pair[::-1] for pair in reversed(pairs))
    return {term.lower(): rendering for term, rendering in ordered}
