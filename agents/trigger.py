"""The plan for `trigger`: from an event to the clauses that name it, then along the graph to all they set off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from clausewise.agents import aftermath
from clausewise.agents.conditions import Finder, Hit
from clausewise.agents.effects import Draft, Effect, finish, names, select
from clausewise.agents.outcomes import Outcomes
from clausewise.document.geometry import Span
from clausewise.graph.links import ClauseGraph
from clausewise.graph.ties import Tie
from clausewise.rules.events import Event, load_kinds
from clausewise.rules.parties import Party
from clausewise.rules.thresholds import Verdict, governing, judge

_HOPS = 2
_MOST_CITED = 4
_LONGEST_CITED = 2500
_ANY_BREACH = Verdict("conditional", ("The clause is about breach in general: check that this one qualifies.",))


def trace(graph: ClauseGraph, parties: Sequence[Party], event: Event) -> tuple[list[Effect], list[str]]:
    """The effects in order, and what the answer must say about itself."""
    finder = Finder(graph, parties, event)
    outcomes = Outcomes(finder)
    duties = [hit for kind, actor in event.kinds.items() for hit in finder.duties(kind, actor)]
    hits = [hit for kind, actor in event.kinds.items() for hit in finder.conditions(kind, actor)]
    drafts = _direct(finder, outcomes, duties, hits)
    ended = any(kind.ends for kind in event.kinds)
    if not (drafts or ended or outcomes.other_sides):
        duties, hits = finder.by_wording()
        drafts = _direct(finder, outcomes, duties, hits)
    actor = next((actor for actor in event.kinds.values() if actor), event.actor)
    is_breach = bool(duties) or (bool(drafts) and any(kind.breach for kind in event.kinds))
    if is_breach:
        for hit in _general_breach(finder, actor, drafts):
            drafts += outcomes.follow(hit)
    drafts += _along_edges(finder, outcomes, select(drafts)[0], actor)

    live = [draft for draft in select(drafts)[0] if draft.verdict.standing != "not_reached"]
    drafts += _cited(finder, live)
    rights = [draft for draft in live if draft.step == "termination"]
    if rights or ended:
        drafts += aftermath.after_termination(finder, rights, ended=ended)
    if drafts and (is_breach or any(kind.liability for kind in event.kinds)):
        drafts += aftermath.limits_on_liability(finder, actor if is_breach else frozenset())
    if drafts and any(kind.excusable for kind in event.kinds):
        drafts += aftermath.force_majeure(finder)
    drafts += aftermath.qualifiers(finder, select(drafts)[0])

    kept, dropped = select(drafts)
    return [finish(graph.document, draft) for draft in kept], list(_notices(finder, outcomes, kept, dropped))


def _direct(finder: Finder, outcomes: Outcomes, duties: list[Hit], hits: list[Hit]) -> list[Draft]:
    drafts = [
        Draft(
            step="duty",
            says=(f"{names(hit.case_of)}’s duty is at stake" if len(hit.case_of) == 1 else "This duty is at stake",),
            spans=hit.stipulation.spans,
            via=hit.via,
            verdict=hit.verdict,
            case_of=hit.case_of,
            weight=hit.weight,
        )
        for hit in duties
    ]
    for hit in hits:
        drafts += _defined_event(finder, hit) or outcomes.follow(hit)
    return drafts


def _defined_event(finder: Finder, hit: Hit) -> list[Draft]:
    """A definition has no outcome of its own: "Supply Failure" matters for the clauses that use it."""
    stipulation = hit.stipulation
    mishap = finder.document.language.ties.mishap
    for definition in finder.graph.definitions:
        defines = any(definition.span.overlaps(span) for span in stipulation.spans)
        if defines and mishap.search(definition.term) and (definition.stated or not stipulation.outcomes):
            subject = stipulation.subject(hit.cue)
            case_of = subject.parties if subject else frozenset()
            if hit.actor and case_of and not hit.actor & case_of:
                return []
            verdict = judge(governing(stipulation, hit.cue, None), finder.event.quantities)
            verdict += Verdict("conditional", ("Only if it meets the whole definition.",))
            says = (f"This is what the contract calls “{definition.term}”",)
            return [Draft("duty", says, stipulation.spans, hit.via, verdict, case_of, weight=hit.weight + 3)]
    return []


def _general_breach(finder: Finder, actor: frozenset[Party], drafts: Sequence[Draft]) -> Iterator[Hit]:
    """A clause about the breach of named sections is reached by its edges, if one of them is ours."""
    for hit in finder.conditions(load_kinds()["breach"], actor, general=True):
        stipulation = hit.stipulation
        limb = stipulation.limb_at(hit.cue.start)
        named = any(
            tie.kind == "sets_off" and stipulation.sentence.span.contains(tie.span)
            for tie in finder.graph.ties_to(stipulation.sentence.clause)
        )
        about_another = finder.names_another_event(stipulation.text[hit.cue.start : limb.end][:60], None)
        already = any(d.step == "termination" and d.spans[0] == stipulation.spans[0] for d in drafts)
        if not ((named and len(stipulation.limbs) == 1) or about_another or already):
            yield replace(hit, verdict=_ANY_BREACH)


def _along_edges(finder: Finder, outcomes: Outcomes, drafts: list[Draft], actor: frozenset[Party]) -> list[Draft]:
    """What a broken duty or a defined event sets off. What termination sets off is left to its own step."""
    document = finder.document
    found: list[Draft] = []
    seen: set[Tie] = set()
    sources = [draft for draft in drafts if draft.step == "duty"]
    for _ in range(_HOPS):
        reached = []
        for draft in sources:
            for clause in document.lineage(document.clause_at(draft.spans[0].start)):
                for tie in finder.graph.ties_from(clause.id):
                    if tie.kind != "sets_off" or tie in seen or not _is_about(finder, tie, draft):
                        continue
                    seen.add(tie)
                    stipulation = finder.stipulations.of(document.sentences_in(tie.span)[-1])
                    opening = document.quote(tie.span)[:12]
                    at = max(stipulation.text.find(opening, stipulation.own.start), stipulation.own.start)
                    via, cue = f"sets off: {clause.label}", Span(at, at + len(opening))
                    verdict = Verdict(draft.verdict.standing, (f"It depends on {clause.label}.",))
                    verdict = Verdict() if verdict.standing == "applies" else verdict
                    hit = Hit(stipulation, cue, via, None, actor, draft.case_of, verdict, draft.weight - 1)
                    reached += _defined_event(finder, hit) or outcomes.follow(hit)
        found += reached
        sources = [draft for draft in reached if draft.step == "duty"]
    return found


def _is_about(finder: Finder, tie: Tie, draft: Draft) -> bool:
    """One clause may define many events, and each has its own edges."""
    terms = finder.graph.terms_in(tie.span)
    defined_here = [term for term in terms if term.clause == tie.source]
    return not defined_here or any(term.span.overlaps(span) for term in defined_here for span in draft.spans)


def _cited(finder: Finder, drafts: Sequence[Draft]) -> list[Draft]:
    """Where a remedy or a penalty is set out in the clause that it cites."""
    document, found = finder.document, []
    qualifying = [tie.span for tie in finder.graph.ties]
    for draft in sorted((d for d in drafts if d.step in ("penalty", "remedy")), key=lambda d: -d.weight):
        source = document.clause_at(draft.spans[0].start)
        for target, mention in finder.graph.outgoing(source.id, "refers_to"):
            span = document.clause(target).span
            fresh = not any(span.overlaps(other.spans[0]) for other in (*drafts, *found))
            plain = draft.spans[0].contains(mention) and not any(words.contains(mention) for words in qualifying)
            if fresh and plain and len(span) <= _LONGEST_CITED:
                says, verdict = (f"{source.label} refers to this clause",), Verdict(draft.verdict.standing)
                found.append(Draft(draft.step, says, (span,), f"refers to: {source.label}", verdict, weight=draft.weight - 1))
    return found[:_MOST_CITED]


def _notices(finder: Finder, outcomes: Outcomes, kept: list[Draft], dropped: list[Draft]) -> Iterator[str]:
    if outcomes.other_sides and not kept:
        yield f"The contract provides for this only in the case of {names(outcomes.other_sides)}."
    shown = {finder.document.clause_at(draft.spans[0].start).label for draft in kept}
    labels = dict.fromkeys(finder.document.clause_at(d.spans[0].start).label for d in sorted(dropped, key=lambda d: d.spans))
    if more := [label for label in labels if label not in shown]:
        yield f"Also on the subject, and not shown: {'; '.join(more)}."
