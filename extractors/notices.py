"""What a reader must be told about how any format was read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from clausewise.document.language import Language
from clausewise.extractors.characters import is_bilingual
from clausewise.extractors.source import Source

_FEWEST_HIDDEN_LETTERS = 2  # fewer are a stray number or mark
_TRADITIONAL, _SIMPLIFIED = "條約應為與務權", "条约应为与务权"


def notices(source: Source, text: str, language: Language) -> Iterator[str]:
    hidden = [line for line in source.hidden if sum(map(str.isalnum, line.text)) >= _FEWEST_HIDDEN_LETTERS]
    if hidden:
        pages = sorted({line.box.page for line in hidden} - {0})
        yield (
            f"Text that a reader cannot see{f', on {name_pages(pages)},' if pages else ''} was left out "
            f"({sum(len(line.text) for line in hidden):,} characters); `clausewise parse` shows it."
        )
    if source.translation or is_bilingual(text):
        yield (
            f"This is in two languages. Only the {language.name} wording is reviewed, "
            "and the two were not compared; check which one prevails."
        )
    if language.code == "zh" and sum(map(text.count, _TRADITIONAL)) > sum(map(text.count, _SIMPLIFIED)):
        yield "This is in traditional characters. The checks know simplified wording, so most will miss its terms."


def name_pages(pages: Sequence[int]) -> str:
    """ "pages 2, 5-7"."""
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pages), key=lambda item: item[1] - item[0])]
    listed = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
    return f"page{'s' * (len(pages) > 1)} {listed}"
