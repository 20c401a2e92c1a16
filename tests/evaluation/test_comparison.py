from random import Random

from clausewise.evaluation.comparison import Tally
from clausewise.evaluation.redrafts import redraft_text
from clausewise.pipeline.parsing import read


def test_plants_are_found_in_the_redraft_and_only_there(supply, tmp_path):
    old = read(supply, None)
    plants = redraft_text(old, tmp_path / "new.docx", Random(1))
    redrafted, untouched = Tally(), Tally()
    redrafted.add(old, read(tmp_path / "new.docx", None), plants)
    untouched.add(old, old, plants)
    assert (redrafted.missed, redrafted.false) == ([], [])
    assert len(untouched.missed) == len(plants) > 7
