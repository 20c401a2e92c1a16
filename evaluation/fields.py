"""Score the key terms against the answers that CUAD's labellers typed, with no predictor and no model."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from difflib import SequenceMatcher
from multiprocessing import get_context
from pathlib import Path
from typing import Literal

from clausewise.document.contract import Document
from clausewise.evaluation.cuad import HELD_OUT_FOLDS, LabelledContract, plain, read_cuad
from clausewise.extractors.formats import extract
from clausewise.graph.links import link
from clausewise.inference.machine import available_cores
from clausewise.rules.fields import Field, NamedParty, read_fields
from clausewise.rules.parties import find_parties
from clausewise.rules.provisions import Survey
from clausewise.settings import Settings

# A hedged value is one shown as uncertain. An unanswered one is stated as found where the labellers gave none.
Verdict = Literal["right", "wrong", "hedged_right", "hedged_wrong", "no_value", "called_absent", "unanswered"]

_DAYS = {"d": 1, "w": 7, "m": 30, "y": 360}
_LENGTH = re.compile(r"(\d+)\)? ?([dwmy])[a-z]*")
_ALIASES = re.compile(r"\([^()]*\)|[“\"][^“”\"]*[”\"]")
_NO_NAME = re.compile(r"(?i)\bpart(?:y|ies)\b|collectively|together|individually|referred|^\W*$")
_ENTITY = re.compile(r"(?i)^the |\b(?:inc|incorporated|corp|corporation|co|company|l\.?l\.?c|ltd|limited|l\.?p)\b")
_POLITY = re.compile(r"(?i)^(?:the )?(?:(?:people.s |federal )?republic|state|commonwealth|province|kingdom) of ")


def evaluate_fields(cuad: Path, announce: Callable[[str], None]) -> dict[str, object]:
    contracts = read_cuad(cuad)
    verdicts = []
    with ProcessPoolExecutor(available_cores(), get_context("spawn")) as pool:
        for done, judged in enumerate(pool.map(_parse_and_judge, contracts), start=1):
            verdicts.append(judged)
            if done % 50 == 0:
                announce(f"Read the key terms of {done} of {len(contracts)}")
    return summarise(zip(contracts, verdicts, strict=True))


def score_documents(parsed: Iterable[tuple[LabelledContract, Document]]) -> dict[str, object]:
    """The same scores, for contracts that have been parsed already."""
    return summarise((contract, judge_fields(fields_of(document), contract.answers)) for contract, document in parsed)


def fields_of(document: Document) -> dict[str, Field]:
    """The shipped predictor has seen every CUAD contract, so the fields are read without it."""
    survey = Survey(link(document), find_parties(document), candidates=())
    return read_fields(survey, survey.provisions(()))


def judge_fields(fields: Mapping[str, Field], answers: Mapping[str, str]) -> dict[str, Verdict]:
    """An answer with a blank or redacted part, or one that is not a value of the field's kind, is not scored."""
    verdicts = {"parties": _judge_parties(fields["parties"], answers["Parties"])} if answers["Parties"].strip() else {}
    for name, (category, read, agree) in _COMPARISONS.items():
        field, expected = fields.get(f"optional_{name}", fields[name]), read(answers[category])
        if expected == ["perpetual"] and fields["term_type"].value == "indefinite":
            verdicts[name] = _verdict(fields["term_type"], right=True)
        elif expected and name == "expiry_date" and fields["term_type"].value == "indefinite":
            verdicts[name] = _verdict(fields["term_type"], right=False)
        elif expected:
            stated = read(field.value) if isinstance(field.value, str) else []
            verdicts[name] = _verdict(field, any(agree(a, b) for a in stated for b in expected))
        elif not answers[category].strip() and field.status == "found":
            verdicts[name] = "unanswered"
    return verdicts


def summarise(judged: Iterable[tuple[LabelledContract, Mapping[str, Verdict]]]) -> dict[str, object]:
    parts: dict[str, defaultdict[str, Counter[str]]] = {"tuned": defaultdict(Counter), "held_out": defaultdict(Counter)}
    for contract, verdicts in judged:
        part = parts["held_out" if contract.fold in HELD_OUT_FOLDS else "tuned"]
        for name, verdict in verdicts.items():
            part[name][verdict] += 1
            part["all"][verdict] += 1
    return {part: {name: _shares(counts) for name, counts in fields.items()} for part, fields in parts.items()}


