from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clausewise.extractors.formats import extract
from clausewise.retrieval.topic_features import Passage, features_of
from clausewise.retrieval.topic_predictor import TOPICS, shipped_topic_model, topic_scores
from clausewise.settings import Settings

ENGLISH = {
    "Buyer shall pay every invoice within forty days of receipt.": {"Payment"},
    "Supplier shall defend and indemnify Buyer against third-party claims about the goods.": {"Indemnity"},
    "Buyer shall keep Supplier's Confidential Information secret and shall not disclose it.": {"Confidentiality"},
    "Supplier is not liable for delay caused by flood, war or other events beyond its control.": {"Force Majeure"},
    "Buyer may terminate this Agreement if Supplier fails to cure a material breach.": {"Termination for Cause"},
    "Supplier shall protect personal data as data protection laws require.": {"Data Protection"},
    "Any dispute shall be finally settled by arbitration in Singapore.": {"Dispute Resolution"},
    "Buyer may terminate this Agreement for convenience on ninety days' notice.": set(),
    "Supplier has no obligation to indemnify Buyer.": set(),
    "Cartons must be labelled in English.": set(),
}
CHINESE = {
    "甲方应于验收合格后二十日内付清全部货款。": {"Payment"},
    "本合同的解释适用中华人民共和国法律。": {"Governing Law"},
    "双方发生争议的，提交武汉仲裁委员会仲裁。": {"Dispute Resolution"},
    "乙方每迟延一日，应按货款的千分之一支付违约金。": {"Liquidated Damages"},
    "甲方可以提前四十五日通知乙方，随时解除本合同。": {"Termination for Convenience"},
    "乙方严重违约且拒不改正的，甲方有权解除本合同。": {"Termination for Cause"},
    "乙方承担的赔偿总额以合同金额为限。": {"Cap on Liability"},
    "乙方应为设备投保财产保险。": {"Insurance"},
    "乙方在三年内不得从事与甲方相竞争的业务。": {"Non-Compete"},
    "本合同届满后不自动续期。": set(),
    "甲方对采购量不作任何最低承诺。": set(),
    "纸箱上应印有中文标签。": set(),
}


def picked(document):
    categories, scores = topic_scores(document)
    return {
        document.quote(sentence.span): {categories[column] for column in np.flatnonzero(row >= 0.5)}
        for sentence, row in zip(document.sentences, scores, strict=True)
    }


@pytest.fixture
def read_text(tmp_path):
    def read(*lines):
        path = tmp_path / "contract.txt"
        path.write_text("\n\n".join(lines), encoding="utf-8")
        return extract(path, None, Settings())

    return read


@pytest.mark.parametrize(("expected", "number"), [(ENGLISH, "{}. "), (CHINESE, "第{}条 ")], ids=["en", "zh"])
def test_a_clause_is_found_by_its_wording_and_a_denial_is_not(read_text, expected, number):
    document = read_text(*(number.format(index) + clause for index, clause in enumerate(expected, start=1)))
    assert picked(document) == expected


def test_a_chinese_contract_gives_its_title_parties_and_date(read_text):
    opening = {
        "木材供应合同": {"Document Name"},
        "甲方（买方）：白桦示例家具有限公司": {"Parties"},
        "乙方（卖方）：赤杨示例林业有限公司": {"Parties"},
        "签订日期：2025年2月3日": {"Agreement Date"},
    }
    found = picked(read_text(*opening, "第一条 木材应当干燥。", "第二条 乙方送货到厂。"))
    assert {text: categories for text, categories in found.items() if categories} == opening


def test_a_list_item_takes_its_meaning_from_its_lead_in():
    item = Passage("连续两次交货不合格的；")
    ground = replace(item, lead_in="乙方有下列情形之一的，甲方有权解除合同：")
    model = shipped_topic_model("zh")
    alone, listed = model.probabilities([item, ground])[:, model.categories.index("Termination for Cause")]
    assert alone < 0.5 < listed


def test_chinese_covers_every_cuad_category_and_both_languages_the_topics(cuad):
    lines = (cuad / "categories.csv").read_text(encoding="utf-8").splitlines()[1:]
    assert set(shipped_topic_model("zh").categories) == {line.split(",")[0] for line in lines} | set(TOPICS)
    assert shipped_topic_model("en").categories == TOPICS


def test_a_document_without_sentences_has_no_rows(read_text):
    categories, scores = topic_scores(replace(read_text("1. Cartons must be labelled."), sentences=()))
    assert scores.shape == (0, len(categories))


def test_width_case_figures_and_blanks_do_not_change_the_features():
    first, second = (features_of([Passage(text)]) for text in ("ＮＥＴ：３０日", "net:____日"))
    assert np.array_equal(first.hashes, second.hashes)


@given(st.lists(st.text("甲方付款争议 pay0_，。\x00\U00020000", max_size=12), min_size=1, max_size=5))
def test_a_score_does_not_depend_on_the_passages_beside_it(texts):
    ngrams = shipped_topic_model("zh").ngrams
    passages = [Passage(text, heading=text[::-1]) for text in texts]
    apart = np.concatenate([ngrams.logits([passage]) for passage in passages])
    assert np.allclose(ngrams.logits(passages), apart, atol=1e-4)
