"""How people ask in Chinese for a key clause or a field."""

WORDINGS = {
    "Anti-Assignment": "转让 合同, 转让 权利, 转包",
    "Audit Rights": "审计, 查账",
    "Cap On Liability": "责任 上限, 赔偿 上限, 责任 限制, 赔偿 限额",
    "Change Of Control": "控制权, 被收购, 并购",
    "Exclusivity": "独家, 排他, 独占",
    "Insurance": "保险, 投保",
    "Ip Ownership Assignment": "知识产权 归",
    "License Grant": "许可 使用, 授权 使用",
    "Liquidated Damages": "违约金",
    "Minimum Commitment": "最低 采购, 最低 订",
    "Most Favored Nation": "最惠",
    "No-Solicit Of Employees": "挖角, 招揽 员工",
    "Non-Compete": "竞业, 不竞争",
    "Price Restrictions": "涨价, 调价, 价格 调整",
    "Renewal Term": "续约, 续期, 顺延",
    "Revenue/Profit Sharing": "分成, 利润 分配",
    "Rofr/Rofo/Rofn": "优先购买, 优先权",
    "Termination For Convenience": "任意 解除, 随时 解除, 提前 解除, 提前 终止",
    "Warranty Duration": "质保期, 保修期",
    "amount": "总价, 合同 金额, 价款",
    "confidentiality_tail": "保密期",
    "cure_period": "补救期, 纠正期",
    "effective_date": "生效",
    "expiry_date": "到期, 届满",
    "forum": "争议 解决, 仲裁, 管辖",
    "governing_law": "适用 法律, 准据法",
    "initial_term": "合同 期限, 有效期",
    "liability_cap": "责任 上限, 赔偿 上限, 赔偿 限额",
    "payment_term": "付款 期限, 账期, 付款 时间",
    "penalty_rate": "违约金, 滞纳金, 逾期 利息",
}

# How a contract is mentioned: 采购合同, 白桦公司, 与赤杨签订的协议.
CONTRACT = "合同|协议"
BESIDE_A_NAME = "公司|集团|签订|签署|之间|的"
