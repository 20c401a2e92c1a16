import json

import pytest


def test_bench_reports_each_stage_of_a_real_review(cli, supply, smallest_model):
    figures = json.loads(cli("bench", supply, "--model", "smollm2-135m", "--json").stdout)
    assert list(figures["stage_seconds"]) == ["extract", "link", "predict", "check", "load", "judge"]
    assert 0 < figures["first_findings_seconds"] < figures["final_report_seconds"]
    assert figures["times_sooner"] == pytest.approx(
        figures["whole_text_seconds"] / figures["final_report_seconds"], abs=0.1
    )
    assert figures["model_calls"] > 0 and figures["peak_memory_megabytes"] > 135
