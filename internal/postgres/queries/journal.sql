-- name: WriteJournal :exec
INSERT INTO journal (kind, body) VALUES (@kind, @body);

-- name: JournaledChangesAfter :many
SELECT journal_id, body FROM journal
WHERE journal_id > @after AND kind = 'CHANGES' AND created_at > @since ORDER BY journal_id LIMIT @most;
