import json


def test_the_demo_needs_no_file_and_no_model(cli, tmp_path):
    result = cli("demo", "--json", CLAUSEWISE_MODELS=str(tmp_path / "models"))
    report = json.loads(result.stdout)
    assert (report["file"], report["run"]["model"]) == ("supply-agreement.pdf", None)
    assert any(finding["title"].startswith("Supplier pays a penalty") for finding in report["findings"])
    assert not (tmp_path / "models").exists()


def test_the_demo_takes_the_options_of_review(cli, tmp_path):
    result = cli("demo", "--party", "Buyer", "--out", "report.html", "--fail-on", "low")
    assert result.returncode == 1
    assert "Supplier pays a penalty" not in result.stdout
    assert (tmp_path / "report.html").stat().st_size > 10_000
