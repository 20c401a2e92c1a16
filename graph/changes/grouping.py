"""Widen pairs of passages to groups, where a clause was split or merged, or two formats were cut differently."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from clausewise.graph.changes.edits import distance
from clausewise.graph.changes.pairing import in_order
from clausewise.graph.changes.words import NUMBER, Words, keys_of

Marks = Counter[tuple[str, ...]]

_MISSED = 0.6  # of a passage's marks, that the group beside it must lack in order to take it in
_RUN = 8  # words
_STRIDE = 3  # passages that may stand between two parts of a split clause


@dataclass
class Group:
    """Passages, by index and in order, that are compared as one text."""

    old: list[int]
    new: list[int]
    moved: bool = False


def group_passages(old: Words, new: Words, pairs: dict[int, int]) -> list[Group]:
    """Every passage of both versions is in exactly one group, so no word escapes comparison."""
    steady = set(in_order(list(pairs.items())))
    groups = [Group([before], [after], (before, after) not in steady) for before, after in sorted(pairs.items())]
    free_old = set(range(len(old.passages))) - pairs.keys()
    free_new = set(range(len(new.passages))) - set(pairs.values())
    for group in groups:
        if keys_in(old, group.old) != keys_in(new, group.new):
            lack = _marks(old, group.old)  # what the new side lacks; negative for what the old side does
            lack.subtract(_marks(new, group.new))
            while _widen(group.new, new, free_new, lack, 1) | _widen(group.old, old, free_old, lack, -1):
                pass
            _adopt_bare_number(group.old, old, free_old)
            _adopt_bare_number(group.new, new, free_new)
    groups = _joined(old, new, groups)
    groups += _rewritten(old, new, groups, free_old, free_new)
    return [*groups, *(Group([at], []) for at in sorted(free_old)), *(Group([], [at]) for at in sorted(free_new))]


def words_in(words: Words, passages: Iterable[int]) -> list[int]:
    return [word for at in passages for word in words.passages[at].words]


def keys_in(words: Words, passages: Iterable[int]) -> list[str]:
    return [words.keys[word] for word in words_in(words, passages)]


def _marks(words: Words, passages: Iterable[int]) -> Marks:
    keys = [key for key in keys_in(words, passages) if key != NUMBER]
    return Counter([*zip(keys), *pairwise(keys)])


def _number_marks(words: Words, at: int) -> Marks:
    """A passage that is only "Exhibit B" may be plain words in the other version."""
    keys = keys_of(words.document.quote(words.span(words.passages[at].words)))
    return Counter([*zip(keys), *pairwise(keys)])


def _widen(members: list[int], words: Words, free: set[int], lack: Marks, sign: int) -> bool:
    size = len(members)
    for step, edge in ((1, members[-1]), (-1, members[0])):
        at = edge + step
        while abs(at - edge) <= _STRIDE:
            marks = (_marks(words, [at]) or _number_marks(words, at)) if at in free else Marks()
            wanted = {mark: min(count, max(sign * lack[mark], 0)) for mark, count in marks.items()}
            if marks and (sum(wanted.values()) >= _MISSED * marks.total() or _holds_a_run(words, at, wanted)):
                lack.subtract({mark: sign * count for mark, count in marks.items()})
                free.remove(at)
                members.append(edge := at)
            at += step
    members.sort()
    return len(members) > size


def _holds_a_run(words: Words, at: int, wanted: Mapping[tuple[str, ...], int]) -> bool:
    """Whether the passage, whatever else it holds, begins or ends with words that the group lacks."""
    pairs = list(pairwise(key for key in keys_in(words, [at]) if key != NUMBER))
    return len(pairs) >= _RUN and any(all(wanted[pair] for pair in end) for end in (pairs[:_RUN], pairs[-_RUN:]))


def _adopt_bare_number(members: list[int], words: Words, free: set[int]) -> None:
    """One reading takes "Exhibit B" and its title for one clause, and another for two."""
    at = members[0] - 1
    if at in free and keys_in(words, [at]) == [NUMBER] and words.keys[words.passages[at + 1].words[0]] != NUMBER:
        free.remove(at)
        members.insert(0, at)


def _joined(old: Words, new: Words, groups: list[Group]) -> list[Group]:
    """Neighbours become one where words have crossed the line between them."""
    texts = [(keys_in(old, group.old), keys_in(new, group.new)) for group in groups]
    apart = [distance(*text) for text in texts]
    joined = [Group(group.old[:], group.new[:], group.moved) for group in groups[:1]]
    for at, (first, second) in enumerate(pairwise(groups)):
        beside = second.old[0] - first.old[-1] <= 1 and second.new[0] - first.new[-1] <= 1
        if beside and first.new[0] < second.new[-1] and apart[at] and apart[at + 1]:
            together = Group(sorted(first.old + second.old), sorted(first.new + second.new))
            if distance(keys_in(old, together.old), keys_in(new, together.new)) < apart[at] + apart[at + 1]:
                joined[-1].old += second.old
                joined[-1].new += second.new
                continue
        joined.append(Group(second.old[:], second.new[:], second.moved))
    return [Group(sorted(group.old), sorted(group.new), group.moved) for group in joined]


def _rewritten(old: Words, new: Words, groups: list[Group], free_old: set[int], free_new: set[int]) -> list[Group]:
    """A clause whose words are all new is the same clause, if it keeps its place and its heading or lack of one."""
    rewritten = []
    for before, after in ((-1, -1), *((group.old[-1], group.new[-1]) for group in groups)):
        while (before := before + 1) in free_old and (after := after + 1) in free_new:
            was, now = old.passages[before].clause, new.passages[after].clause
            alone = before + 1 not in free_old and after + 1 not in free_new
            if was.heading.casefold() != now.heading.casefold() or not (was.heading or alone):
                break
            free_old.remove(before)
            free_new.remove(after)
            rewritten.append(Group([before], [after]))
    return rewritten
