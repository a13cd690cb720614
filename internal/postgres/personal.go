package postgres

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// Section is one table's rows about a person, as JSON objects.
type Section struct {
	Name string
	Rows []map[string]json.RawMessage
}

// personal has a query for every table with a user_id, and is named after it. A query takes whole rows where it can,
// so that a new column is exported too.
var personal = []struct{ name, query string }{
	{"enrollments", `SELECT e.*, c.course_name, c.term_id FROM enrollments e JOIN courses c USING (course_id)
		WHERE e.archived IN (false, true) AND e.user_id = $1 ORDER BY e.created_at, e.course_id`},
	{"standings", `SELECT * FROM standings WHERE user_id = $1 ORDER BY term_id`},
	{"completions", `SELECT i AS item FROM completions, json_array_elements(items) i WHERE user_id = $1`},
	{"holds", `SELECT i AS item FROM holds, jsonb_array_elements(items) i WHERE user_id = $1`},
	{"permits", `SELECT i AS item FROM permits, jsonb_array_elements(items) i WHERE user_id = $1`},
	{"carts", `SELECT term_id, items, enter_draw, updated_at FROM carts WHERE user_id = $1 ORDER BY term_id`},
	// A rehearsal, or a draw that is running, would tell a student their place before the others know theirs.
	{"draw_entries", `SELECT d.draw_id, d.term_id, d.rehearsal, e.entry
		FROM draws d JOIN terms t USING (term_id) JOIN draw_entries e ON e.draw_id = d.draw_id AND e.user_id = $1
		WHERE (d.state = 'DONE' AND NOT d.rehearsal) OR t.archive_state = 'ARCHIVED' OR EXISTS (
			SELECT FROM draws later WHERE later.term_id = d.term_id AND later.state = 'DONE' AND NOT later.rehearsal
				AND (later.settings->>'at')::timestamptz > d.created_at)
		ORDER BY d.created_at`},
	{"receipts", `SELECT * FROM receipts WHERE user_id = $1 ORDER BY first_at`},
	{"notifications", `SELECT * FROM notifications WHERE user_id = $1 ORDER BY notification_id`},
	{"mail_outbox", `SELECT * FROM mail_outbox WHERE user_id = $1 ORDER BY mail_id`},
	{"mail_preferences", `SELECT * FROM mail_preferences WHERE user_id = $1`},
	{"offer_timers", `SELECT * FROM offer_timers WHERE user_id = $1 ORDER BY ends_at`},
	{"cancelled_places", `SELECT * FROM cancelled_places WHERE user_id = $1 ORDER BY revision`},
	{"move_in_refusals", `SELECT * FROM move_in_refusals WHERE user_id = $1 ORDER BY workflow_id, file_row`},
	{"dead_letters", `SELECT dead_letter_id, state, term_id, encode(record_key, 'escape') AS course_id, error_code, failed_at, closed_at
		FROM dead_letters WHERE user_id = $1 ORDER BY dead_letter_id`},
	{"sign_outs", `SELECT * FROM sign_outs WHERE user_id = $1 ORDER BY recorded_at`},
	{"calendars", `SELECT issued_at FROM calendars WHERE user_id = $1`},
	{"erasures", `SELECT names FROM erasures WHERE user_id = $1`},
	{"teaching", `SELECT c.course_id, c.course_name, c.term_id, i->>'name' AS listed_as FROM courses c, jsonb_array_elements(c.instructors) i
		WHERE c.instructors @> jsonb_build_array(jsonb_build_object('userId', $1::text)) AND i->>'userId' = $1 ORDER BY c.course_id`},
}

// HeldAbout reads from one snapshot all that is held about a user, but for their own row and the audit trail.
func (s *Store) HeldAbout(ctx context.Context, userID string) (sections []Section, err error) {
	const settings = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL TIME ZONE 'UTC'"
	err = s.transact(ctx, begin(10*time.Second, settings), func(tx Tx) error {
		for _, p := range personal {
			const asJSON = `SELECT coalesce(j->'item', j) - '{user_id,revision,epoch,seq}'::text[] FROM (SELECT to_jsonb(r) AS j FROM (%s) r) objects`
			rows, _ := tx.tx.Query(ctx, fmt.Sprintf(asJSON, p.query), userID)
			objects, err := pgx.CollectRows(rows, pgx.RowTo[map[string]json.RawMessage])
			if err != nil {
				return err
			}
			sections = append(sections, Section{camelCase(p.name), convert(objects, withCamelKeys)})
		}
		return nil
	})
	return sections, err
}

func withCamelKeys(object map[string]json.RawMessage) map[string]json.RawMessage {
	renamed := make(map[string]json.RawMessage, len(object))
	for key, value := range object {
		renamed[camelCase(key)] = value
	}
	return renamed
}

func camelCase(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}
