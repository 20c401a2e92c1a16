"""A writing aid at the terminal, passage by passage."""

from rich.console import Console

from clausewise.reports.terminal import indented, print_cautions, print_citation
from clausewise.reports.text import plain
from clausewise.reports.writing import Passage, Writing

_TITLES = {"explain": "in plain words", "redraft": "redrafted", "translate": "in translation", "summarize": "summary"}
_RELATIONS = {
    "lead-in": "Its lead-in",
    "read with": "To be read with",
    "tail": "After the list",
    "overrides": "Overridden by",
    "subject to": "Subject to",
    "exception": "An exception",
    "may override": "May be overridden by",
    "may provide otherwise": "May provide otherwise",
}


def print_opening(console: Console, writing: Writing) -> None:
    subject = f"clause {writing.clause} " if writing.clause else ""
    console.print(plain(f"{writing.file}: {subject}{_TITLES[writing.task]}", "bold"))
    print_cautions(console, writing.unread_pages, writing.notices)
    if writing.glossary:
        console.print(plain("Glossary: " + "; ".join(f"{t.term} = {t.rendering}" for t in writing.glossary)))


def print_passage(console: Console, passage: Passage) -> None:
    console.print()
    if title := _RELATIONS.get(passage.relation, passage.heading):
        console.print(plain(title, "bold"))
    quoted_above = (passage.relation, passage.origin) == ("whole", "generated")
    for citation in () if quoted_above else passage.citations:
        print_citation(console, citation)
    if passage.origin == "generated":
        indented(console, plain("Generated: ", "bold magenta") + plain(passage.text))
    elif passage.origin == "playbook":
        indented(console, plain("Playbook wording: ", "bold green") + plain(passage.text))
    for note in passage.notes:
        indented(console, plain(note, "yellow"))


def print_closing(console: Console, writing: Writing) -> None:
    console.print()
    if writing.not_summarized and writing.model:
        clauses = "; ".join(writing.not_summarized)
        console.print(plain(f"Not summarized by the model, in whole or in part: {clauses}.", "yellow"))
    generated = any(passage.origin == "generated" for passage in writing.passages)
    origin = (
        f"Generated text is by {writing.model} and can be wrong; the original governs."
        if generated
        else "Nothing here was generated."
    )
    console.print(plain(f"{origin} Not legal advice.", "dim"))
