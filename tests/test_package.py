import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

import clausewise

ROOT = Path(__file__).parent.parent


def test_the_public_api():
    assert {name: callable(getattr(clausewise, name)) for name in clausewise.__all__} == dict.fromkeys(
        ("ClausewiseError", "ask", "compare", "parse", "review", "trigger", "verify"), True
    )


def test_importing_turns_telemetry_off_whatever_the_environment_says():
    script = "import clausewise, os; print(os.environ['PREFECT_SERVER_ANALYTICS_ENABLED'], os.environ['DO_NOT_TRACK'])"
    environment = os.environ | {"PREFECT_SERVER_ANALYTICS_ENABLED": "true", "DO_NOT_TRACK": "0"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).split() == [
        "false",
        "1",
    ]


@pytest.mark.skipif(not shutil.which("uv"), reason="the wheel is built with uv")
def test_the_wheel_holds_every_source_and_data_file(tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--out-dir", tmp_path], cwd=ROOT, check=True)
    folders = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-dir"]
    sources = {
        f"{package.replace('.', '/')}/{file.relative_to(ROOT / folder).as_posix()}"
        for package, folder in folders.items()
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    assert "clausewise/retrieval/key_clauses.npz" in sources
    assert sources <= set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
