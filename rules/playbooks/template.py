"""The file that `clausewise playbook init` writes, made from the rules as they are loaded."""

import textwrap
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from clausewise.errors import ClausewiseError
from clausewise.rules.playbooks.catalogue import BuiltIn, built_in_checks, built_in_rules
from clausewise.rules.playbooks.overlay import BOUNDS

_WIDTH = 100


def write_template(path: Path) -> None:
    text = template()
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise ClausewiseError(f"{path} already exists and was left as it is; give another name") from None
    except OSError as error:
        raise ClausewiseError(f"{path} cannot be written: {error.strerror}") from None


def template() -> str:
    lines = [files(__package__).joinpath("opening.toml").read_text(encoding="utf-8")]
    for check in built_in_checks():
        title = f"# ---- {check.replace('_', ' ').upper()} ".ljust(_WIDTH, "-")
        lines += (title, "", f"[check.{check}]", "enabled = true", "")
        lines += (line for rule in built_in_rules().values() if rule.check == check for line in _rule(rule))
    return "\n".join(lines)


def _rule(rule: BuiltIn) -> Iterator[str]:
    yield f"[rule.{rule.id}]"
    words = rule.description if "{" in rule.why else f"{rule.description} {rule.why}"
    yield from textwrap.wrap(words, _WIDTH, initial_indent="# ", subsequent_indent="# ")
    yield "enabled = true"
    yield f'severity = "{rule.severity}"'
    for key, threshold in rule.thresholds.items():
        yield f'{key} = "{threshold}"  # reported at {BOUNDS[key]} this'
    yield ""
