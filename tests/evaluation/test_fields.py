from collections import defaultdict

import pytest

from clausewise.evaluation.fields import fields_of, judge_fields


@pytest.mark.parametrize(
    ("category", "answer", "name", "verdict"),
    [
        ("Effective Date", "3/1/31", "effective_date", "right"),
        ("Effective Date", "3/2/31", "effective_date", "wrong"),
        ("Effective Date", "", "effective_date", "unanswered"),
        ("Expiration Date", "2/29/32", "expiry_date", "hedged_right"),
        ("Governing Law", "Ohio", "governing_law", "called_absent"),
        ("Parties", 'Alder Fods Ltd ("Buyer"); Birch Mills Inc.', "parties", "right"),
        ("Parties", "Alder Foods Ltd; Birch Mills Inc.; Cedar Bank plc", "parties", "wrong"),
    ],
)
def test_a_field_is_judged_against_the_typed_answer(read, category, answer, name, verdict):
    document = read(
        "This Agreement is between Alder Foods Ltd (“Buyer”) and Birch Mills Inc. (“Supplier”).",
        "1. This Agreement takes effect on 1 March 2031.",
        "2. The term of this Agreement is one year.",
    )
    assert judge_fields(fields_of(document), defaultdict(str, {category: answer}))[name] == verdict
