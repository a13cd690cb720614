"""A `registrar dev` for the whole run, on a temporary folder and a free loopback port."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

TIMEOUT_SECONDS = 600  # The first start may install the stores.
UNLIMITED = [f"--{bucket}-{figure}=100000" for bucket in ("enroll", "other") for figure in ("rate", "burst")]


@pytest.fixture(scope="session")
def server():
    """The server's URL."""
    binary = Path(__file__).parents[2] / "bin/registrar"
    # A setting left in the shell could point it at stores that matter.
    env = {name: value for name, value in os.environ.items() if not name.startswith("REGISTRAR_")}
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("w") as out:
            command = [binary, "dev", f"--data={folder}/data", "--listen=127.0.0.1:0", *UNLIMITED]
            process = subprocess.Popen(command, env=env, stdout=out, stderr=out)
        try:
            yield await_url(process, log)
        finally:
            process.terminate()
            process.wait()
            print(log.read_text())


def await_url(process, log):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        text = log.read_text()
        if "Registrar is running" in text and (serving := re.search(r"msg=serving address=(\S+)", text)):
            return "http://" + serving[1]
        time.sleep(0.1)
    pytest.fail("registrar dev did not start")
