"""The HTML report's words, and those that the portfolio adds."""

import tomllib
from functools import cache
from importlib.resources import files

from clausewise.reports.html.terms import term_of
from clausewise.reports.labels import Labels
from clausewise.reports.portfolio.measures import measure_of
from clausewise.reports.portfolio.results import Risk
from clausewise.rules.decision import Decision
from clausewise.rules.field import Field


class PortfolioLabels(Labels):
    def __call__(self, key: str, **values: object) -> str:
        if not (entry := _table()["page"].get(key)):
            return super().__call__(key, **values)
        return entry[self._column].split("|")[0 if values.get("n") == 1 else -1].format(**values)

    def name(self, group: str, key: str) -> str:
        entry = _table().get(group, {}).get(key)
        return entry[self._column] if entry else key if group == "unit" else super().name(group, key)

    def words(self, field: Field) -> str:
        """Its value; empty if it has none."""
        if (measure := measure_of(field)) and measure.unit == "business day":
            return f"{measure.figure} {self.name('unit', measure.unit)}"
        return self("semicolon").join(part.words for part in term_of("", field, self).parts)

    def status(self, field: Field) -> str:
        return self.field_status(field) or self.name("status", "found")

    def remarks(self, *notes: str | None, decision: Decision | None = None) -> str:
        prose = (self._translator.prose(note, "note", "doubt") for note in notes if note)
        return self("semicolon").join((*prose, *([self.decision(decision)] if decision else [])))

    def title(self, risk: Risk) -> str:
        return self._translator.phrase(risk.title, "finding")


@cache
def _table() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("labels.toml").read_text(encoding="utf-8"))
