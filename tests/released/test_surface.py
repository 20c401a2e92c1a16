from tests.released.surface import offered, promised


def test_no_function_flag_setting_or_json_key_is_taken_back():
    assert sorted(promised() - offered()) == []


def test_all_that_is_offered_is_promised():
    assert sorted(offered() - promised()) == [], "if these are meant to stay, run python -m tests.released.surface"
