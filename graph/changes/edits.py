"""The differences between two sequences of words."""

from collections.abc import Hashable, Iterator, Sequence

from rapidfuzz.distance import Indel, Levenshtein

# Indel gives the plainer script, but keeps a bit for each pair of words. Levenshtein works in a band, in linear space.
_MOST_CELLS = 10**8
_CHANCE = 2  # words; so few in common between longer changes are a coincidence
_MARKS = frozenset(".,;:()-（）、，。")


def matching_runs(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int, int]]:
    """Where each run in common starts on either side, and its length."""
    before, after = _numbered(old, new)
    small = len(old) * len(new) <= _MOST_CELLS
    script = Indel.editops(before, after) if small else Levenshtein.editops(before, after, score_hint=64)
    return [(run.a, run.b, run.size) for run in script.as_matching_blocks() if run.size]


def distance(old: Sequence[str], new: Sequence[str]) -> int:
    if old == new:
        return 0
    return len(old) + len(new) - 2 * sum(size for _, _, size in matching_runs(old, new))


def differences(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, range]]:
    """Each stretch that was replaced. A rewritten phrase is one stretch, not the gaps between its chance matches."""
    stretches: list[tuple[range, range]] = []
    before = after = 0
    for at_old, at_new, size in (*matching_runs(old, new), (len(old), len(new), 0)):
        if at_old > before or at_new > after:
            stretches.append((range(before, at_old), range(after, at_new)))
            while len(stretches) > 1 and _runs_on(old, stretches[-2], stretches[-1]):
                last, first = stretches.pop(), stretches.pop()
                stretches.append((range(first[0].start, last[0].stop), range(first[1].start, last[1].stop)))
        before, after = at_old + size, at_new + size
    for gone, come in stretches:
        while gone and come and old[gone[0]] == new[come[0]]:
            gone, come = gone[1:], come[1:]
        while gone and come and old[gone[-1]] == new[come[-1]]:
            gone, come = gone[:-1], come[:-1]
        yield gone, come


def _runs_on(old: Sequence[str], first: tuple[range, range], second: tuple[range, range]) -> bool:
    between = range(first[0].stop, second[0].start)
    if len(between) > _CHANCE:
        return False
    smaller = min(max(map(len, first)), max(map(len, second)))
    return len(between) < smaller or (len(between) == 1 and old[between[0]] in _MARKS)


def _numbered(old: Sequence[Hashable], new: Sequence[Hashable]) -> tuple[list[int], list[int]]:
    """rapidfuzz compares hashes, and two words must never pass for one."""
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(w, len(numbers)) for w in old], [numbers.setdefault(w, len(numbers)) for w in new]
