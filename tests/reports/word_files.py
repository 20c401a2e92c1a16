"""Word files with a real package around a body written as XML."""

import zipfile

import docx
from docx.oxml import parse_xml
from lxml import etree

from clausewise.extractors.word.markup import W
from tests.extractors.word.building import LINKS, NAMESPACES, paragraph, run


def word_document(*body):
    document = docx.Document()
    xml = "".join(part if part.startswith("<w:") else paragraph(run(part)) for part in body)
    document.element.body[:0] = list(parse_xml(f'<w:body {NAMESPACES} xmlns:r="{LINKS}">{xml}</w:body>'))
    return document


def changed(kind, text, author="Their Counsel"):
    inner = run(text).replace("w:t ", "w:delText ").replace("w:t>", "w:delText>") if kind == "del" else run(text)
    return f'<w:{kind} w:id="{len(text)}" w:author="{author}" w:date="2026-01-05T09:00:00Z">{inner}</w:{kind}>'


def field(code, shown):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    return f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{mark('separate')}{run(shown)}{mark('end')}"


def part(path, name="word/document.xml"):
    with zipfile.ZipFile(path) as package:
        return etree.fromstring(package.read(name))


def without_our_changes(path):
    """Each paragraph's properties, and each character with its look and others' changes, once ours are rejected."""

    def ours(change):
        return change.get(W + "author") == "Clausewise"

    paragraphs = []
    for block in part(path).iter(W + "p"):
        if any(map(ours, block.findall(f"{W}pPr/{W}rPr/{W}ins"))):
            continue
        content = [etree.tostring(properties, method="c14n", exclusive=True) for properties in block.findall(W + "pPr")]
        for holder in block.iter(*(W + tag for tag in ("t", "delText", "instrText", "fldChar", "br", "tab"))):
            changes = list(holder.iterancestors(W + "ins", W + "del"))
            if not any(change.tag == W + "ins" and ours(change) for change in changes):
                theirs = [(change.tag, change.get(W + "author")) for change in changes if not ours(change)]
                look = [(own.tag, own.items()) for own in holder.getparent().findall(W + "rPr/*")]
                characters = holder.text or ([] if holder.tag == W + "t" else [holder.tag])
                content += [(character, look, theirs) for character in characters]
        paragraphs.append(content)
    return paragraphs
