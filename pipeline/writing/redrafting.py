"""`redraft`: a clause moved to the playbook's position, for each finding against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from clausewise.agents.writing.checking import Assignment
from clausewise.agents.writing.passages import Piece, qualifications, statements
from clausewise.agents.writing.speech import speech_of
from clausewise.agents.writing.writer import Attempt
from clausewise.document.contract import Clause, Document
from clausewise.document.geometry import Span
from clausewise.pipeline.reviewing import Analysis, Options, draft
from clausewise.pipeline.writing.desk import Desk, Desks, clause_with_text, names_of
from clausewise.reports.writing import Passage, Stream
from clausewise.rules.findings import Finding
from clausewise.rules.party import Party
from clausewise.rules.proposals.precedents import load_drafting
from clausewise.rules.proposals.proposing import filled, propose


@dataclass(frozen=True)
class _Change:
    finding: Finding
    piece: Piece
    note: str  # on how the wording is to be used, or why there is none
    wording: str = ""  # to be used as it stands
    position: str = ""  # for the model to work into the clause; empty where it could add nothing


def redraft(analysis: Analysis, label: str, options: Options, desks: Desks) -> Stream:
    survey, document = analysis.survey, analysis.survey.document
    clause = clause_with_text(document, label)
    review = draft(analysis, options)
    changes = [
        _change(finding, piece, document, survey.parties, options)
        for finding in review.findings
        if (piece := _subject(finding, clause, document))
    ]
    desk = desks.open(document, "redraft") if any(c.position for c in changes) else Desk(document, "redraft")
    notices = []
    if not changes:
        side = f" for {options.us.label}" if options.us else ""
        notices.append(
            f"The playbook has no finding against this clause{side}, so there is no position to redraft it toward. "
            "That does not make it safe."
        )
    elif not options.us:
        notices.append("No --party was given, so each change is for the party that its finding burdens.")

    def passages() -> Iterator[Passage]:
        yield from (_written(change, desk, survey.parties) for change in changes)
        unchanged = () if changes else statements(document, clause.span)
        cited = (Span(c.start, c.end) for change in changes for c in change.finding.citations[1:])
        beside = {span: Piece(span, relation="read with") for span in cited if not span.overlaps(clause.span)}
        beside |= {piece.span: piece for piece in qualifications(survey.graph, clause)}
        yield from (desk.passage(piece, Attempt()) for piece in (*unchanged, *beside.values()))

    return Stream(desk.opening(clause, notices), passages())


def _subject(finding: Finding, clause: Clause, document: Document) -> Piece | None:
    """The statement in the clause that the finding is about."""
    for citation in finding.citations[:1]:
        cited = Span(citation.start, citation.end)
        if cited.overlaps(clause.span) and (pieces := list(statements(document, cited))):
            return Piece(Span(pieces[0].span.start, pieces[-1].span.end), pieces[0].lead_ins)
    return None


def _change(finding: Finding, piece: Piece, document: Document, parties: Sequence[Party], options: Options) -> _Change:
    precedent = load_drafting(document.language.code).precedent(finding.rule, finding.check)
    proposal = propose(finding, document, parties)
    # Rules that share wording are grades of one problem, so a user's limit on any of them binds the wording.
    own = [options.playbook.changes.get(rule) for rule in (finding.rule or "", *(precedent.rules if precedent else ()))]
    limits = [limit for change in own if change for limit in change.thresholds.values()]
    own_ask = bool(own[0] and own[0].ask)
    if proposal and precedent and proposal.placement == "replace" and not own_ask:
        days = [limit.size for limit in limits if limit.unit == "days"]
        period = (
            speech_of(document.language.code).days.format((max if precedent.longer else min)(days))
            if days
            else proposal.text
        )
        before, after = Span(piece.span.start, proposal.span.start), Span(proposal.span.end, piece.span.end)
        note = f"Only “{document.quote(proposal.span)}” changes, which needs no model."
        return _Change(finding, piece, note, document.quote(before) + period + document.quote(after))
    if own_ask or limits:
        return _Change(
            finding, piece, f"The stock wording may not meet your playbook. {finding.why} Ask: {finding.ask}"
        )
    if not (proposal and precedent):
        return _Change(finding, piece, f"The playbook has no wording for this. Ask: {finding.ask}")
    if proposal.placement == "new":
        return _Change(finding, piece, "Add it as a new clause.", proposal.in_full)
    position = filled(precedent.text, document, parties, finding.burdens[0])
    return _Change(finding, piece, "Add it after the clause.", proposal.text, position or "")


def _written(change: _Change, desk: Desk, parties: Sequence[Party]) -> Passage:
    finding, document = change.finding, desk.document
    heading = finding.title + (f" (for {' and '.join(finding.burdens)})" if finding.burdens else "")
    source = change.piece.text(document)
    assignment = Assignment("redraft", source, document.language.code, names_of(parties), change.position)
    attempt = desk.attempt(assignment) if change.position else Attempt()
    citations = tuple(map(document.cite, change.piece.spans))
    doubts = [f"Check: {doubt}" for doubt in finding.doubts]
    if attempt.text:
        notes = (f"In place of the quoted words, toward the playbook's: {change.position}", *doubts)
        return Passage("clause", heading, citations, "generated", attempt.text, notes)
    notes = tuple(filter(None, (change.note, attempt.reason, *doubts)))
    return Passage(
        "clause", heading, citations, "playbook" if change.wording else "quote", change.wording or source, notes
    )
