"""Word files written as XML, since no library writes tracked changes, fields or text boxes."""

import zipfile
from xml.sax.saxutils import escape

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{MAIN}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" '
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office"'
)


def members(body, **parts):
    def links(**targets):
        listed = (f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(listed)}</Relationships>"

    return {
        "_rels/.rels": links(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": links(**{kind: f"{kind}.xml" for kind in parts}),
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        **{f"word/{kind}.xml": f"<w:{kind} {NAMESPACES}>{xml}</w:{kind}>" for kind, xml in parts.items()},
    }


def write_zip(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def tag(name, value=None):
    return f"<w:{name}/>" if value is None else f'<w:{name} w:val="{value}"/>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*content, properties=""):
    runs = "".join(part if part.startswith("<") else run(part) for part in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def in_list(level=0, number=1):
    return f"<w:numPr>{tag('ilvl', level)}{tag('numId', number)}</w:numPr>"


def item(text, level=0, number=1, properties=""):
    return paragraph(text, properties=in_list(level, number) + properties)


def level(index, pattern, form="decimal", more="", start=1):
    settings = tag("start", start) + tag("numFmt", form) + tag("lvlText", pattern)
    return f'<w:lvl w:ilvl="{index}">{settings}{more}</w:lvl>'


def use(number, abstract=1, overrides=""):
    return f'<w:num w:numId="{number}">{tag("abstractNumId", abstract)}{overrides}</w:num>'


def numbering(*levels, number=1):
    return f'<w:abstractNum w:abstractNumId="{number}">{"".join(levels)}</w:abstractNum>{use(number, number)}'


OUTLINE = numbering(level(0, "%1."), level(1, "%1.%2"), level(2, "(%3)", "lowerLetter"))


def style(name, content, kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{name}">{content}</w:style>'


def field(code, result=None, data=""):
    def mark(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    pieces = "".join(f"<w:r><w:instrText>{piece}</w:instrText></w:r>" for piece in (code[:2], code[2:]))
    return mark("begin", data) + pieces + ("" if result is None else mark("separate") + result) + mark("end")


def cell(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content.startswith('<') else paragraph(content)}</w:tc>"


def row(*cells, properties=""):
    written = "".join(content if content.startswith("<w:tc>") else cell(content) for content in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{written}</w:tr>"


def table(*rows, properties=""):
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{''.join(rows)}</w:tbl>"


def drawing(content, width=100, height=50, offset=0):
    place = f"<wp:positionH><wp:posOffset>{offset * 12700}</wp:posOffset></wp:positionH>"
    size = f'<wp:extent cx="{width * 12700}" cy="{height * 12700}"/>'
    return f"<w:drawing><wp:anchor>{place}{size}<a:graphic>{content}</a:graphic></wp:anchor></w:drawing>"


def text_box(content, fill="", offset=0):
    box = f"<w:txbxContent>{content}</w:txbxContent>"
    new = drawing(f"<wps:wsp><wps:spPr>{fill}</wps:spPr><wps:txbx>{box}</wps:txbx></wps:wsp>", offset=offset)
    old = f"<w:pict><v:rect><v:textbox>{box}</v:textbox></v:rect></w:pict>"
    forms = f'<mc:Choice Requires="wps">{new}</mc:Choice><mc:Fallback>{old}</mc:Fallback>'
    return f"<w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r>"
