import json

import jsonschema
import numpy as np
import pytest

from clausewise.inference.tracing import Product
from clausewise.pipeline.diagnosing import diagnose, instruction_problems, summarise
from clausewise.reports.json_form import schema_path


def product(form, place, seconds):
    """Two billion operations."""
    return Product("blk.0.ffn_up.weight", form, place, 10**9, np.zeros((1, 1)), seconds)


def test_the_doctor_traces_the_model_that_fits_and_names_those_that_do_not(cli, smallest_model):
    result = cli("doctor", "--json", CLAUSEWISE_MODEL_MEGABYTES="500")
    found = json.loads(result.stdout)
    jsonschema.validate(found, json.loads(schema_path("doctor").read_text()))
    assert (result.returncode, found["traced_model"]) == (0, "smollm2-135m")
    assert [(operation["form"], operation["share_of_work"]) for operation in found["operations"]] == [("Q8_0", 1)]
    short = [problem["problem"].split()[0] for problem in found["problems"] if problem["about"] == "memory"]
    assert sorted(short) == ["qwen3-4b", "smollm2-1.7b", "smollm2-360m"]


def test_the_doctor_fetches_nothing(cli, tmp_path):
    result = cli("doctor", "--model", "smollm2-135m", CLAUSEWISE_MODELS=str(tmp_path / "models"))
    assert "clausewise model pull smollm2-135m" in result.stdout and "No model was timed" in result.stdout
    assert [file.name for file in (tmp_path / "models").iterdir()] == ["speed.json"]


def test_a_damaged_model_is_a_problem_with_a_remedy(tmp_path):
    (tmp_path / "cut.gguf").write_bytes(b"GGUF\x03\0\0\0")
    problem = diagnose(str(tmp_path / "cut.gguf"), print).problems[-1]
    assert problem.about == "model" and "damaged" in problem.problem and "Delete" in problem.remedy


@pytest.mark.parametrize(
    ("in_use", "offered", "said"),
    [
        (["AVX", "AVX2"], ["AVX", "AVX2"], []),
        (["NEON"], None, []),
        (["AVX"], ["AVX", "AVX2", "AVX512"], ["has AVX2, AVX512, which this build leaves unused"]),
        (["AVX2", "AVX512"], ["AVX2"], ["uses AVX512, which the processor lacks"]),
        (["AVX"], ["AVX"], ["Without AVX2"]),
    ],
)
def test_the_build_is_compared_with_the_processor(in_use, offered, said):
    problems = list(instruction_problems(in_use, offered))
    assert all(words in problem.problem for words, problem in zip(said, problems, strict=True))


@pytest.mark.parametrize(
    ("products", "slow"),
    [
        ([product("Q4_K", "CPU_REPACK", 0.02), product("Q6_K", "CPU", 0.03)], []),
        ([product("Q4_K", "CPU_REPACK", 0.02), product("Q6_K", "CPU", 0.05)], ["Q6_K"]),
        ([product("IQ2_S", "CPU", 0.2)], ["IQ2_S"]),
        ([product("Q4_K", "CUDA0", 0.001), product("TQ1_0", "CPU", 0.02)], ["TQ1_0"]),
    ],
)
def test_an_operation_is_slow_at_under_half_the_best_speed_or_when_it_leaves_the_gpu(products, slow):
    assert [operation.form for operation in summarise(products, 40) if operation.slow] == slow
