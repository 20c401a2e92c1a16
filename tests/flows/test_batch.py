import json
import shutil
import sqlite3
from contextlib import closing

import jsonschema

from clausewise.reports.json_form import schema_path


def test_a_batch_reports_each_contract_survives_bad_files_and_skips_unchanged_ones(
    cli, supply, purchase_zh, tmp_path, home
):
    folder, reports = tmp_path / "contracts", tmp_path / "clausewise-reports"
    (folder / "采购").mkdir(parents=True)
    shutil.copy(supply, folder / "supply {2027}.PDF")
    shutil.copy(purchase_zh, folder / "采购" / "设备.pdf")
    (folder / "cut.pdf").write_bytes(supply.read_bytes()[:5000])
    (folder / "old.docx").write_bytes(b"PK")
    (folder / "notes.txt").touch()

    # An address set for other Prefect work must not be used; nothing listens on this one.
    result = cli(
        "batch",
        folder,
        "--model",
        "none",
        "--party",
        "Harrowgate",
        "--json",
        PREFECT_API_URL="http://127.0.0.1:9/api",
    )
    summary = json.loads(result.stdout)
    jsonschema.validate(summary, json.loads(schema_path("batch").read_text()))
    assert (result.returncode, summary["reviewed"], summary["unchanged"]) == (3, 2, 0)
    assert [failure["file"] for failure in summary["failed"]] == ["cut.pdf", "old.docx"]
    assert "notes.txt" in summary["notices"][0]
    assert "Traceback" not in result.stderr
    assert "Harrowgate" in json.loads((reports / "supply {2027}.PDF.json").read_text("utf-8"))["party"]
    assert "Reviewed for no side" in (reports / "采购" / "设备.pdf.txt").read_text("utf-8")

    with closing(sqlite3.connect(home / "prefect" / "prefect.db")) as prefect:
        assert prefect.execute("SELECT state_type FROM flow_run").fetchall() == [("COMPLETED",)]
        assert "Quillfeather" not in "".join(prefect.iterdump())

    found = json.loads(cli("search", "interest on overdue invoices", "--json").stdout)
    jsonschema.validate(found, json.loads(schema_path("search").read_text()))
    assert "3.4" in [passage["citation"]["clause"] for passage in found["passages"][:2]]

    (folder / "采购" / "设备.pdf").write_bytes(b"")
    again = json.loads(cli("batch", folder, "--model", "none", "--party", "Harrowgate", "--json").stdout)
    assert (again["reviewed"], again["unchanged"], len(again["failed"])) == (0, 1, 3)
    assert not (reports / "采购" / "设备.pdf.json").exists()

    (tmp_path / "ours.toml").write_text("[check.payment]\nenabled = false\n")
    arguments = ("--model", "none", "--party", "Harrowgate", "--no-index", "--playbook", "ours.toml", "--json")
    assert json.loads(cli("batch", folder, *arguments).stdout)["reviewed"] == 1
