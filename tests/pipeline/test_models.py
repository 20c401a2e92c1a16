"""Choosing a model, against a stand-in for the hub on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from clausewise.inference.catalogue import find_language_model


@pytest.fixture
def hub():
    """Serves junk for the smallest model, and refuses the rest."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            self.send_response(200 if "135M" in self.path else 403)
            self.send_header("Content-Length", "4")
            self.send_header("ETag", '"junk"')
            self.send_header("X-Repo-Commit", find_language_model("smollm2-135m").revision)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"junk")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def test_a_review_falls_down_the_catalogue_and_says_so(cli, supply, hub, tmp_path, smallest_model):
    installed = find_language_model("smollm2-135m").path
    (tmp_path / installed.name).symlink_to(installed)
    result = cli("review", supply, "--json", HF_ENDPOINT=hub[0], CLAUSEWISE_MODELS=str(tmp_path))
    report = json.loads(result.stdout)
    assert report["run"]["model"] == "smollm2-135m"
    assert "qwen3-4b could not be downloaded (the hub answered 403)" in report["notices"][0]
    assert result.stderr.index("HIGH") < result.stderr.index("could not be downloaded")


def test_with_no_model_to_be_had_the_report_still_comes(cli, supply, hub, tmp_path):
    result = cli("review", supply, "--json", HF_ENDPOINT=hub[0], CLAUSEWISE_MODELS=str(tmp_path / "models"))
    report = json.loads(result.stdout)
    assert report["findings"] and report["run"]["model"] is None
    assert "without a language model" in report["notices"][0] and "wrong checksum" in report["notices"][0]
    assert not list((tmp_path / "models").rglob("*.gguf"))


def test_an_english_model_is_not_fetched_for_a_chinese_contract(cli, purchase_zh, hub, tmp_path):
    result = cli("review", purchase_zh, "--json", HF_ENDPOINT=hub[0], CLAUSEWISE_MODELS=str(tmp_path))
    assert "reads Chinese" in json.loads(result.stdout)["notices"][-1]
    assert hub[1] and not any("SmolLM2" in path for path in hub[1])


def test_a_model_named_for_the_run_is_not_swapped_for_another(cli, supply, hub, tmp_path):
    result = cli(
        "review",
        supply,
        "--json",
        "--model",
        "smollm2-360m",
        HF_ENDPOINT=hub[0],
        CLAUSEWISE_MODELS=str(tmp_path),
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "smollm2-360m could not be downloaded" in result.stderr
