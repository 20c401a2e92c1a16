"""What was removed, for a person at a terminal."""

from itertools import groupby

from rich.console import Console

from clausewise.reports.redaction.result import Redaction
from clausewise.reports.text import plain

_KINDS = {
    "party": "Parties' names",
    "amount": "Amounts",
    "word": "Your words",
    "name": "People's names",
    "email": "Email addresses",
    "phone": "Phone numbers",
    "address": "Addresses",
    "id_number": "ID numbers",
    "bank_account": "Bank details",
    "card": "Card numbers",
    "birth_date": "Dates of birth",
    "picture": "Pictures",
    "ink": "Signatures, seals and drawings",
    "hidden_text": "Hidden text",
    "annotation": "Comments and links",
    "tracked_change": "Tracked changes (accepted)",
    "attachment": "Attachments and embedded objects",
}


def print_redaction(console: Console, redaction: Redaction) -> None:
    console.print(plain(f"Wrote {redaction.out}, and read it again: nothing that was found is left in it.", "bold"))
    ordered = sorted(redaction.removed, key=lambda removed: list(_KINDS).index(removed.kind))
    for kind, group in groupby(ordered, lambda removed: removed.kind):
        same = list(group)
        pages = ", ".join(str(removed.page) for removed in same if removed.page)
        count = sum(removed.count for removed in same)
        console.print(
            plain(f"{_KINDS[kind]}: ", "bold") + plain(str(count)) + plain(f"  p. {pages}" * bool(pages), "cyan")
        )
    if not redaction.removed:
        console.print(plain("Nothing was found to remove.", "yellow"))
    if redaction.party_names:
        console.print(plain(f"Names looked for: {'; '.join(redaction.party_names)}"))
    if redaction.kept:
        console.print(plain(f"Left in, as asked: {', '.join(redaction.kept)}", "yellow"))
    for notice in redaction.notices:
        console.print(plain(notice, "yellow"))
