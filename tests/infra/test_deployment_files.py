import configparser
import re
import shlex
import tomllib
from pathlib import Path

import pytest
import typer
import yaml

from clausewise.cli.app import app

INFRA = Path(__file__).parents[2] / "infra"
COMPOSE = yaml.safe_load((INFRA / "compose.yaml").read_text())


def unit_command(name):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(INFRA / name)
    return shlex.split(unit["Service"]["ExecStart"])


@pytest.mark.parametrize(
    "command",
    [
        COMPOSE["services"]["serve"]["command"],
        unit_command("clausewise-serve.service"),
        unit_command("clausewise-batch.service"),
    ],
)
def test_the_commands_are_ones_that_clausewise_takes(command):
    _, name, *arguments = command
    parsed = typer.main.get_command(app).commands[name].make_context(name, arguments).params
    assert str(parsed["folder"]).lower().endswith("/contracts")


def test_only_the_ui_is_published_and_only_on_loopback():
    services = COMPOSE["services"]
    assert [port for service in services.values() for port in service.get("ports", [])] == ["127.0.0.1:4200:4200"]
    open_networks = {name for name, network in COMPOSE["networks"].items() if not network.get("internal")}
    assert [name for name, service in services.items() if open_networks & set(service["networks"])] == ["serve"]


def test_no_password_has_a_default():
    settings = [item for service in COMPOSE["services"].values() for item in service.get("environment", {}).items()]
    passwords = [value for name, value in settings if "PASSWORD" in name]
    assert len(passwords) == 3
    assert all(re.fullmatch(r"\$\{\w+:\?[^}]+\}", value) for value in passwords)


def test_the_image_is_built_from_every_source_folder():
    project = tomllib.loads((INFRA.parent / "pyproject.toml").read_text())
    sent = {line[1:] for line in (INFRA / "Dockerfile.dockerignore").read_text().splitlines() if line.startswith("!")}
    assert {*project["tool"]["setuptools"]["package-dir"].values(), project["project"]["readme"]} <= sent
