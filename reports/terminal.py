"""A review for a person at a terminal. Everything is printed as `Text`, so a contract cannot inject markup."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from clausewise.agents.runner import StepTrace
from clausewise.document.contract import Citation
from clausewise.reports.fields_terminal import STATUS_WORDS, decision_words, field_line, field_parts
from clausewise.reports.review import Review
from clausewise.reports.text import place_of, plain
from clausewise.rules.decision import Decision
from clausewise.rules.fields import Field
from clausewise.rules.findings import Finding

_LEADING_FINDINGS = 10
_SEVERITY_STYLES = {"high": "bold red", "medium": "bold yellow", "low": "bold"}


def print_review(console: Console, review: Review, *, full: bool) -> None:
    side = f"for {review.party}" if review.party else "for no side: each finding names the party that it burdens"
    console.print(plain(review.file, "bold"))
    console.print(plain(f"{count(review.pages, 'page')}, reviewed {side}"))
    print_cautions(console, review.unread_pages, review.notices)

    heading(console, "Findings")
    if review.dismissed and not review.findings:
        console.print(plain("None but those that were dismissed."))
    elif not review.findings:
        console.print(plain("None from the checks that were run. That is not a clearance: see the checklist below."))
    for rank, finding in enumerate(review.findings, start=1):
        if full or rank <= _LEADING_FINDINGS:
            _print_finding(console, f"{rank}.", finding, review)
        else:
            console.print(_headline(f"{rank}.", finding) + plain(f"  {places(finding.citations)}", "cyan"))
            _print_decision(console, finding.decision)
    if review.withdrawn:
        _print_withdrawn(console, review)
    _print_dismissed(console, review)
    _print_fields(console, review.fields)
    _print_key_clauses(console, review, full=full)
    _print_checklist(console, review)


def print_revisions(console: Console, first: Review, review: Review) -> None:
    """What the model changed in `first`, which has already been printed."""
    heading(console, f"After {review.run.model}")
    changed = [(rank, f) for rank, f in enumerate(review.findings, start=1) if f.changed_by_model]
    for rank, finding in changed:
        _print_finding(console, f"{rank}.", finding, review)
    if review.withdrawn:
        _print_withdrawn(console, review)
    moved = [clause for clause in review.key_clauses if clause.changed_by_model]
    for clause in moved:
        verdict = "still in doubt" if clause.in_doubt else "confirmed"
        console.print(plain(f"{clause.category}, {places(clause.citations)}: {verdict} ({clause.score:.2f})"))
    kept = {(clause.category, clause.citations) for clause in review.key_clauses}
    for clause in first.key_clauses:
        if (clause.category, clause.citations) not in kept:
            console.print(plain(f"{clause.category}, {places(clause.citations)}: dropped"))
    if revised := {name: field for name, field in review.fields.items() if field != first.fields[name]}:
        _print_fields(console, revised)
    if changed or review.withdrawn:
        heading(console, "Final ranking")
        print_headlines(console, review)
    else:
        console.print(plain("The findings above stand unchanged."))


def print_headlines(console: Console, review: Review) -> None:
    for rank, finding in enumerate(review.findings, start=1):
        console.print(_headline(f"{rank}.", finding) + plain(f"  {places(finding.citations[:1])}", "cyan"))


def print_closing(console: Console, review: Review) -> None:
    run = review.run
    applied = sum(step.outcome == "applied" for step in run.steps)
    reader = f"{run.model} was asked {count(len(run.steps), 'question')}, and {applied} of its answers counted"
    console.print()
    console.print(plain(f"{reader if run.model else 'No language model was used'}. {run.seconds:.1f} s.", "dim"))
    if review.findings:
        console.print(
            plain("`clausewise decide` records your view of a finding, by the handle in its brackets.", "dim")
        )
    console.print(plain("This is a first pass for a person to check, not legal advice.", "dim"))


def print_cautions(console: Console, unread_pages: Sequence[int], notices: Iterable[str]) -> None:
    if unread_pages:
        pages = f"page{'s' * (len(unread_pages) > 1)} {', '.join(map(str, unread_pages))}"
        console.print(plain(f"NOT READ: {pages} (no readable text). Nothing here covers what is on them.", "bold red"))
    for notice in notices:
        console.print(plain(notice, "yellow"))


def print_citation(console: Console, citation: Citation) -> None:
    indented(console, plain(f"{places([citation])}  ", "cyan") + plain(f"“{citation.quote}”", "italic"))


def describe_step(step: StepTrace) -> str:
    cost = f"{step.prompt_tokens} tokens read, {step.reused_tokens} reused" if step.model_calls else "cached"
    outcome = step.outcome.replace("_", " ") + (f": {step.fallback}" if step.fallback else "")
    spent = f"{step.seconds:.1f} s, {cost}, {step.retries} retries"
    return f"{step.step} {step.clause}: {step.question} {step.answer} [{outcome}] ({spent})"


def _print_finding(console: Console, rank: str, finding: Finding, review: Review) -> None:
    console.print(_headline(rank, finding))
    _print_decision(console, finding.decision)
    if not review.party and finding.burdens:
        indented(console, plain(f"Burdens: {', '.join(finding.burdens)}"))
    indented(console, plain(finding.why))
    for doubt in finding.doubts:
        indented(console, plain(f"Check: {doubt}", "yellow"))
    for citation in finding.citations:
        print_citation(console, citation)
    indented(console, plain(f"Ask: {finding.ask}", "green"))
    console.print()


def _headline(rank: str, finding: Finding) -> Text:
    changed = " [changed by the model]" if finding.changed_by_model else ""
    severity = plain(f"{finding.severity.upper()} ", _SEVERITY_STYLES[finding.severity])
    handle = plain(f" [{finding.handle}]" if finding.handle else "", "dim")
    return plain(f"{rank:<4}") + severity + plain(finding.title, "bold") + handle + plain(changed, "magenta")


def _print_decision(console: Console, decision: Decision | None) -> None:
    if decision:
        indented(console, plain(decision_words(decision), "blue"))


def _print_dismissed(console: Console, review: Review) -> None:
    if review.dismissed:
        heading(console, "Dismissed")
    for finding in review.dismissed:
        console.print(_headline("-", finding) + plain(f"  {places(finding.citations[:1])}", "cyan"))
        _print_decision(console, finding.decision)


def _print_withdrawn(console: Console, review: Review) -> None:
    for finding in review.withdrawn:
        console.print(
            plain(
                f"Withdrawn on the model's reading: {finding.title}  {places(finding.citations[:1])}",
                "magenta",
            )
        )


def _print_fields(console: Console, fields: dict[str, Field]) -> None:
    heading(console, "Key terms")
    quoted: set[Citation] = set()
    for name, field in fields.items():
        console.print(field_line(name, field))
        _print_decision(console, field.decision)
        for line, citations in field_parts(field):
            if line:
                indented(console, plain(f"{line} ") + plain(places(citations[-1:]), "cyan"))
            elif repeated := [citation for citation in citations if citation in quoted]:
                indented(console, plain(places(repeated), "cyan") + plain("  quoted above", "dim"))
            for citation in citations:
                if citation not in quoted:
                    print_citation(console, citation)
                    quoted.add(citation)


def _print_key_clauses(console: Console, review: Review, *, full: bool) -> None:
    heading(console, "Key clauses" + ("" if full else " (--full quotes them; ? marks one in doubt)"))
    by_category = defaultdict(list)
    for clause in review.key_clauses:
        by_category[clause.category].append(clause)
    for category, clauses in by_category.items():
        where = dict.fromkeys(places(clause.citations[:1]) + "?" * clause.in_doubt for clause in clauses)
        console.print(plain(f"{category}: ", "bold") + plain("; ".join(where), "cyan"))
        for citation in dict.fromkeys(citation for clause in clauses if full for citation in clause.citations):
            print_citation(console, citation)
    if not by_category:
        console.print(plain("None was recognised."))


def _print_checklist(console: Console, review: Review) -> None:
    heading(console, "Checklist")
    for status, words in STATUS_WORDS.items():
        if names := [check.check.replace("_", " ") for check in review.checks if check.status == status]:
            words = "clause found" if status == "found" else words
            console.print(plain(f"{words.capitalize()}: ", "bold") + plain(", ".join(names)))


def places(citations: Sequence[Citation]) -> str:
    return "; ".join(dict.fromkeys(place_of(citation.clause, citation.page) for citation in citations))


def heading(console: Console, title: str) -> None:
    console.print()
    console.rule(plain(title, "bold"), align="left", style="dim")


def indented(console: Console, text: Text) -> None:
    console.print(Padding(text, (0, 0, 0, 4), expand=False))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
