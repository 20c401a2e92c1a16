"""A review, stage by stage: extract, link, predict, check, judge, report."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from clausewise.agents.judge import Judge
from clausewise.agents.runner import StepRunner, StepTrace
from clausewise.archive.store import Store
from clausewise.document.contract import Document
from clausewise.errors import ClausewiseError, NotAContractError
from clausewise.extractors.formats import extract
from clausewise.graph.links import link
from clausewise.graph.proofreading.fault import Fault
from clausewise.graph.proofreading.faults import proofread
from clausewise.pipeline.changes.rulings import with_handles
from clausewise.pipeline.checking import run_checks
from clausewise.pipeline.deciding import with_saved_decisions
from clausewise.pipeline.key_clauses import key_clauses, predict
from clausewise.pipeline.models import ModelSupply
from clausewise.reports.review import Review, Run
from clausewise.retrieval.predictor import LANGUAGES, Candidate
from clausewise.rules.deal import find_kinds
from clausewise.rules.fields import read_fields
from clausewise.rules.findings import Finding
from clausewise.rules.parties import Party, find_parties, match_party
from clausewise.rules.playbooks.additions import find_additions
from clausewise.rules.playbooks.loading import read_playbook
from clausewise.rules.playbooks.overlay import Overlay
from clausewise.rules.proofreading import proofreading_findings
from clausewise.rules.provisions import KEY_CLAUSE_SCORE, Provision, Survey
from clausewise.rules.recognition import is_contract
from clausewise.settings import Profile, load_settings

if TYPE_CHECKING:
    from clausewise.pipeline.escalating import Reading, Remote

# Tokens that the model may read: about a fortieth and a tenth of an 80-page contract, and no limit.
TOKEN_BUDGETS: dict[Profile, int | None] = {"quick": 1200, "default": 4000, "thorough": None, "low-power": 1200}
_MOST_REMOTE_TOKENS = 4000  # a thorough review must not send the whole contract


@dataclass(frozen=True)
class Analysis:
    """All that can be known of a contract without a side or a model."""

    survey: Survey
    candidates: Sequence[Candidate]
    provisions: Sequence[Provision]
    stage_seconds: dict[str, float]
    barely_binding: bool
    faults: Sequence[Fault] = ()


@dataclass(frozen=True)
class Options:
    us: Party | None = None
    profile: Profile = "default"
    min_score: float = KEY_CLAUSE_SCORE
    playbook: Overlay = field(default_factory=Overlay)
    path: Path | None = None  # of the file, if the decisions that people made on it are to be applied


def review(
    path: str | PathLike[str],
    *,
    party: str | None = None,
    model: str | None = None,
    profile: Profile | None = None,
    min_score: float = KEY_CLAUSE_SCORE,
    password: str | None = None,
    playbook: str | PathLike[str] | None = None,
) -> Review:
    """Review a contract for `party`, or for no side. `model` is a catalogue name, a GGUF path or "none".

    With no `profile`, the one in the settings is used, or else the one that suits the device.
    """
    if profile is not None and profile not in TOKEN_BUDGETS:
        raise ClausewiseError(f"there is no profile {profile!r}; the profiles are {', '.join(TOKEN_BUDGETS)}")
    overlay = load_overlay(playbook)
    supply = ModelSupply(model, lambda _: None, profile)
    analysis = analyse(Path(path), password)
    us = match_party(party, analysis.survey.parties, analysis.survey.document.file) if party is not None else None
    options = Options(us, supply.profile, min_score, overlay, Path(path))
    return refine(analysis, options, draft(analysis, options), supply)


def load_overlay(path: str | PathLike[str] | None) -> Overlay:
    return Overlay() if path is None else read_playbook(Path(path))


def analyse(path: Path, password: str | None = None) -> Analysis:
    seconds: dict[str, float] = {}
    with _timed(seconds, "extract"):
        document = extract(path, password, load_settings())
    return analyse_document(document, seconds)


def analyse_document(document: Document, earlier_seconds: dict[str, float] | None = None) -> Analysis:
    seconds = dict(earlier_seconds or {})
    recognised = is_contract(document)
    if recognised == "no":
        unread = f" on the pages that have text ({len(document.unread_pages)} have none)" * bool(document.unread_pages)
        raise NotAContractError(
            f"{document.file} does not read as an English or Chinese contract{unread}; "
            "`clausewise parse` shows its text"
        )
    with _timed(seconds, "link"):
        graph = link(document)
    with _timed(seconds, "predict"):
        candidates = predict(document)
    with _timed(seconds, "check"):
        survey = Survey(graph, find_parties(document), candidates)
        provisions = survey.provisions(candidates)
        faults = proofread(document, graph.references)
    return Analysis(survey, candidates, provisions, seconds, barely_binding=recognised == "doubtful", faults=faults)


def draft(analysis: Analysis, options: Options) -> Review:
    """The review without a model: what is shown first, and all there is when no model can be had."""
    return _assemble(analysis, options, analysis.candidates, analysis.provisions)


def refine(
    analysis: Analysis,
    options: Options,
    first: Review,
    supply: ModelSupply,
    on_step: Callable[[StepTrace], None] = lambda _: None,
    remote: "Remote | None" = None,
) -> Review:
    local, reading = _judged(analysis, options, first, supply, on_step)
    if not remote:
        return local
    seconds = dict(local.run.stage_seconds)
    with _timed(seconds, "remote"):
        budget = TOKEN_BUDGETS[options.profile] or _MOST_REMOTE_TOKENS
        escalation = remote.reconsider(analysis.survey, reading, options.us, budget)
    run = replace(_run(local.run.model, options, seconds, local.run.steps), remote=escalation.run)
    if not escalation.reading:
        return replace(local, notices=(*local.notices, escalation.notice), run=run)
    final = _marked_remote(_marked(_assemble(analysis, options, *escalation.reading), first), local)
    about_models = (notice for notice in local.notices if notice not in (*first.notices, *final.notices))
    reworded = (notice.replace("Reviewed without a", "Reviewed without a local") for notice in about_models)
    return replace(final, notices=(*final.notices, *reworded, escalation.notice), run=run)


def _judged(
    analysis: Analysis, options: Options, first: Review, supply: ModelSupply, on_step: Callable[[StepTrace], None]
) -> tuple[Review, "Reading"]:
    reading: Reading = analysis.candidates, analysis.provisions
    if not supply.wanted:
        return replace(first, notices=(*first.notices, "Reviewed without a language model, as asked.")), reading
    seconds = dict(analysis.stage_seconds)
    store = Store()
    with _timed(seconds, "load"):
        ready, notices = supply.get(analysis.survey.document.language, store)
    if not ready:
        return replace(first, notices=(*first.notices, *notices), run=_run(None, options, seconds, ())), reading
    with _timed(seconds, "judge"):
        runner = StepRunner(ready.model, store)
        judge = Judge(analysis.survey, runner, ready.votes, TOKEN_BUDGETS[options.profile], on_step)
        reading = judge.review(analysis.candidates, options.us)
        final = _marked(_assemble(analysis, options, *reading), first)
    if options.profile == "thorough" and not ready.votes["stands"].earned:
        notices.append(f"{ready.model.name} read every sentence, but scored too low to add or drop a key clause.")
    if not any(vote.earned for vote in ready.votes.values()):
        notices.append(f"{ready.model.name} scored too low on every step to change anything in this report.")
    run = _run(ready.model.name, options, seconds, runner.trace)
    return replace(final, notices=(*final.notices, *notices), run=run), reading


def _marked(final: Review, first: Review) -> Review:
    before, after = set(map(_gist, first.findings)), set(map(_subject, (*final.findings, *final.dismissed)))
    return replace(
        final,
        findings=tuple(replace(f, changed_by_model=_gist(f) not in before) for f in final.findings),
        withdrawn=tuple(f for f in first.findings if _subject(f) not in after),
    )


def _marked_remote(final: Review, local: Review) -> Review:
    gists, withdrawn = set(map(_gist, local.findings)), set(map(_subject, local.withdrawn))
    scores = {(c.category, c.citations, c.score) for c in local.key_clauses}
    return replace(
        final,
        findings=tuple(replace(f, changed_by_remote_model=_gist(f) not in gists) for f in final.findings),
        withdrawn=tuple(replace(f, changed_by_remote_model=_subject(f) not in withdrawn) for f in final.withdrawn),
        key_clauses=tuple(
            replace(c, changed_by_remote_model=(c.category, c.citations, c.score) not in scores)
            for c in final.key_clauses
        ),
    )


def _assemble(
    analysis: Analysis, options: Options, candidates: Sequence[Candidate], provisions: Sequence[Provision]
) -> Review:
    survey, document = analysis.survey, analysis.survey.document
    slips = proofreading_findings(survey, analysis.faults, analysis.provisions, options.us)
    added = find_additions(survey, options.playbook, options.us)
    findings, checks = run_checks(survey, provisions, slips, options.us, options.playbook, added)
    fields = read_fields(survey, provisions)
    notices = [*document.warnings, *added.notices]
    if off := [*sorted(options.playbook.checks_off), *options.playbook.rules_off]:
        notices.append(f"Switched off in the playbook “{options.playbook.name}”: {', '.join(off)}.")
    if analysis.barely_binding:
        notices.append("This has almost no binding language. It may be a summary or part of a contract, not the whole.")
    if any(kind.foreign for kind in find_kinds(document)):
        notices.append(
            "The playbook is written for trade. It does not know the main risks of a financing, joint venture or job, "
            "so few findings here are no comfort."
        )
    if len(survey.parties) < 2:
        notices.append("Fewer than two parties were identified, so one-sided terms may have been missed.")
    if document.language.code not in LANGUAGES:
        notices.append(
            f"{document.language.name} key clauses are scored from model-labelled examples; the scores are rough."
        )
    assembled = Review(
        file=document.file,
        sha256=document.sha256,
        pages=document.pages,
        language=document.language.code,
        party=options.us.description if options.us else None,
        unread_pages=document.unread_pages,
        notices=tuple(notices),
        findings=with_handles(findings, document.sha256),
        withdrawn=(),
        fields=fields | {f"our_{name}" if name in fields else name: value for name, value in added.fields.items()},
        key_clauses=key_clauses(survey, candidates, analysis.candidates, provisions, options.min_score),
        checks=tuple(checks),
        run=_run(None, options, analysis.stage_seconds, ()),
    )
    return with_saved_decisions(assembled, document, options.path) if options.path else assembled


def _run(model: str | None, options: Options, seconds: dict[str, float], steps: Sequence[StepTrace]) -> Run:
    tokens, reading = sum(step.prompt_tokens for step in steps), sum(step.prompt_seconds for step in steps)
    return Run(
        model=model,
        profile=options.profile,
        token_budget=TOKEN_BUDGETS[options.profile],
        model_calls=sum(step.model_calls for step in steps),
        prompt_tokens=tokens,
        prompt_tokens_per_second=round(tokens / reading, 1) if reading else 0.0,
        seconds=round(sum(seconds.values()), 3),
        stage_seconds=seconds,
        steps=tuple(steps),
        playbook=options.playbook.name,
        playbook_sha256=options.playbook.sha256,
    )


def _subject(finding: Finding) -> tuple[object, ...]:
    return finding.check, finding.citations[:1]


def _gist(finding: Finding) -> tuple[object, ...]:
    return finding.title, finding.burdens, finding.severity, finding.doubts


@contextmanager
def _timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    seconds[stage] = round(time.perf_counter() - started, 3)
