-- name: AppendAudit :exec
INSERT INTO audit_log (event_id, occurred_at, superseded, action, entity_type, entity_id, actor_id, actor_role, actor_name,
    reason, producer, before_state, after_state, term_id)
SELECT unnest(@event_ids::text[]), unnest(@times::timestamptz[]), unnest(@superseded::boolean[]), unnest(@actions::text[]),
    unnest(@entity_types::text[]), unnest(@entity_ids::text[]), unnest(@actor_ids::text[]), unnest(@actor_roles::text[]),
    unnest(@actor_names::text[]), unnest(@reasons::text[]), unnest(@producers::text[]), unnest(@befores::text[]), unnest(@afters::text[]),
    unnest(@term_ids::text[])
ON CONFLICT (event_id) DO NOTHING;

-- Entries at the very moment until are included if their id is below until_id.
-- name: FindAudit :many
SELECT * FROM audit_log
WHERE occurred_at BETWEEN @since::timestamptz AND @until::timestamptz AND (occurred_at < @until OR event_id < @until_id::text)
  AND (@entity_id::text = '' OR entity_id = @entity_id) AND (@actor_id::text = '' OR actor_id = @actor_id)
  AND (@user_id::text = '' OR (entity_type IN ('User', 'Standing', 'Hold', 'Permit', 'Completions', 'Cart', 'Calendar', 'Preferences') AND entity_id = @user_id)
    OR (entity_type = 'Enrollment' AND entity_id = ANY(@user_pairs::text[]))
    OR (entity_type = 'DeadLetter' AND strpos(after_state, @user_field::text) > 0))
  AND (@course_id::text = '' OR (entity_type = 'Course' AND entity_id = @course_id)
    OR (entity_type = 'Enrollment' AND entity_id = ANY(@course_pairs::text[]))
    OR (entity_type IN ('DeadLetter', 'Permit') AND strpos(before_state || after_state, @course_field::text) > 0))
  AND (@entity_type::text = '' OR entity_type = @entity_type) AND (@action::text = '' OR action = @action)
  AND (@term_id::text = '' OR term_id = @term_id)
ORDER BY occurred_at DESC, event_id DESC OFFSET @skip::bigint LIMIT @most::bigint;

-- name: CountAudit :one
SELECT count(*) FROM audit_log
WHERE occurred_at >= @since::timestamptz AND occurred_at < @until::timestamptz
  AND (@entity_id::text = '' OR entity_id = @entity_id) AND (@actor_id::text = '' OR actor_id = @actor_id)
  AND (@user_id::text = '' OR (entity_type IN ('User', 'Standing', 'Hold', 'Permit', 'Completions', 'Cart', 'Calendar', 'Preferences') AND entity_id = @user_id)
    OR (entity_type = 'Enrollment' AND entity_id = ANY(@user_pairs::text[]))
    OR (entity_type = 'DeadLetter' AND strpos(after_state, @user_field::text) > 0))
  AND (@course_id::text = '' OR (entity_type = 'Course' AND entity_id = @course_id)
    OR (entity_type = 'Enrollment' AND entity_id = ANY(@course_pairs::text[]))
    OR (entity_type IN ('DeadLetter', 'Permit') AND strpos(before_state || after_state, @course_field::text) > 0))
  AND (@entity_type::text = '' OR entity_type = @entity_type) AND (@action::text = '' OR action = @action)
  AND (@term_id::text = '' OR term_id = @term_id);

-- name: CountAuditMinutes :one
SELECT coalesce(sum(entries), 0)::bigint FROM audit_minutes
WHERE minute >= @since::timestamptz AND minute < @until::timestamptz
  AND (@entity_type::text = '' OR entity_type = @entity_type) AND (@action::text = '' OR action = @action)
  AND (@term_id::text = '' OR term_id = @term_id);

-- name: PairsOfUserOrCourse :many
SELECT course_id, user_id FROM enrollments WHERE (archived IN (false, true) AND user_id = @user_id) OR course_id = @course_id;
