import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.rules.personal_data import find_personal_data


@pytest.mark.parametrize(
    ("text", "kind", "datum"),
    [
        ("By: /s/ Maren T. Okafor Title: President", "name", "Maren T. Okafor"),
        ("Attention: Lucía de Vries, Legal Department", "name", "Lucía de Vries"),
        ("Name: ____ PAT O’HARE", "name", "PAT O’HARE"),
        ("addressed to Ms. Lindqvist at once", "name", "Lindqvist"),
        ("Ivo Tarn\nChief Financial Officer", "name", "Ivo Tarn"),
        ("write to m.okafor+legal@mail.example.com.", "email", "m.okafor+legal@mail.example.com"),
        ("Fax No.: (202) 555-0143", "phone", "(202) 555-0143"),
        ("reach us on +44 20 7946 0958 daily", "phone", "+44 20 7946 0958"),
        (
            "at 18 Larch Road, Suite 4, Dayton, OH 45402 (the Site)",
            "address",
            "18 Larch Road, Suite 4, Dayton, OH 45402",
        ),
        ("Address: Lindenweg 4, 50667 Köln Tel: none", "address", "Lindenweg 4, 50667 Köln"),
        ("whose number is 000-12-3456", "id_number", "000-12-3456"),
        ("Passport No. X1234567", "id_number", "X1234567"),
        ("pay to GB33 BUKB 2020 1555 5555 55 by wire", "bank_account", "GB33 BUKB 2020 1555 5555 55"),
        ("Account Number: 0044-112233", "bank_account", "0044-112233"),
        ("charge 4111 1111 1111 1111 monthly", "card", "4111 1111 1111 1111"),
        ("Date of birth: 4 May 1980", "birth_date", "4 May 1980"),
        ("Tel.: (0999) 550143", "phone", "(0999) 550143"),
        ("Telefax (office) - 550143 / 550144, ask", "phone", "550143 / 550144"),
        ("Mob:\n5550 0143", "phone", "5550 0143"),
        ("Account No.:          00112233", "bank_account", "00112233"),
        ("Bank account (EUR): 00112233", "bank_account", "00112233"),
        ("Account № 00112233", "bank_account", "00112233"),
        ("D.O.B.: 04/05/1980", "birth_date", "04/05/1980"),
        ("represented by Ivo Tarn, who", "name", "Ivo Tarn"),
        ("Address:\n4 Rue des Aulnes, Lyon", "address", "4 Rue des Aulnes, Lyon"),
        ("its office at Lindenweg 4, 50667 Köln, Germany (Buyer)", "address", "Lindenweg 4, 50667 Köln, Germany"),
        ("its office at Lindenweg 4, Bremen. Buyer shall", "address", "Lindenweg 4, Bremen"),
        ("联系人及电话：林小禾、周示", "name", "林小禾、周示"),
        ("电话：010-00000000、00000001", "phone", "010-00000000、00000001"),
        ("银行账号：\n6200000000000000001", "bank_account", "6200000000000000001"),
        ("男，1990年1月2日出生", "birth_date", "1990年1月2日"),
        ("法定代表人（签字）：欧阳示例 日期：", "name", "欧阳示例"),
        ("联系人：林小禾电话：", "name", "林小禾"),
        ("乙方：周示", "name", "周示"),
        ("请致电13800000000。", "phone", "13800000000"),
        ("传真：010-00000000", "phone", "010-00000000"),
        ("邮箱lin@example.cn。", "email", "lin@example.cn"),
        ("身份证号码：11010119900101000X", "id_number", "11010119900101000X"),
        ("账号：6200 0000 0000 0001", "bank_account", "6200 0000 0000 0001"),
        ("住所：白桦市示例区青禾路8号 邮编：", "address", "白桦市示例区青禾路8号"),
        ("送至上海市示例区青禾路8号2楼即可", "address", "上海市示例区青禾路8号2楼"),
    ],
)
def test_a_datum_is_found_without_its_label(text, kind, datum):
    assert [(found.kind, text[found.span.start : found.span.end]) for found in find_personal_data(text)] == [
        (kind, datum)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Attention: General Counsel",
        "By: ________ Name: Title: Date:",
        "By: Alder Mills Ltd.",
        "Section 12.3 applies to $1,250,000.00 from 2027-01-31 for 30 Business Days.",
        "order 4111 1111 1111 1112 is no card",
        "Fax:\n2027-01-31",
        "Address:\n12. Notices are given in writing.",
        "at the Buyer's offices at Buyer's cost within 30 days",
        "本合同于2027年1月2日生效。",
        "代表(签字): 代表(签字):",
        "甲方：白桦示例食品有限公司",
        "联系人：________ 地址：________",
        "合同总价为13800000000元。",
    ],
)
def test_ordinary_wording_is_not_personal(text):
    assert find_personal_data(text) == []


@given(
    st.lists(st.sampled_from(["Name: ", "Al Roe", " ", "\n", "12 Elm Road", "a@b.co", "电话：", "555-0143", "1", ", "]))
)
def test_spans_are_in_order_and_apart(pieces):
    text = "".join(pieces)
    edges = [edge for found in find_personal_data(text) for edge in (found.span.start, found.span.end)]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
