"""Give each glyph on a PDF page a string of its own, so that the others stay in place when it is removed.

MuPDF 1.28 loses the width of a glyph that it removes from the middle of a string, and the rest of the line shifts left.
"""

import re
from collections.abc import Mapping

import pymupdf

STRING = rb"\((?:\\.|[^\\()])*+\)|<[0-9A-Fa-f]*>"
_INSTRUCTION = re.compile(
    rb"(?s)(?P<single>" + STRING + rb")(?P<shown>\s*Tj)?"
    rb"|(?P<array>\[(?:" + STRING + rb"|[-+.\d\s])*+\]\s*TJ)"
    rb"|/(?P<font>[^\s/<>\[\]()]+)\s+[-+.\d]+\s+Tf"
    rb"|(?<![^\s>)\]])(?P<state>[qQ])(?![^\s/<(\[])"
)
_BYTE = re.compile(rb"(?s)\\[0-7]{1,3}|\\.|.")


def separate_glyphs(page: pymupdf.Page) -> None:
    page.clean_contents()
    fonts = page.get_fonts(full=True)
    for xref, holder in (*((x, 0) for x in page.get_contents()), *((form[0], form[0]) for form in page.get_xobjects())):
        widths = {font[4].encode(): _code_length(font[2], font[5]) for font in fonts if font[6] == holder}
        page.parent.update_stream(xref, _separated(page.parent.xref_stream(xref), widths))


def _code_length(kind: str, encoding: str) -> int:
    """In bytes; 0 where it varies."""
    return 1 if kind != "Type0" else 2 if encoding.startswith("Identity") or "UCS2" in encoding else 0


def _separated(content: bytes, widths: Mapping[bytes, int]) -> bytes:
    saved = [0]  # the current font's code length, under those of the graphics states that it will return to

    def rewrite(instruction: re.Match[bytes]) -> bytes:
        if instruction["font"]:
            saved[-1] = widths.get(instruction["font"], 0)
        elif instruction["state"] == b"q":
            saved.append(saved[-1])
        elif instruction["state"] and len(saved) > 1:
            saved.pop()
        elif saved[-1] and (instruction["shown"] or instruction["array"]):
            array = instruction["array"] or b"[" + instruction["single"] + b"]TJ"
            return re.sub(b"(?s)" + STRING, lambda string: _split(string[0], saved[-1]), array)
        return instruction[0]

    return _INSTRUCTION.sub(rewrite, content)


def _split(string: bytes, length: int) -> bytes:
    opening, inside, closing = string[:1], string[1:-1], string[-1:]
    units = _BYTE.findall(inside) if opening == b"(" else re.findall(b"..?", inside)
    return b"".join(opening + b"".join(units[at : at + length]) + closing for at in range(0, len(units), length))
