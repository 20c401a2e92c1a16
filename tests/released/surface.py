"""What a program may rely on, one promise a line. `python -m tests.released.surface` adds the new ones to the list."""

import inspect
import json
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer.main

import clausewise
from clausewise.cli.app import app
from clausewise.reports.json_form import RESULTS, schema_path
from clausewise.settings import Settings

PROMISED = Path(__file__).with_name("surface.txt")


def promised():
    return set(PROMISED.read_text("utf-8").splitlines())


def offered():
    settings = (f"setting {name}" for name in Settings.__dataclass_fields__)
    schemas = {name: json.loads(schema_path(name).read_text("utf-8")) for name in RESULTS}
    keys = (key for name, schema in schemas.items() for key in _keys(f"json {name} ", schema, schema.get("$defs", {})))
    return {*_functions(), *_commands("clausewise", typer.main.get_command(app)), *settings, *keys}


def _functions():
    for name in clausewise.__all__:
        yield f"python {name}"
        if inspect.isfunction(function := getattr(clausewise, name)):
            parameters = inspect.signature(function).parameters.values()
            yield f"python {name} needs {', '.join(p.name for p in parameters if p.default is p.empty)}"
            yield from (f"python {name}({p.name}=)" for p in parameters if p.default is not p.empty)


def _commands(path, command):
    for name, below in getattr(command, "commands", {}).items():
        yield from _commands(f"{path} {name}", below)
    yield f"{path} needs {sum(parameter.required for parameter in command.params)}"
    for option in (parameter for parameter in command.params if parameter.param_type_name == "option"):
        yield from (f"{path} {flag}" for flag in (*option.opts, *option.secondary_opts))
        yield from (f"{path} {option.opts[0]} {choice}" for choice in _choices(option.type_descriptor.annotation))


def _choices(annotation):
    parts = get_args(annotation)
    return parts if get_origin(annotation) is Literal else [choice for part in parts for choice in _choices(part)]


def _keys(path, schema, definitions, within=()):
    if (reference := schema.get("$ref")) and reference not in within:
        name = reference.rpartition("/")[2]
        yield from _keys(path, definitions[name], definitions, (*within, reference))
    if schema.get("type") not in (None, "object", "array", "null"):
        yield f"{path}: {schema['type']}"
    yield from (f"{path} = {value}" for value in schema.get("enum", ()))
    below = [(f".{name}", part) for name, part in schema.get("properties", {}).items()]
    below += [("", part) for part in schema.get("anyOf", ())]
    below += [("[]", schema[key]) for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict)]
    for step, part in below:
        yield from _keys(path + step, part, definitions, within)


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | offered())), encoding="utf-8")
