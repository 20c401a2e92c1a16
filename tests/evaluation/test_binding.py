from clausewise.evaluation.binding import load_cases, read_case


def test_the_set_has_both_languages_in_each_part():
    cases = list(load_cases())
    assert len({case.text for case in cases}) == len(cases) >= 240
    assert len({(case.language, case.held_out) for case in cases}) == 4


def test_every_tuning_case_is_read_as_labelled():
    tuning = [case for case in load_cases() if not case.held_out]
    assert [case.text for case in tuning if read_case(case) != (case.kind, case.whose)] == []
