import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.document import numerals


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("十", 10),
        ("十五", 15),
        ("一百零五", 105),
        ("一万五", 15_000),
        ("捌拾陆万", 860_000),
        ("二〇二七", 2027),
        ("两亿三千万", 230_000_000),
        ("条", None),
    ],
)
def test_chinese_numbers(text, value):
    assert numerals.read_chinese(text) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("forty-five", 45),
        ("One Hundred and Twenty", 120),
        ("two million five thousand", 2_005_000),
        ("soon", None),
    ],
)
def test_english_numbers(text, value):
    assert numerals.read_english(text) == value


@given(st.integers(1, 99))
def test_roman_numerals_round_trip(number):
    tens = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"]
    units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
    assert numerals.read_roman(tens[number // 10] + units[number % 10]) == number


@given(st.lists(st.integers(1, 9), min_size=5, max_size=5))
def test_capital_chinese_amounts_round_trip(digits):
    spelled = "".join(
        "零壹贰叁肆伍陆柒捌玖"[d] + unit for d, unit in zip(digits, ["万", "仟", "佰", "拾", ""], strict=True)
    )
    assert numerals.read_chinese(spelled) == int("".join(map(str, digits)))
