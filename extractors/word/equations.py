"""Write one of Word's equations on a line, so that a fraction does not read as one number."""

from clausewise.extractors.word.markup import Element, name

_BEFORE_PART = {"den": "/", "sup": "^", "sub": "_"}


def linear(element: Element) -> str:
    kind = name(element)
    if kind == "t":
        return element.text or ""
    text = "".join(linear(part) for part in element)
    if not text:
        return ""
    if kind in ("num", *_BEFORE_PART):
        return _BEFORE_PART.get(kind, "") + (text if text.isalnum() else f"({text})")
    if kind == "nary":
        sign = element.find("{*}naryPr/{*}chr")
        return ("∫" if sign is None else "".join(map(str, sign.values()))) + text
    return {"d": f"({text})", "rad": f"√({text})"}.get(kind, text)
