"""Chinese words that say nothing of what a question or a passage is about."""

STOP_WORDS = frozenset(
    """
    什么 怎么 怎样 如何 哪些 哪个 哪里 多少 多久 是否 能否 可否 请问 我们 你们 他们 这个 那个 这份 的 吗 呢
    """.split()  # noqa: SIM905
)
