"""Say how the reading differs from the file as it looks in Word."""

from collections import Counter

from clausewise.extractors.word.content import SetAside

_PLURALS = {"chart or diagram": "charts or diagrams"}


def notices(changes: Counter[str], comments: int, aside: SetAside) -> list[str]:
    found = []
    if changes:
        found.append(f"The file has tracked changes ({_listed(changes)}); it was read as if all were accepted.")
    if aside.struck_passages:
        found.append(f"Struck-through text ({_counted(aside.struck_passages, 'passage')}) was read as deleted.")
    if comments:
        found.append(f"Margin comments ({comments}) are not part of the contract and were not read.")
    if aside.unread:
        found.append(f"Not read: {_listed(aside.unread)}. To have their words read, save the file as a PDF.")
    return found


def _listed(counts: Counter[str]) -> str:
    return ", ".join(_counted(count, noun) for noun, count in counts.most_common())


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else _PLURALS.get(noun, noun + 's')}"
