import json
import os
import shutil
import subprocess
import sys

import jsonschema
import pymupdf
import pytest

from clausewise.reports.json_form import schema_path


@pytest.mark.parametrize("command", [("review", "--model", "none"), ("parse",)])
def test_json_is_valid_against_the_shipped_schema(cli, supply, command):
    result = cli(*command, supply, "--json")
    assert result.returncode == 0
    jsonschema.validate(json.loads(result.stdout), json.loads(schema_path(command[0]).read_text()))


@pytest.fixture
def bad_files(supply, make_pdf, tmp_path):
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "page.pdf").write_text("<html>This Agreement</html>")
    (tmp_path / "cut.pdf").write_bytes(supply.read_bytes()[:20_000])
    (tmp_path / "junk.pdf").write_bytes(b"%PDF-1.7\nnothing\n%%EOF")
    shutil.copy(
        make_pdf("Lentil soup", "Fry an onion, add the lentils and simmer for an hour."),
        tmp_path / "soup.pdf",
    )
    shutil.copy(
        make_pdf("INVOICE 7", "Due under the Supply Agreement, on the terms of the Agreement."), tmp_path / "bill.pdf"
    )
    with pymupdf.open(supply) as pdf:
        pdf.save(tmp_path / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="open")
    for name, pages in (("blank.pdf", 1), ("long.pdf", 2001)):
        with pymupdf.open() as pdf:
            for _ in range(pages):
                pdf.new_page()
            pdf.save(tmp_path / name)
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(501 * 10**6)


def test_bad_input_gets_one_line_and_exit_code_2(cli, bad_files):
    causes = {
        "missing.pdf": "does not exist",
        "empty.pdf": "is empty",
        "page.pdf": "not a PDF",
        "cut.pdf": "truncated",
        "junk.pdf": "damaged",
        "locked.pdf": "password-protected",
        "soup.pdf": "does not read as",
        "bill.pdf": "does not read as",
        "blank.pdf": "no readable text",
        "long.pdf": "limit of 2,000",
        "huge.pdf": "limit of 500 MB",
        ".": "is a folder",
    }
    for name, cause in causes.items():
        result = cli("review", name, "--model", "none")
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), name
        assert name in result.stderr and cause in result.stderr


def test_a_limit_is_a_setting(cli, supply, home):
    home.mkdir()
    (home / "settings.toml").write_bytes(b"\xef\xbb\xbfMax_Pages = 1\r\n")
    assert "limit of 1;" in cli("parse", supply).stderr
    assert cli("parse", supply, CLAUSEWISE_MAX_PAGES="9").returncode == 0
    assert "whole number" in cli("parse", supply, CLAUSEWISE_MAX_PAGES="many").stderr


def test_an_unknown_party_gets_the_list(cli, supply):
    result = cli("review", supply, "--party", "Oak", "--model", "none")
    assert result.returncode == 2
    assert "Quillfeather" in result.stderr and "Harrowgate" in result.stderr


def test_without_a_party_each_finding_names_one_and_fail_on_sets_the_exit_code(cli, supply, tmp_path):
    result = cli("review", supply, "--model", "none", "--fail-on", "high", "--out", "report.json")
    assert result.returncode == 1
    assert "Burdens: Supplier" in result.stdout and "Burdens: Buyer" in result.stdout
    assert json.loads((tmp_path / "report.json").read_text("utf-8"))["party"] is None


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_at_a_terminal_it_asks_which_party_we_are(supply):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"nobody\n2\n")
    command = [sys.executable, "-m", "clausewise.cli.app", "review", supply, "--model", "none", "--json"]
    result = subprocess.run(command, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, timeout=120)
    assert b"Which party are you?" in os.read(keyboard, 10_000)
    assert json.loads(result.stdout)["party"] == "Harrowgate Example Pumps Inc. (Buyer)"


def test_markup_and_escape_codes_are_printed_as_text(cli, contract, tmp_path):
    path = shutil.copy(contract("Supplier may increase the prices [/bold] at will."), tmp_path / "[red]\x1b[2J.pdf")
    result = cli("review", path, "--model", "none")
    assert "[/bold]" in result.stdout and "[red]" in result.stdout and "\x1b" not in result.stdout


def test_model_use_is_remembered(cli, supply):
    assert cli("model", "use", "no-such-model").returncode == 2
    cli("model", "use", "SmolLM2-360M-Instruct")
    assert "* smollm2-360m" in cli("model", "list").stdout
    cli("model", "use", "none")
    assert json.loads(cli("review", supply, "--json").stdout)["run"]["model"] is None


def test_a_review_imports_neither_prefect_nor_chroma(cli, supply):
    imports = cli("review", supply, "--model", "none", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "pymupdf" in imports
    assert not any(name in imports for name in ("prefect", "chromadb", "llama_cpp", "sklearn"))


def test_a_review_shows_what_people_decided(cli, supply):
    review = ("review", supply, "--model", "none", "--json")
    handle = json.loads(cli(*review).stdout)["findings"][0]["handle"]
    assert cli("decide", supply, handle, "--dismiss", "--by", "Ada", "--model", "none").returncode == 0
    [dismissed] = json.loads(cli(*review).stdout)["dismissed"]
    assert (dismissed["handle"], dismissed["decision"]["by"]) == (handle, "Ada")


def test_lang_sets_the_language_of_the_terminal_and_of_the_file(cli, purchase_zh, tmp_path):
    result = cli("review", purchase_zh, "--model", "none", "--lang", "ZH", "--out", "report.json")
    report = json.loads((tmp_path / "report.json").read_text("utf-8"))
    assert "风险提示" in result.stdout and f"建议：{report['findings'][0]['ask']}" in result.stdout
    assert "已按要求不使用语言模型进行审查。" in result.stdout and report["findings"][0]["severity"] == "high"
