"""A copy of the contract's Word file with a review's comments, and its proposed wording as tracked changes."""

from dataclasses import dataclass

from clausewise.document.geometry import Span
from clausewise.errors import ClausewiseError
from clausewise.extractors.word.markup import Element
from clausewise.reports.labels import Labels
from clausewise.reports.locating import Locator
from clausewise.reports.markup.notes import Note, cover_note, with_notes
from clausewise.reports.markup.tracking import Editor
from clausewise.reports.original import Original
from clausewise.reports.review import Review
from clausewise.reports.word_text import WordText, open_word, saved
from clausewise.rules.proposals.proposing import Proposal


@dataclass(frozen=True)
class _Places:
    """Where a note's citations and its proposed wording are in the file's own text."""

    cited: list[Span | None]
    changed: Span | None


def marked_docx(review: Review, original: Original, lang: str) -> bytes:
    if original.format != "word":
        raise ClausewiseError(f"{original.path.name} is not a Word file, so it cannot take tracked changes")
    say, document = Labels(lang), original.graph.document
    main = open_word(original.path)
    text = WordText(main.element)
    locator = Locator(document, text.text)
    review, notes = with_notes(review, document, say)
    places = [_places(note, locator, tracked=bool(review.party) and _is_firm(note)) for note in notes]
    opening = _opening(text.text)
    # Runs are split for every note first, so that no later split cuts a run that is already marked.
    for span in (opening, *(span for place in places for span in (*place.cited, place.changed) if span)):
        text.runs(span)
    anchors = [[text.runs(span) if span else [] for span in (place.changed, *place.cited)] for place in places]
    editor = Editor(main, text.runs(opening))
    editor.comment([], cover_note(review, say, *[say("untracked")] * (not review.party)))

    made: dict[object, list[Element]] = {}  # two findings may ask for one change
    for note, (changed, *cited) in zip(notes, anchors, strict=True):
        change: list[Element] = []
        if note.proposal and changed:
            key = note.proposal.span if note.proposal.placement == "replace" else note.proposal.text
            change = made[key] = made.get(key) or _track(editor, note.proposal, changed)
        remarks = [say("tracked")] * bool(change) + [say("unplaced")] * bool(cited and not cited[0])
        editor.comment(cited[0] if cited else change, note.comment(say, *remarks, with_wording=not change))
        for runs in filter(None, cited[1:]):
            editor.comment(runs, [say("related", headline=note.headline)])
    return saved(main)


def _is_firm(note: Note) -> bool:
    """The contract is not changed on a finding in doubt, until a person has decided it."""
    return not note.finding.doubts or note.finding.decision is not None


def _places(note: Note, locator: Locator, *, tracked: bool) -> _Places:
    cited = [
        locator.locate(Span(citation.start, citation.end)) or locator.locate(locator.paragraph_at(citation.start))
        for citation in note.finding.citations
    ]
    changed = None
    if tracked and (proposal := note.proposal):
        found = locator.locate(proposal.span or locator.paragraph_at(proposal.span.end - 1))
        changed = found.span if found and found.exact else None
    return _Places([found.span if found else None for found in cited], changed)


def _opening(text: str) -> Span:
    start = len(text) - len(text.lstrip())
    return Span(start, text.index("\n", start)) if text.strip() else Span(0, 0)


def _track(editor: Editor, proposal: Proposal, runs: list[Element]) -> list[Element]:
    if proposal.placement == "replace":
        return editor.replace(runs, proposal.text)
    if proposal.own_paragraph:
        return editor.add_paragraph(runs[-1], proposal.heading, proposal.gap + proposal.text)
    return editor.add_sentence(runs[-1], proposal.gap + proposal.text)
