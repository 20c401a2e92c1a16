"""Who supplies and who buys, where the contract calls its parties by name rather than by role."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from clausewise.document.contract import Document
from clausewise.rules.events import load_kinds
from clausewise.rules.parties import Party, Side
from clausewise.rules.stipulations import Stipulations

_SENTENCES_READ = 25
_DUTIES: dict[str, Side] = {"late_delivery": "supplier", "late_payment": "buyer"}


def with_sides(document: Document, parties: Sequence[Party]) -> list[Party]:
    """One party must do most of the delivering and paying on one side; otherwise the sides stay unknown."""
    if len(parties) != 2 or any(party.side for party in parties):
        return list(parties)
    stipulations = Stipulations(document, parties)
    supplies: Counter[Party] = Counter()
    for key, side in _DUTIES.items():
        pattern = load_kinds()[key].patterns[f"{document.language.code}.duty"]
        sentences = (sentence for sentence in document.sentences if pattern.search(document.quote(sentence.span)))
        for _, sentence in zip(range(_SENTENCES_READ), sentences, strict=False):
            stipulation = stipulations.of(sentence)
            for actor in (stipulation.actor(cue) for cue in stipulation.cues(pattern)[:1]):
                if len(actor) == 1:
                    supplies.update(actor if side == "supplier" else set(parties) - actor)
    supplier, buyer = sorted(parties, key=lambda party: -supplies[party])
    if supplies[supplier] < max(2, 2 * supplies[buyer]):
        return list(parties)
    return [replace(party, side="supplier" if party is supplier else "buyer") for party in parties]
