"""Questions about the archive. One that counts or lists tests every contract; any other goes to the one it names."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from clausewise.agents.asking.conditions import Result, Reviewed
from clausewise.agents.asking.question import Question, read_question
from clausewise.agents.asking.sweep import Sweep, read_sweep
from clausewise.agents.asking.trail import AskStep, Trail
from clausewise.archive.store import Archived
from clausewise.errors import ClausewiseError
from clausewise.pipeline.asking.readers import Readers
from clausewise.pipeline.asking.stored import conversation_about, read_for, reviewed
from clausewise.pipeline.filters import Filters, matching, select
from clausewise.reports.answer import Answer, Match, support
from clausewise.retrieval.archive_search import ArchiveSearch

_FILES_NAMED = 8
_NEAREST = 20  # passages


def ask_archive(
    text: str, party: str | None, filters: Filters, readers: Readers, on_step: Callable[[AskStep], None]
) -> Answer:
    question, trail = read_question(text), Trail(on_step)
    if not readers.store.rows("SELECT 1 FROM archived LIMIT 1"):
        raise ClausewiseError("the archive is empty; run `clausewise batch DIR` first")
    selection = select(readers.store, filters, readers.announce)
    if not selection.files:
        raise ClausewiseError("no contract in the archive passes the filters")
    if question.has("sweeping") or question.has("total"):
        answer = _sweep(question, party, matching(readers.store, filters), readers, trail)
    else:
        answer = _ask_one(question, party, selection.files, readers, trail, on_step)
    ((unread,),) = readers.store.rows("SELECT count(*) FROM files WHERE problem IS NOT NULL")
    set_aside = [f"Files that `batch` could not read, and that this does not cover: {unread:,}."] * bool(unread)
    notices = (*answer.notices, *selection.notices, *set_aside, *readers.notices)
    return replace(answer, notices=tuple(dict.fromkeys(notices)))


def _ask_one(
    question: Question,
    party: str | None,
    files: dict[str, list[str]],
    readers: Readers,
    trail: Trail,
    on_step: Callable[[AskStep], None],
) -> Answer:
    with trail.step("search", question.text) as step:
        found = ArchiveSearch(readers.store, None, None).find(question.text, files, _NEAREST)
        meant = found.named if len(files) > 1 else tuple(files)
        if len(meant) == 1:
            step.done(Path(files[meant[0]][0]).name)
    if len(meant) != 1:
        nearest = list(dict.fromkeys(meant or [place.sha256 for place in found.places] or files))[:_FILES_NAMED]
        names = question.phrasing.listing([Path(files[sha256][0]).name for sha256 in nearest])
        request = question.phrasing.say("which_contract", files=names)
        return Answer(question.text, "needs_input", request, (), (), tuple(trail.steps))
    archived = next(archived for archived in readers.store.archived() if archived.sha256 == meant[0])
    answer = conversation_about(archived, reviewed(archived, party), readers).answer(question.text, on_step)
    lead = question.phrasing.say("in_contract", file=Path(archived.path).name, answer=answer.answer)
    return replace(answer, answer=lead, steps=(*trail.steps, *answer.steps))


def _sweep(question: Question, party: str | None, files: Iterator[Archived], readers: Readers, trail: Trail) -> Answer:
    phrasing, sweep = question.phrasing, read_sweep(question, datetime.date.today())
    understood = phrasing.listing([*sweep.descriptions] or [phrasing.say("all_contracts")])
    matches: list[Match] = []
    amounts: list[str | None] = []
    seen: set[str] = set()
    with trail.step("query_archive", understood) as step:
        for archived in files:
            if archived.sha256 in seen:  # a copy is not another contract
                continue
            seen.add(archived.sha256)
            contract = reviewed(archived, party)
            if match := _match(sweep, archived, contract, readers):
                matches.append(match)
                amount = contract.fields["amount"]
                amounts += [str(amount.value) if amount.status == "found" else None] * match.sure
        step.done(f"{len(seen)} contracts tested")
    matches.sort(key=lambda match: not match.sure)
    sure = [match for match in matches if match.sure]
    lead = phrasing.join(
        _totals(question, amounts) if sweep.totals else "",
        _count(question, sure, len(seen)),
        phrasing.say("unsure_matches", count=len(matches) - len(sure)) * (len(matches) > len(sure)),
    )
    return Answer(
        question=question.text,
        status="answered" if matches else "not_found",
        answer=lead,
        citations=tuple(citation for match in sure for citation in match.citations),
        cautions=(phrasing.say("read_as", conditions=understood),),
        steps=tuple(trail.steps),
        matches=tuple(matches),
    )


def _match(sweep: Sweep, archived: Archived, contract: Reviewed, readers: Readers) -> Match | None:
    results = [condition.test(contract) for condition in sweep.conditions]
    if sweep.rest and all(result.holds is not False for result in results):
        readers.announce(f"Reading {Path(archived.path).name}")
        results.append(read_for(sweep, archived, contract, readers))
    if any(result.holds is False for result in results):
        return None
    if sweep.totals:
        results.append(Result(True, contract.fields["amount"].citations[:1]))
    citations = dict.fromkeys(citation for result in results for citation in result.citations)
    sure = all(result.holds for result in results)
    return Match(archived.path, sure, tuple(support(citation, "answer", archived.path) for citation in citations))


def _count(question: Question, sure: Sequence[Match], total: int) -> str:
    wording = "many_matches" if len(sure) > _FILES_NAMED else "matches" if sure else "no_matches"
    files = question.phrasing.say("comma").join(Path(match.file).name for match in sure[:_FILES_NAMED])
    return question.phrasing.say(wording, count=len(sure), total=total, files=files)


def _totals(question: Question, amounts: Sequence[str | None]) -> str:
    """One for each currency: none is converted."""
    sums: dict[str, Decimal] = {}
    for figure, _, currency in (amount.partition(" ") for amount in amounts if amount):
        sums[currency] = sums.get(currency, Decimal(0)) + Decimal(figure)
    say, lacking = question.phrasing.say, Counter(amounts)[None]
    listed = question.phrasing.listing([f"{total} {currency}" for currency, total in sorted(sums.items())])
    return question.phrasing.join(
        say("total", sums=listed) * bool(sums), say("total_lacks", count=lacking) * bool(lacking)
    )
