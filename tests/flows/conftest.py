import socket
import time

import psutil
import pytest


@pytest.fixture(scope="session")
def eventually():
    def wait(check, seconds=240, pause=0.2):
        deadline = time.monotonic() + seconds
        while not (found := check()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(pause)
        return found

    return wait


@pytest.fixture(scope="session")
def alive():
    def among(processes):
        def runs(process):
            try:
                return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return False

        return [process for process in processes if runs(process)]

    return among


@pytest.fixture(scope="session")
def free_port():
    def find():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            return listener.getsockname()[1]

    return find
