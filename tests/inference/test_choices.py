import numpy as np
import pytest

from clausewise.inference.runtime.choices import PASS_TOKENS, Ballot, passes
from clausewise.inference.runtime.context import MAX_BRANCHES


def test_a_reply_is_as_likely_as_all_its_turns_together():
    ballot = Ballot((9,), {(0, 1, 3): "left, left", (0, 1, 4): "left, right", (0, 2): "right"})
    assert ballot.forks == {(9, 0): [1, 2], (9, 0, 1): [3, 4]}
    logits = {(9, 0): np.log([9, 6, 4, 9, 9]), (9, 0, 1): np.log([9, 9, 9, 1, 1])}
    assert ballot.likeliest(logits) == ("right", pytest.approx(0.4))


LONG = (0,) * PASS_TOKENS


@pytest.mark.parametrize(
    ("branches", "room", "added"),
    [
        ([(1, 2, 3), (1, 2, 4), (1, 2)], 100, [[3, 1, 0]]),
        ([(1, 2, 3), (1, 5, 6)], 4, [[3], [3]]),
        ([(*LONG, 1), (*LONG, 2), (3, 4)], 2000, [[PASS_TOKENS + 1, 1], [2]]),
        ([(token,) for token in range(MAX_BRANCHES + 1)], 100, [[1] * MAX_BRANCHES, [1]]),
    ],
)
def test_branches_share_a_pass_while_there_is_room(branches, room, added):
    assert [list(together.values()) for together in passes(branches, room)] == added
