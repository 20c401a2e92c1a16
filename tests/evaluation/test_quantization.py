import json
from pathlib import Path

import gguf
import jsonschema
import numpy as np
import pytest

from clausewise.errors import ClausewiseError
from clausewise.evaluation.quantization import Plan, _cases, quantize_and_compare
from clausewise.evaluation.quantization_texts import texts
from clausewise.inference.catalogue import find_language_model
from clausewise.inference.quantize import measure_importance, quantize
from clausewise.inference.tracing import text_reader
from clausewise.reports.json_form import schema_path

LAYERS = 2


@pytest.fixture(scope="module")
def unquantized(tmp_path_factory, smallest_model):
    """The first layers of the smallest model, in 16 bits: real weights that take seconds to quantize."""
    path = tmp_path_factory.mktemp("weights") / "short-f16.gguf"
    source, writer = gguf.GGUFReader(find_language_model("smollm2-135m").path), gguf.GGUFWriter(path, "llama")
    changed = {"llama.block_count": LAYERS, "general.file_type": 1}
    for name, field in source.fields.items():
        if not name.startswith(("GGUF.", "general.architecture")):
            writer.add_key_value(name, changed.get(name) or field.contents(), *field.types)
    for tensor in source.tensors:
        if not tensor.name.startswith("blk.") or int(tensor.name.split(".")[1]) < LAYERS:
            values = gguf.dequantize(tensor.data, tensor.tensor_type)
            writer.add_tensor(tensor.name, values.astype(np.float16 if values.ndim == 2 else np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def test_each_form_is_made_and_compared_with_the_original(cli, unquantized, contract, supply, tmp_path):
    flags = ("--form", "q8_0", "--form", "Q4_0", "--tokens", 1, "--cases", 1, "--out", tmp_path / "made", "--json")
    result = cli(
        "model", "quantize", unquantized, "--calibrate-on", supply, "--test-on", contract("Buyer pays."), *flags
    )
    compared = json.loads(result.stdout)
    jsonschema.validate(compared, json.loads(schema_path("model-quantize").read_text()))
    original, fine, coarse = compared["files"]
    assert (original["form"], original["top_token_agreement"]) == ("F16", 1)
    assert original["megabytes"] > fine["megabytes"] > coarse["megabytes"]
    assert fine["top_token_agreement"] >= coarse["top_token_agreement"] and coarse["perplexity"] != fine["perplexity"]
    assert {step["step"] for step in coarse["steps"]} >= {"binds", "undoes", "stands", "answers", "affirms"}
    assert sorted((tmp_path / "made").iterdir()) == [Path(coarse["path"]), Path(fine["path"])]


def test_a_calibrated_mixture_is_closer_to_the_original_on_other_text(unquantized, tmp_path):
    def logits(path, on_product=None):
        with text_reader(path, 1, on_product) as reader:
            return reader.read(reader.windows(test[:300])[0])

    calibration, test = texts((), (), ["en"])
    with text_reader(unquantized, 1) as reader:
        importance = measure_importance(unquantized, reader.windows(calibration)[:1], 1)
    assert len(importance) == 7 * LAYERS + 1 and importance["blk.1.ffn_down.weight"].shape == (1536,)
    original, errors, products = logits(unquantized), [], []
    for number, given in enumerate((None, importance)):
        quantize(unquantized, tmp_path / f"{number}.gguf", "MIXED", given)
        errors.append(np.square(logits(tmp_path / f"{number}.gguf", products.append) - original).mean())
    assert errors[1] < 0.9 * errors[0]
    forms = {product.weight: product.form for product in products}
    assert forms["blk.0.attn_q.weight"] == "Q8_0" != forms["blk.0.ffn_up.weight"]


def test_the_test_text_is_never_the_calibration_text(supply):
    calibration, test = texts((), (), ("en", "zh"))
    assert min(len(calibration), len(test)) > 10_000 and "{" not in calibration
    assert not set(calibration.splitlines()) & set(test.splitlines())
    with pytest.raises(ClausewiseError, match="both calibrated on and tested on"):
        texts([supply], [supply], ("en",))


def test_a_quantized_file_is_refused(tmp_path, smallest_model):
    (own := tmp_path / "own.gguf").write_bytes(find_language_model("smollm2-135m").path.read_bytes())
    with pytest.raises(ClausewiseError, match="already quantized"):
        quantize_and_compare(str(own), Plan(["Q4_0"], tmp_path, (), (), 256, 0), print)


def test_a_sample_of_a_step_s_cases_has_more_than_one_answer():
    for cases in _cases(["en"], 8).values():
        assert len(cases) == 8 and len({case.truth for case in cases}) > 1
