import datetime
from dataclasses import replace
from functools import cache

import pytest

from clausewise.archive.parsed import keep_parsed, pack
from clausewise.archive.store import Store
from clausewise.pipeline.filters import Filters
from clausewise.pipeline.portfolio.contracts import Portfolio
from clausewise.pipeline.reviewing import Options, analyse, draft
from clausewise.reports.json_form import to_json
from clausewise.retrieval.chunks import make_chunks

SUPPLY = """SUPPLY AGREEMENT
Contract No. AM-2021-17
This Agreement is made on 1 March 2021 between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. (“Buyer”). \
The parties agree as follows:
1. Delivery. Supplier shall deliver the flour within ten days of each order.
2. Term.
2.1 This Agreement shall expire on 31 December 2024.
2.2 This Agreement shall automatically renew for successive one-year terms unless either party gives notice of \
non-renewal at least 90 days before the end of the then-current term.
3. Payment.
3.1 The total price is $120,000.
3.2 Overdue sums bear interest at 1% per month.
3.3 Buyer shall pay each invoice within thirty (30) days of receipt.
4. Changes. Supplier may increase its prices at any time in its sole discretion.
5. Law. This Agreement is governed by the laws of the State of Ohio."""
PURCHASE = """设备采购合同
合同编号：BH-2023-008
甲方（买方）：白桦示例食品有限公司
乙方（卖方）：赤杨示例机械有限公司
签订日期：2023年3月1日
双方订立本合同，条款如下：
第一条 价款 合同总价为人民币50万元。
第二条 付款 甲方应于验收后三十日内支付货款。
第三条 违约责任 乙方逾期交货的，每日按货款的千分之一支付违约金。
第四条 期限 本合同有效期自2023年3月1日起至2025年2月28日止。"""


class Archive:
    """A store that is filled from texts, as a batch would fill it."""

    supply, purchase = SUPPLY, PURCHASE

    def __init__(self, folder, read):
        self.folder, self.store, self._read = folder, Store(), read

    def add(self, name, text, unread_pages=()):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace("\n", "\n\n"), encoding="utf-8")
        document, review = self._read(text)
        self.store.add_document(document, path, make_chunks(document))
        keep_parsed(self.store, document.sha256, "version", pack(replace(document, unread_pages=unread_pages)))
        self.store.add_review(document.sha256, "options", to_json(replace(review, unread_pages=unread_pages)))
        return path

    def amend(self, *clauses, name="amendment.txt", title="AMENDMENT", date="5 June 2023", cites=None, **more):
        cites = cites or "the Supply Agreement dated 1 March 2021"
        stock = (
            "Except as amended by this Amendment, the Agreement shall remain in full force and effect.",
            "This Amendment shall be governed by the laws of the State of Texas.",
        )
        opening = (
            f"{title}\nThis Amendment is made on {date} between Alder Mills Ltd. (“Supplier”) and Birch Foods Inc. "
            f"(“Buyer”).\nThe parties entered into {cites} (the “Agreement”).\nThe parties agree as follows:"
        )
        numbered = (f"{number}. {clause}" for number, clause in enumerate((*clauses, *stock), start=1))
        return self.add(name, "\n".join((opening, *numbered)), **more)

    def supplement(self, clause, cites="于2023年3月1日签订了《设备采购合同》"):
        return self.add(
            "补充协议.txt",
            "补充协议\n甲方：白桦示例食品有限公司\n乙方：赤杨示例机械有限公司\n"
            f"鉴于双方{cites}（以下简称“原合同”），现达成补充协议如下：\n一、{clause}\n"
            "二、除本协议明确修改的条款外，原合同其余部分继续有效，双方应当继续履行。\n"
            "三、本协议自双方盖章之日起生效，双方应各执一份。\n签订日期：2024年5月6日",
        )

    def portfolio(self, on="2024-06-01", **filters):
        return Portfolio(Filters(**filters), datetime.date.fromisoformat(on))

    def rows(self, on="2024-06-01"):
        return {contract.row.file.rpartition("/")[2]: contract.row for contract in self.portfolio(on)}


@pytest.fixture(scope="session")
def read_text(tmp_path_factory):
    path = tmp_path_factory.mktemp("texts") / "contract.txt"

    @cache
    def read(text):
        path.write_text(text.replace("\n", "\n\n"), encoding="utf-8")
        analysis = analyse(path)
        return analysis.survey.document, draft(analysis, Options())

    return read


@pytest.fixture
def archive(tmp_path, home, read_text):
    return Archive(tmp_path / "contracts", read_text)
