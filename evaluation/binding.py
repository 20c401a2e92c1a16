"""Score the reading of who is bound on `binding.toml`. A third of it is held out, and its misses are never shown."""

import re
import tempfile
import tomllib
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from clausewise.document.geometry import Span
from clausewise.extractors.formats import extract
from clausewise.graph.links import link
from clausewise.rules.parties import find_parties
from clausewise.rules.provisions import Survey
from clausewise.settings import Settings

_OPENINGS = {
    "en": "SUPPLY AGREEMENT\n\nThis Agreement is between Alder Foods Ltd (“Buyer”) and Birch Mills Inc. (“Supplier”)."
    "\n\n1. Supplier shall sell the Goods to Buyer.\n\n2. ",
    "zh": "采购合同\n\n甲方：青松食品有限公司\n\n乙方：白桦机械有限公司\n\n第一条 乙方应向甲方供货。\n\n第二条 ",
}
_VERB = re.compile("«(.+)»")


@dataclass(frozen=True)
class Case:
    language: str
    text: str
    kind: str
    whose: str

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.text.encode()) % 3 == 0


def evaluate_binding() -> dict[str, object]:
    """A case is right only if the kind, the parties and whether it is mutual all are."""
    answers = {case: read_case(case) for case in load_cases()}
    right = {case for case, answer in answers.items() if answer == (case.kind, case.whose)}

    def score(cases: Sequence[Case]) -> dict[str, object]:
        correct = len(right.intersection(cases))
        return {"cases": len(cases), "right": correct, "share_right": round(correct / len(cases), 3)}

    tuning, held_out = ([case for case in answers if case.held_out == held] for held in (False, True))
    return {
        "tuning": score(tuning),
        "held_out": score(held_out),
        **{f"held_out_{code}": score([case for case in held_out if case.language == code]) for code in _OPENINGS},
        "tuning_misses": [f"{case.text} read as {' of '.join(answers[case])}" for case in tuning if case not in right],
    }


def load_cases() -> Iterator[Case]:
    data = tomllib.loads(files(__package__).joinpath("binding.toml").read_text(encoding="utf-8"))
    for language, kinds in data.items():
        for kind, holders in kinds.items():
            yield from (Case(language, text, kind, whose) for whose, texts in holders.items() for text in texts)


def read_case(case: Case) -> tuple[str, str]:
    """The kind and the holder, read from a short contract around the case as a review would read them."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.txt")
        path.write_text(_OPENINGS[case.language] + _VERB.sub(r"\1", case.text).replace("\n", "\n\n"), encoding="utf-8")
        document = extract(path, None, Settings())
    survey = Survey(link(document), find_parties(document), ())
    # List labels and spacing may be normalised, but not the words from the verb to the end of its line.
    at = document.text.rindex(case.text.partition("«")[2].replace("»", "").partition("\n")[0])
    binding = survey.binding(document.sentences_in(Span(at, at + 1))[0], at)
    if binding is None:
        return "nothing", "unstated"
    if len(binding.parties) > 1:
        return binding.kind, "both" if binding.mutual else "uneven"
    holders = dict(zip(survey.parties, ("first", "second"), strict=True))
    return binding.kind, next((holders[party] for party in binding.parties), "unstated")