def _shares(counts: Counter[str]) -> dict[str, object]:
    answers, found = counts.total() - counts["unanswered"], counts["right"] + counts["wrong"]
    return {
        "answers": answers,
        "share_right": round((counts["right"] + counts["hedged_right"]) / answers, 3) if answers else None,
        "share_right_and_found": round(counts["right"] / answers, 3) if answers else None,
        "share_of_found_wrong": round(counts["wrong"] / found, 3) if found else None,
        "verdicts": dict(sorted(counts.items())),
    }


def _parse_and_judge(contract: LabelledContract) -> dict[str, Verdict]:
    return judge_fields(fields_of(extract(contract.path, None, Settings())), contract.answers)


def _verdict(field: Field, right: bool) -> Verdict:
    if field.value is None:
        return "called_absent" if field.status == "absent" else "no_value"
    if field.status == "found":
        return "right" if right else "wrong"
    return "hedged_right" if right else "hedged_wrong"


def _judge_parties(field: Field, answer: str) -> Verdict:
    """Right only if every name that we give is in the answer, and every name in the answer is one of ours."""
    parties = [party for party in field.value or () if isinstance(party, NamedParty)]
    names = [_core(party.name) for party in parties if party.name]
    ours = [*names, *(_core(alias) for party in parties for alias in party.aliases)]
    theirs = list(_labelled_names(answer))
    none_added = all(name[:12] in _core(answer) or any(_alike(name, other) for other in theirs) for name in names)
    none_missed = all(any(_alike(own, name) for own in ours) for name in theirs)
    return _verdict(field, none_added and none_missed)


def _alike(ours: str, theirs: str) -> bool:
    """The typed answers have slips, such as a dropped letter."""
    return bool(ours) and (ours[:12] in theirs or theirs in ours or SequenceMatcher(None, ours, theirs).ratio() >= 0.85)


def _labelled_names(answer: str) -> Iterator[str]:
    names = (name.strip() for name in _ALIASES.sub("", answer).split(";") if not _NO_NAME.search(name))
    return filter(None, map(_core, names))


def _core(name: str) -> str:
    return plain(_ENTITY.sub("", name))


def _dates(text: str) -> list[str]:
    """The labellers often give two digits of a year, so the century is not compared."""
    if text.strip().lower() == "perpetual":
        return ["perpetual"]
    typed = re.fullmatch(r"(?P<m>\d\d?)/(?P<d>\d\d?)/(?:\d\d)?(?P<y>\d\d)", text.strip())
    match = typed or re.fullmatch(r"\d\d(?P<y>\d\d)-(?P<m>\d\d)-(?P<d>\d\d)", text)
    try:
        return [date(2000 + int(match["y"]), int(match["m"]), int(match["d"])).isoformat()] if match else []
    except ValueError:
        return []


def _within_a_day(ours: str, theirs: str) -> bool:
    """The labellers end a year from 1 May now on 30 April and now on 1 May."""
    if "perpetual" in (ours, theirs):
        return ours == theirs
    return abs((date.fromisoformat(ours) - date.fromisoformat(theirs)).days) <= 1


def _lengths(text: str) -> list[str]:
    return [str(int(count) * _DAYS[unit]) for count, unit in _LENGTH.findall(text.lower())]


def _places(text: str) -> list[str]:
    return list(filter(None, (plain(_POLITY.sub("", place.strip())) for place in re.split("[;,]| and ", text))))


_COMPARISONS: dict[str, tuple[str, Callable[[str], list[str]], Callable[[str, str], bool]]] = {
    "agreement_date": ("Agreement Date", _dates, str.__eq__),
    "effective_date": ("Effective Date", _dates, str.__eq__),
    "expiry_date": ("Expiration Date", _dates, _within_a_day),
    "renewal_term": ("Renewal Term", _lengths, str.__eq__),
    "non_renewal_notice": ("Notice Period to Terminate Renewal", _lengths, str.__eq__),
    "governing_law": ("Governing Law", _places, str.__eq__),
}
