import os

import pytest

from clausewise.inference.runtime.prefix_files import PrefixFiles

STATE = bytearray(range(100))


def test_a_state_is_found_only_for_its_own_tokens_and_model(tmp_path):
    PrefixFiles(tmp_path, "one").write((1, 2), STATE)
    assert PrefixFiles(tmp_path, "one").read((1, 2)) == STATE
    assert PrefixFiles(tmp_path, "one").read((1, 3)) is PrefixFiles(tmp_path, "other").read((1, 2)) is None


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"x"])
def test_a_damaged_file_is_ignored(tmp_path, damage):
    files = PrefixFiles(tmp_path, "one")
    files.write((1,), STATE)
    [file] = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert files.read((1,)) is None


def test_the_longest_unused_make_room(tmp_path):
    files = PrefixFiles(tmp_path, "one", max_bytes=250)
    files.write((1,), STATE)
    files.write((2,), STATE)
    for file in tmp_path.iterdir():
        os.utime(file, (0, 0))
    files.read((1,))
    files.write((3,), STATE)
    files.write((4,), STATE * 3)
    assert [files.read((token,)) is not None for token in (1, 2, 3, 4)] == [True, False, True, False]


def test_a_folder_that_cannot_be_written_costs_only_the_cache(tmp_path):
    (tmp_path / "taken").touch()
    files = PrefixFiles(tmp_path / "taken", "one")
    files.write((1,), STATE)
    assert files.read((1,)) is None
