"""The manual names only commands, flags and pages that exist, and leaves out no command or setting."""

import re
import shlex
from pathlib import Path

import pytest
import typer.main

from clausewise.cli.app import app
from clausewise.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
MANUAL = "\n".join(PAGES.values())
CLI = typer.main.get_command(app)
SHOWN = sorted(
    {
        *re.findall(r"(?m)^(?:uv run )?clausewise ([a-z].*)$", MANUAL),
        *re.findall(r"`(?:clausewise |(?=eval ))([a-z][^`]*)`", MANUAL),
    }
)


@pytest.mark.parametrize("line", SHOWN)
def test_a_command_shown_exists_with_its_flags(line):
    command, words = CLI, shlex.split(line.removesuffix("\\"), comments=True)
    while words and hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    flags = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
    assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags | {"--help"}


def test_every_command_and_setting_is_on_the_page_of_commands():
    page = PAGES[ROOT / "docs" / "commands.md"]
    assert [name for name in (*CLI.commands, *Settings.__dataclass_fields__) if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)$", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
