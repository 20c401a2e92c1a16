"""What a Word document shows, before it is set as lines."""

from collections import Counter
from dataclasses import dataclass, field

from clausewise.extractors.word.formatting import WHITE, Layer, RunFormat
from clausewise.extractors.word.markup import Element

BLANK = "____"


@dataclass(eq=False)
class Field:
    """A field whose end has not always been reached yet."""

    code: str = ""
    form_data: Element | None = None
    in_code: bool = True
    has_result: bool = False
    bookmark: str | None = None  # that it cross-refers to


@dataclass(frozen=True)
class Piece:
    text: str  # "\n" alone is a line break
    format: RunFormat
    reference: Field | None = None
    bookmark: str | None = None  # that starts here


@dataclass
class Paragraph:
    pieces: list[Piece] = field(default_factory=list)
    indent: float = 0.0
    list_level: int | None = None
    heading_level: int | None = None

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces).strip()


@dataclass
class Cell:
    row: int
    column: int
    column_span: int
    content: "list[Paragraph | Table]"
    row_span: int = 1


@dataclass
class Table:
    cells: list[Cell]
    header_rows: int


@dataclass(frozen=True)
class Surroundings:
    """What a paragraph takes from the page, cell or text box that it stands in."""

    backdrop: float = WHITE  # its lightness
    run: Layer = field(default_factory=dict)
    hidden: bool = False


@dataclass(frozen=True)
class NoteCall:
    kind: str  # "footnote" or "endnote"
    id: str
    own_mark: str | None
    hidden: bool


@dataclass
class SetAside:
    """What was met on the way and is not in the running text."""

    hidden: list[str] = field(default_factory=list)
    notes: list[NoteCall] = field(default_factory=list)
    struck_passages: int = 0
    unread: Counter[str] = field(default_factory=Counter)  # by what they are
