"""Enrolls a student through the generated client, and waits until the seat is confirmed."""

import sys
import time
import uuid

from registrar_client import Client
from registrar_client.api.enrollments import enroll
from registrar_client.api.students import get_enrollment
from registrar_client.models import Acceptance, EnrollmentRequest, StudentEnrollment, StudentEnrollmentStatus


def request_seat(client: Client, course_id: str, deadline: float) -> None:
    key = str(uuid.uuid4())  # One key for all attempts.
    while time.monotonic() < deadline:
        answer = enroll.sync(client=client, body=EnrollmentRequest(course_id=course_id), idempotency_key=key)
        if isinstance(answer, Acceptance):
            return
        if answer.original and answer.original.status == 202:
            return  # An earlier attempt went through.
        if not answer.retry_after:
            sys.exit(f"{(answer.original or answer).code}: {answer.error}")
        time.sleep(answer.retry_after)
    sys.exit("the outcome is still open")


def final_status(client: Client, user_id: str, course_id: str, deadline: float) -> StudentEnrollmentStatus:
    while time.monotonic() < deadline:
        answer = get_enrollment.sync(user_id, course_id, client=client)
        if isinstance(answer, StudentEnrollment):
            if answer.status != StudentEnrollmentStatus.PROCESSING:
                return answer.status
        elif not answer.retry_after:
            sys.exit(f"{answer.code}: {answer.error}")
        time.sleep(0.25)
    sys.exit("accepted, but not confirmed yet")


def main(url: str, user_id: str, course_id: str) -> None:
    # With sign-in on: AuthenticatedClient(url, token).
    client = Client(url, headers={"X-User-Id": user_id}, timeout=10, raise_on_unexpected_status=True)
    deadline = time.monotonic() + 60
    request_seat(client, course_id, deadline)
    print(course_id, final_status(client, user_id, course_id, deadline))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("give a URL, a user id and a course id")
    main(*sys.argv[1:])
