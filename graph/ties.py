"""The edges that say how one clause bears on another, typed by the words around each reference."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from clausewise.document.contract import Sentence
from clausewise.document.geometry import Span
from clausewise.graph.definitions import Definition
from clausewise.graph.lists import lead_ins
from clausewise.graph.references import Reference
from clausewise.graph.wording import Wording

TieKind = Literal["subject_to", "overrides", "excepts", "survives", "sets_off"]

_KINDS: dict[str | None, TieKind] = {
    "subject_to": "subject_to",
    "overrides": "overrides",
    "excepts": "excepts",
    "carves": "excepts",
    "sets_off": "sets_off",
}
_CUE_WITHIN = 110
_GROUND_WITHIN = 260
_CARVE_OUT_WITHIN = 450


@dataclass(frozen=True)
class Tie:
    """Read as "source overrides target". The words are the source's, but for `sets_off`, the target's."""

    source: str
    kind: TieKind
    target: str
    span: Span  # the words that justify it
    passage: Span | None = None  # the sentence meant in the target, where the words name no clause

    @property
    def inferred(self) -> bool:
        return self.passage is not None


def cited_ties(wording: Wording, references: Sequence[Reference]) -> Iterator[Tie]:
    forms = wording.document.language.ties
    for run in _runs(wording, references):
        mention = Span(run[0].span.start, run[-1].span.end)
        sentence = next(iter(wording.document.sentences_in(mention)), None)
        targets = [target for reference in run if reference.status == "resolved" for target in reference.targets]
        if not (sentence and targets) or forms.besides.match(wording.lowered, mention.end):
            continue
        after = forms.cue_after.match(wording.lowered, mention.end, sentence.span.end)
        cues = [(_KINDS[after.lastgroup], Span(mention.start, after.end()))] if after else []
        for kind, span in dict(cues + list(_cues_before(wording, sentence, mention))).items():
            for target in targets:
                ends = (target, sentence.clause) if kind == "sets_off" else (sentence.clause, target)
                if target != sentence.clause:
                    yield Tie(ends[0], kind, ends[1], span)


def event_ties(wording: Wording, uses: Sequence[tuple[Definition, Span]]) -> Iterator[Tie]:
    """A defined event, such as a "Supply Failure", sets off each clause whose condition names it."""
    document, forms = wording.document, wording.document.language.ties
    events = {term for term in {definition.term for definition, _ in uses} if forms.mishap.search(term)}
    for definition, use in uses:
        for sentence in document.sentences_in(use)[:1] if definition.term in events else ():
            start = max(sentence.span.start, use.start - _CUE_WITHIN)
            cues = list(forms.condition.finditer(wording.lowered, start, use.start))
            in_condition = cues and not forms.phrase_end.search(wording.lowered[cues[-1].end() : use.start])
            if in_condition and sentence.clause != definition.clause:
                yield Tie(definition.clause, "sets_off", sentence.clause, Span(cues[-1].start(), use.end))


def _runs(wording: Wording, references: Sequence[Reference]) -> list[list[Reference]]:
    """References listed together share the words before and after them."""
    gap = wording.document.language.ties.list_gap
    runs: list[list[Reference]] = []
    for reference in references:
        if runs and gap.fullmatch(wording.lowered, runs[-1][-1].span.end, reference.span.start):
            runs[-1].append(reference)
        else:
            runs.append([reference])
    return runs


def _cues_before(wording: Wording, sentence: Sentence, mention: Span) -> Iterator[tuple[TieKind, Span]]:
    forms, text = wording.document.language.ties, wording.lowered
    start = max(sentence.span.start, mention.start - _CARVE_OUT_WITHIN)
    cues = list(forms.cue_before.finditer(text, start, mention.start))
    reaching = [cue for cue in cues if _reaches(wording, cue, mention)]
    # In "except for a breach of Section 9", the breach is excepted and sets nothing off.
    qualifying = [cue for cue in reaching if cue.lastgroup != "sets_off"]
    if qualifying:
        # A "subject to" inside a list of exceptions belongs to the item.
        cue = next((cue for cue in reversed(qualifying) if cue.lastgroup != "subject_to"), qualifying[-1])
        yield _KINDS[cue.lastgroup], Span(cue.start(), mention.end)
        if reaching[-1]["sets_off"] and forms.ending.search(reaching[-1][0]):
            yield "sets_off", Span(reaching[-1].start(), mention.end)
        return
    for opening in lead_ins(wording.document, sentence)[-1:]:  # "The cap does not apply to: (a) Section 9"
        for cue in list(forms.cue_before.finditer(text, opening.span.start, opening.span.end))[-1:]:
            if cue["carves"] and not forms.carve_out_end.search(text[cue.end() : opening.span.end]):
                yield "excepts", Span(cue.start(), mention.end)
                return
    if reaching:
        yield "sets_off", Span(reaching[-1].start(), mention.end)


def _reaches(wording: Wording, cue: re.Match[str], mention: Span) -> bool:
    forms, between = wording.document.language.ties, wording.lowered[cue.end() : mention.start]
    if cue["carves"]:
        return not forms.carve_out_end.search(between)
    if cue["sets_off"] and forms.ground.search(between) and len(between) <= _GROUND_WITHIN:
        return not forms.carve_out_end.search(forms.aside.sub("", between))
    return len(between) <= _CUE_WITHIN and not forms.phrase_end.search(between)
