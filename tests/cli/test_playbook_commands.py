import clausewise


def test_a_mistake_is_reported_with_its_line(cli, tmp_path):
    (tmp_path / "ours.toml").write_text("# Ours\n[check.paymnet]\nenabled = false\n")
    result = cli("playbook", "check", "ours.toml")
    assert result.returncode == 2
    assert "line 2" in result.stderr
    assert "payment" in result.stderr


def test_a_check_that_is_switched_off_is_not_checked(supply, tmp_path):
    (tmp_path / "ours.toml").write_text("[check.payment]\nenabled = false\n")
    review = clausewise.review(supply, party="Supplier", model="none", playbook=tmp_path / "ours.toml")
    assert "payment" not in {finding.check for finding in review.findings}
    assert {check.check: check.status for check in review.checks}["payment"] == "not_checked"
