"""English words that say nothing of what a question or a passage is about."""

STOP_WORDS = frozenset(
    """
    a about am an and any are as at be been being but by can could did do does for from had has have he her here hereby
    herein hereof hereto hereunder him his how i if in into is it its may me might must my of on or our s shall she
    should so some such than that the their them then there thereof thereto these they this those to us was we were
    what when where whether which who whom whose why will with would you your
    """.split()  # noqa: SIM905
)
