"""Reading a machine, from copies of the files that Linux offers."""

import os
import subprocess
import sys

import pytest

from clausewise.inference import machine

V2 = {"proc/self/cgroup": "0::/pods/ours\n"}
V1 = {"proc/self/cgroup": "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/\n"}
GROUPS, CPUS = "sys/fs/cgroup", "sys/devices/system/cpu"


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    monkeypatch.setattr(machine, "_sysctl", lambda _: "")

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 8),
        (V2 | {f"{GROUPS}/cpu.max": "max 100000"}, 8),
        (V2 | {f"{GROUPS}/cpu.max": "250000 100000"}, 3),
        (V2 | {f"{GROUPS}/pods/ours/cpu.max": "600000 100000", f"{GROUPS}/pods/cpu.max": "50000 100000"}, 1),
        (V2 | {f"{GROUPS}/pods/theirs/cpu.max": "100000 100000"}, 8),
        (V1 | {f"{GROUPS}/cpu/cpu.cfs_quota_us": "200000", f"{GROUPS}/cpu/cpu.cfs_period_us": "100000"}, 2),
        (V1 | {f"{GROUPS}/cpu/cpu.cfs_quota_us": "-1", f"{GROUPS}/cpu/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_cores_keep_to_the_tightest_quota(root, files, cores):
    assert machine.available_cores(root(files)) == machine.model_threads(root(files)) == cores


@pytest.mark.parametrize(
    ("files", "threads"),
    [
        ({f"{CPUS}/cpu{n}/topology/thread_siblings_list": f"{n % 4},{n % 4 + 4}" for n in range(8)}, 4),
        ({f"{CPUS}/cpu{n}/cpu_capacity": str(size) for n, size in enumerate([1024, 870, 870] + [400] * 5)}, 3),
        ({"sys/devices/cpu_core/cpus": "0-3,6"}, 5),
        ({"sys/devices/cpu_core/cpus": "16-19"}, 8),
    ],
)
def test_the_model_gets_a_thread_for_each_performance_core(root, files, threads):
    assert (machine.model_threads(root(files)), machine.available_cores(root(files))) == (threads, 8)


@pytest.mark.parametrize(
    "files",
    [
        V2
        | {
            f"{GROUPS}/pods/ours/memory.max": "max",
            f"{GROUPS}/pods/memory.max": "90000000",
            f"{GROUPS}/pods/memory.current": "70000000",
            f"{GROUPS}/pods/memory.stat": "anon 40000000\nactive_file 10000000\ninactive_file 20000000\n",
        },
        V1
        | {
            f"{GROUPS}/memory/memory.limit_in_bytes": "90000000",
            f"{GROUPS}/memory/memory.usage_in_bytes": "70000000",
            f"{GROUPS}/memory/memory.stat": "inactive_file 5\ntotal_inactive_file 30000000\n",
        },
    ],
)
def test_free_memory_is_what_the_container_has_left_with_its_cached_files(root, files):
    assert machine.free_megabytes(root(files)) == 50


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")
def test_free_memory_keeps_to_a_limit_on_the_process():
    script = "import resource as r; r.setrlimit(r.RLIMIT_AS, (300_000_000,) * 2); print(m.free_megabytes())"
    free = subprocess.check_output([sys.executable, "-c", f"import {machine.__name__} as m; {script}"])
    assert 0 < int(free) < 300


@pytest.mark.parametrize(
    ("listing", "instructions"),
    [("flags\t: sse2 avx avx2 avx512fake", ["AVX", "AVX2"]), ("Features\t: fp asimd", ["NEON"]), ("", None)],
)
def test_the_processor_s_instructions_are_named_as_llama_cpp_names_them(root, listing, instructions):
    assert machine.processor_instructions(root({"proc/cpuinfo": listing})) == instructions
