"""Whether a redraft takes the playbook's position and keeps the rest of the clause."""

import re
from collections.abc import Iterator

from clausewise.agents.writing import meaning
from clausewise.agents.writing.figures import Figures
from clausewise.agents.writing.speech import Speech
from clausewise.agents.writing.stances import Names, Voice

_POSITION_KEPT = 0.7  # of the words of the playbook's wording


def off_position(text: str, source: str, position: str, speech: Speech, names: Names) -> Iterator[str | None]:
    """A redraft must say all that the playbook does, and keep the figures that the playbook leaves alone."""
    voice = Voice(text, speech, names)
    wanted, written = Figures(position, speech), Figures(text, speech)
    if missing := written.lacking(wanted.all):
        yield f"drops the playbook's figure “{missing[0].written}”"
    replaced = {figure.kind for figure in wanted.all} - {"number"}
    own = wanted.lacking(Figures(source, speech).all)
    if dropped := written.lacking([figure for figure in own if figure.kind not in replaced]):
        yield f"drops the figure “{dropped[0].written}”"
    if stale := [figure for figure in own if figure.kind in replaced and written.holds(figure)]:
        yield f"keeps “{stale[0].written}” beside the playbook's figure"
    ours = Voice(position, speech, names)
    if len(ours.stems & voice.stems) < _POSITION_KEPT * len(ours.stems):
        yield "does not make the playbook's change"
    if blanks := [blank for blank in re.findall(r"\[[^][]+\]|【[^【】]+】", position) if blank not in text]:
        yield f"fills in or drops the blank {blanks[0]}"
    yield meaning.lost_stance(ours, voice)
    yield meaning.lost_qualification(ours, voice)
    yield meaning.lost_bound(ours, voice)
    if ours.denials and not voice.denials:
        yield "loses a negation"
    theirs = Voice(source, speech, names)
    if len(theirs.stems & voice.stems) < len(theirs.stems) / 2:
        yield "drops too much of the clause"
    yield meaning.lost_stance(theirs, voice)
    if left_out := theirs.parties - voice.parties:
        yield f"leaves out {min(left_out)}"
    if speech.exception.search(theirs.text) and not speech.kept_exception.search(voice.text):
        yield "loses an exception"
