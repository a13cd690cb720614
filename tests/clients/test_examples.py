"""Each example of docs/clients.md, through a proxy that hides its first 202."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
COURSE = "COMPSCI-50"


class Proxy(BaseHTTPRequestHandler):
    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.upstream.request(self.command, self.path, headers=self.headers.items(), content=body)
        status, content = answer.status_code, answer.content
        if self.command == "POST":
            self.server.attempts.append((self.headers["Idempotency-Key"], status))
        if status == 202:
            status = 503
            content = json.dumps({"error": "The outcome is open", "code": "UNAVAILABLE", "retryAfter": 1}).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = forward


@pytest.fixture
def proxy(server):
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy, httpx.Client(base_url=server, timeout=30, trust_env=False) as upstream:
        proxy.upstream, proxy.attempts = upstream, []
        threading.Thread(target=proxy.serve_forever).start()
        yield proxy
        proxy.shutdown()


@pytest.mark.parametrize(
    ("command", "student"),
    [
        pytest.param([ROOT / "bin/example"], "STU-00011", id="go"),
        pytest.param(["node", ROOT / "docs/examples/typescript/enroll.js"], "STU-00012", id="typescript"),
        pytest.param([sys.executable, ROOT / "docs/examples/python/enroll.py"], "STU-00013", id="python"),
    ],
)
def test_example_enrolls_despite_a_503(proxy, command, student):
    def run():
        url = f"http://127.0.0.1:{proxy.server_port}"
        return subprocess.run([*command, url, student, COURSE], capture_output=True, text=True, timeout=300, check=False)

    first = run()
    assert (first.returncode, first.stdout) == (0, f"{COURSE} CONFIRMED\n"), first.stderr
    keys, statuses = zip(*proxy.attempts, strict=True)
    assert len(set(keys)) == 1
    assert statuses[-1] == 409
    stored = proxy.upstream.get(f"/api/v1/admin/courses/{COURSE}/roster", headers={"X-User-Id": "ADMIN-001"}).json()
    assert student in [entry["userId"] for entry in stored["content"]]

    again = run()
    assert again.returncode != 0
    assert "ALREADY_ENROLLED" in again.stderr
