"""schemathesis against api/openapi.yaml. It edits the catalog, so it runs after the examples."""

import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

HERE = Path(__file__).parent
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "documented_code",
]


# The student is the one in the document's examples, so that some requests are for their own data.
@pytest.mark.parametrize(
    ("user", "role", "selection"),
    [
        pytest.param("STU-00001", "STUDENT", ["--exclude-path-regex=^/api/v1/(admin|students$)"], id="student"),
        pytest.param("ADMIN-002", "ADMIN", [], id="admin"),
    ],
)
def test_answers_match_the_document(server, user, role, selection):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        "../../api/openapi.yaml",
        f"--checks={','.join(CHECKS)}",
        f"--seed={os.environ['SEED']}",
        f"--max-examples={os.environ['EXAMPLES']}",
        *selection,
    ]
    env = {**os.environ, "CONFORMANCE_URL": server, "CONFORMANCE_USER": user}
    assert subprocess.run(command, cwd=HERE, env=env, timeout=3600, check=False).returncode == 0

    # Had it locked itself out, every later answer would have been a 401 or 403 that conforms.
    me = httpx.get(f"{server}/api/v1/me", headers={"X-User-Id": user}, timeout=30, trust_env=False)
    assert me.json().get("role") == role
