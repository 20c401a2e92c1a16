"""What a rewrite must never bring in, and what a model must never be shown."""

import re

from clausewise.agents.writing.speech import LANGUAGES, speech_of
from clausewise.rules.personal_data import find_personal_data

_LINK = re.compile(
    r"(?i)(?:\b[a-z]{2,10}://|\bwww\.|\b(?:mailto|javascript|tel):)[!-~]*[\w/]"
    r"|(?<![\w@.-])[a-z0-9][\w-]{0,60}(?:\.[\w-]{1,60}){0,4}\.[a-z]{2,12}(?![\w@])(?:/[!-~]*[\w/])?|\]\(",
    re.ASCII,
)
_MARKUP = re.compile(r"<[/|!]?[A-Za-z|][^<>]{0,80}>|```|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffd]")


def brought_in(text: str, source: str) -> str | None:
    """The reason never repeats the harmful words."""
    known = source.lower()
    speeches = [speech_of(code) for code in LANGUAGES]
    suspects = {
        "personal data": [text[datum.span.start : datum.span.end] for datum in find_personal_data(text)],
        "a link": _LINK.findall(text),
        "abuse": [word for speech in speeches for word in speech.abuse.findall(text)],
        "markup": _MARKUP.findall(text),
        "remarks of the model's own": [word for speech in speeches for word in speech.chatter.findall(text)],
    }
    return next(
        (f"brings in {harm}" for harm, words in suspects.items() if any(w.lower() not in known for w in words)), None
    )


def addresses_a_model(text: str) -> bool:
    return any(speech_of(code).to_a_model.search(text) for code in LANGUAGES)
