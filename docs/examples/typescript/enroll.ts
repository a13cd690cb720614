// Enrolls a student through the generated client, and waits until the seat is confirmed.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { paths } from "./schema.js";

const [baseUrl, userId, courseId] = process.argv.slice(2);
if (!baseUrl || !userId || !courseId) throw new Error("give a URL, a user id and a course id");

// With sign-in on: Authorization, and a bearer token.
const api = createClient<paths>({ baseUrl, headers: { "X-User-Id": userId } });
const signal = AbortSignal.timeout(60_000);

async function enroll(courseId: string): Promise<void> {
  const params = { header: { "Idempotency-Key": randomUUID() } }; // One key for all attempts.
  for (;;) {
    const { data, error } = await api.POST("/api/v1/enrollments", { params, body: { courseId }, signal });
    if (data) return;
    if (error.original?.status === 202) return; // An earlier attempt went through.
    if (!error.retryAfter) throw new Error(`${error.original?.code ?? error.code}: ${error.error}`);
    await sleep(error.retryAfter * 1000);
  }
}

async function finalStatus(userId: string, courseId: string): Promise<string> {
  const params = { path: { userId, courseId } };
  for (;;) {
    const { data, error } = await api.GET("/api/v1/users/{userId}/enrollments/{courseId}", { params, signal });
    if (data && data.status !== "PROCESSING") return data.status;
    if (error && !error.retryAfter) throw new Error(`${error.code}: ${error.error}`);
    await sleep(250);
  }
}

await enroll(courseId);
console.log(courseId, await finalStatus(userId, courseId));
