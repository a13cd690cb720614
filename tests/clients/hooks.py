"""What schemathesis needs to know about Registrar."""

import os

import schemathesis

CALLER = os.environ["CONFORMANCE_USER"]


@schemathesis.hook
def before_call(context, case, kwargs):
    # It reuses ids that it has seen, and would sooner or later remove or demote its own user.
    if case.path == "/api/v1/admin/users/{userId}" and case.path_parameters.get("userId") == CALLER:
        case.path_parameters["userId"] = "ADMIN-005"


@schemathesis.check
def documented_code(context, response, case):
    """An error's code is one that the document gives for this operation and status."""
    documented = case.operation.definition.raw["responses"].get(str(response.status_code))
    if response.status_code >= 400 and documented:
        code, codes = response.json()["code"], list(documented["content"]["application/json"]["examples"])
        assert code in codes, f"{code} is not among {codes}"
