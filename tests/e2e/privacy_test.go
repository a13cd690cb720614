package e2e_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/activities"
	"registrar/api/client"
	"registrar/internal/enrollment"
	"registrar/tests/mailpit"
	"registrar/tests/stack"
)

// A generated person, with names that nothing else has.
const (
	personName, formerName, teachingName = `Zoë "Zed" Quillfeather`, "Zoë Vantongeren", "Dr. Z. Wyrmwood"
	personEmail, formerEmail             = "xanthippe@example.edu", "yggdrasil@example.edu"
)

var personWords = []string{"quillfeather", "vantongeren", "wyrmwood", "xanthippe", "yggdrasil"}

// life is what the person has done, as a student, an instructor and an admin.
type life struct {
	campus
	person, seat, waitedFor, taught, archiving string
	others                                     []string
}

func (c campus) erase(by, user string, body fields) answer {
	c.t.Helper()
	return c.sendFields(by, http.MethodPost, "/admin/users/"+user+"/erase", body)
}

func (c campus) publish(topic string, record *kgo.Record) {
	c.t.Helper()
	record.Topic = c.stack.Topic(topic)
	require.NoError(c.t, c.stack.Kafka.ProduceSync(c.t.Context(), record).FirstErr())
}

func (c campus) liveALife() life {
	l := life{campus: c, person: c.id("PERSON"), others: c.students(3)}
	term := c.term("TERM", client.TermRules{})
	c.sendFields(firstAdmin, http.MethodPost, "/admin/users", fields{"userId": l.person, "username": formerName, "email": formerEmail}).is(201)
	l.seat, l.waitedFor = c.section("SEAT", 5, fields{}), c.section("FULL", 1, fields{})
	c.enroll(l.person, l.seat).accepted()
	c.patchUser(l.person, fields{"username": personName, "email": personEmail}).is(200)
	c.fill(l.waitedFor, l.others[0], l.person, l.others[1])
	c.saveCart(l.person, cartOf(wish(l.seat))).is(200)
	c.sendFields(l.person, http.MethodPut, "/users/"+l.person+"/preferences", fields{"email": fields{"draws": false}}).is(200)
	c.exec("INSERT INTO calendars (user_id, digest) VALUES ($1, 'x')", l.person)
	c.complete(l.person, "ART 1,A,")
	c.permit(firstAdmin, l.person, l.seat, "CONSENT").is(201)
	// No search for a whole name would find these.
	c.sendFields(firstAdmin, http.MethodPost, "/admin/users/"+l.person+"/holds", fields{"source": "bursar", "reason": "Ms Quillfeather owes a fee"}).is(201)
	c.standing(term, l.person, client.StandingRules{Hold: given("Wyrmwood's papers are missing")})
	c.enroll(l.person, c.section("REFUSED", 1, fields{})).refused(400, "ON_HOLD")

	l.taught = c.section("TAUGHT", 5, fields{"instructors": []fields{{"name": teachingName, "userId": l.person}}, "description": "Write to " + personEmail})
	old := c.term("OLD", client.TermRules{})
	c.section("HISTORY", 5, fields{"termId": old, "instructors": []fields{{"name": formerName}}})
	c.patchUser(l.person, fields{"role": "ADMIN"}).is(200)
	l.archiving = c.finish(c.raw(l.person, http.MethodPost, "/admin/terms/"+old+"/archive", ""), new(any))
	c.sendFields(l.person, http.MethodPost, "/admin/terms/"+term+"/draws", fields{"seed": 1, "at": farAhead}).accepted()
	c.sendFields(l.person, http.MethodPost, "/admin/permits",
		fields{"userId": l.others[1], "courseId": l.taught, "waives": []string{"CONSENT"}, "reason": "Agreed with " + teachingName}).is(201)
	c.rejectInPostgres(l.others[2])
	c.sendFields(l.person, http.MethodPost, "/admin/enrollments", fields{"userId": l.others[2], "courseId": l.taught, "reason": "Asked " + formerName}).accepted()
	c.sendFields(l.person, http.MethodPost, "/admin/users/"+l.others[0]+"/holds", fields{"source": "advising", "reason": "See " + personName}).is(201)
	c.standing(term, l.others[0], client.StandingRules{Hold: given("Write to " + strings.ToUpper(formerEmail))})
	c.enroll(l.others[0], l.taught).refused(400, "ON_HOLD")
	c.publish("audit.events", &kgo.Record{Value: []byte(`{"action":"LEND_BOOK","afterState":{"borrower":"Zo\u00eb Vantongeren"}}`)})
	c.publish("audit.events", &kgo.Record{Key: []byte(personEmail), Value: []byte("no JSON from " + personEmail)})
	c.awaitDeadLetters(counts{"23514": 1, "UNREADABLE": 2})
	awaitValue(c, 2, func() int { return len(c.column("SELECT user_id FROM receipts")) })
	c.awaitQuiet()
	return l
}

// figures are what an erasure must leave alone.
func (l life) figures() []string {
	return l.column(`SELECT concat_ws(' ', course_id, enrolled) FROM courses
		UNION ALL SELECT sum(confirmed)::text FROM enrollment_minutes UNION ALL SELECT items::text FROM completions ORDER BY 1`)
}

func (l life) found(query string) int {
	return fetch[struct{ TotalElements int }](l.campus, firstAdmin, "/admin/users?includeRemoved=true&q="+query).TotalElements
}

func TestErasure(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	consumers := c.stack.Launch("audit,notifications", mailpit.Start(t).Env()...)
	c.erase(firstAdmin, firstAdmin, fields{}).refused(409, "LAST_ADMIN")
	l := c.liveALife()
	c.erase(l.person, l.person, fields{}).refused(403, "FORBIDDEN", "themselves")
	c.erase(firstAdmin, c.id("NOBODY"), fields{}).refused(404, "USER_NOT_FOUND")
	l.checkExport()
	require.Equal(t, 1, l.found("quillfeather"))
	require.Subset(t, c.traces(personWords...), []string{
		"users.username", "users.email", "courses.instructors", "courses.description", "holds.items", "permits.items", "standings.hold", "draws.settings",
		"audit_log.actor_name", "audit_log.reason", "audit_log.before_state", "audit_log.after_state", "journal.body", "dead_letters.payload",
		"notifications.message", "mail_outbox.message", "notifications.payload", "receipts.message", "registrar:users", "registrar:holds", "registrar:standings", "registrar:pending",
	})

	// These events are still in Kafka when the erasure runs, and no consumer is.
	consumers.Kill()
	c.sendFields(l.person, http.MethodPost, "/admin/enrollments", fields{"userId": l.others[1], "courseId": l.seat, "reason": "On the word of " + personName}).accepted()
	c.awaitSeats(l.seat, l.person, l.others[1])
	before := l.figures()

	rewriting := c.gate("UPDATE", "audit_log", "true")
	erasure := c.erase(firstAdmin, l.person, fields{})
	rewriting.awaitCaller()
	assert.Equal(t, "Erase them from the audit trail", c.jobState(erasure.workflowID()).Progress.Step)
	assert.Equal(t, erasure.workflowID(), c.raw(firstAdmin, http.MethodPost, "/admin/users/"+l.person+"/erase", "").workflowID(), "a second call joins the first")
	c.worker.Kill()
	rewriting.turnAway()
	c.worker.Restart()
	assert.Equal(t, activities.Erased{UserID: l.person, SeatsKept: 1}, resultOf[activities.Erased](erasure))

	require.Empty(t, c.traces(personWords...))
	for _, id := range []string{erasure.workflowID(), l.archiving} {
		assert.Contains(t, c.rawHistory(id), l.person)
		assert.False(t, hasAny(c.rawHistory(id), append(personWords, "administrator")), "the history of %s names nobody", id)
	}
	assert.Equal(t, before, l.figures())
	for _, table := range []string{"notifications", "mail_outbox", "mail_preferences", "receipts", "carts", "calendars", "erasures"} {
		assert.Empty(t, c.column("SELECT user_id FROM "+table+" WHERE user_id = $1", l.person), table)
	}
	assert.Len(t, c.column("SELECT subject FROM mail_outbox WHERE message LIKE '%On the word of [erased]%'"), 1, "the notice that was under way is mailed all the same")
	assert.Equal(t, []string{"On the word of [erased]"}, c.column("SELECT reason FROM audit_log WHERE entity_id = $1", l.seat+":"+l.others[1]))
	assert.Equal(t, []string{"Administrator"}, c.column("SELECT actor_name FROM audit_log WHERE action = 'ERASE_USER' AND entity_id = $1", l.person))
	awaitValue(c, 0, func() int { return l.found("quillfeather") })
	c.awaitPlaces(l.others[1], places{l.waitedFor: "WAITLISTED 1", l.seat: "CONFIRMED"})
	c.verify()

	l.checkNoWayBack()
	l.checkReplays(consumers)

	result := stack.Run(t, nil, "user", "erase", l.person, "--release-seats", "--yes", "--url", c.url).Want(0)
	assert.Contains(t, result.Output, "0 seats kept")
	c.awaitSeats(l.seat, l.others[1])
	assert.Len(t, c.column("SELECT event_id FROM audit_log WHERE action = 'ERASE_USER'"), 1, "a repeat is no second erasure")
	assert.Empty(t, c.traces(personWords...))
	c.verify()
}

// checkExport fails for a table with a user's rows that the export lacks.
func (l life) checkExport() {
	file := fetch[map[string]json.RawMessage](l.campus, l.person, "/users/"+l.person+"/export")
	sections := map[string][]fields{}
	for name, section := range file {
		var rows []fields
		if json.Unmarshal(section, &rows) == nil {
			sections[strings.ToLower(name)] = rows
		}
	}
	tables := l.column(`
		SELECT c.relname::text FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
		WHERE c.relkind IN ('r', 'p') AND c.relnamespace = 'public'::regnamespace AND c.relname <> 'users' AND a.attname ~ '^(user|student)_id$'
		UNION SELECT conrelid::regclass::text FROM pg_constraint WHERE confrelid = 'users'::regclass`)
	require.Contains(l.t, tables, "enrollments")
	for _, table := range tables {
		rows, exported := sections[strings.ReplaceAll(table, "_", "")]
		if assert.True(l.t, exported, "add %s to the export, in internal/postgres/personal.go", table) {
			assert.Len(l.t, rows, len(l.column("SELECT '' FROM "+table+" WHERE user_id = $1", l.person)), table)
		}
	}
	assert.Contains(l.t, string(file["user"]), personEmail)
	assert.Contains(l.t, string(file["auditTrail"]), formerEmail)
	assert.Contains(l.t, string(file["actions"]), "PLACE_HOLD")
	assert.Equal(l.t, "Ms Quillfeather owes a fee", sections["holds"][0]["reason"])
	assert.Equal(l.t, teachingName, sections["teaching"][0]["listedAs"])
	for name, section := range file {
		assert.False(l.t, hasAny(string(section), []string{strings.ToLower(l.others[0]), strings.ToLower(l.others[1]), "administrator"}), "%s tells of nobody else", name)
	}

	assert.Contains(l.t, stack.Run(l.t, nil, "user", "export", l.person, "--url", l.url).Want(0).Output, personEmail)
	awaitValue(l.campus, []string{firstAdmin}, func() []string { return l.column("SELECT actor_id FROM audit_log WHERE action = 'EXPORT_USER'") })
}

func (l life) checkNoWayBack() {
	l.raw(l.person, http.MethodGet, "/users/"+l.person+"/export", "").refused(401, "UNAUTHENTICATED")
	for _, refused := range []answer{
		l.patchUser(l.person, fields{"isActive": true}),
		l.patchUser(l.person, fields{"username": formerName}),
		l.upload("users", "", "userId,username,email\n"+l.person+","+formerName+","+personEmail+"\n"),
		l.patchSection(l.taught, fields{"instructors": []fields{{"name": teachingName, "userId": l.person}}}),
		l.placeHold(firstAdmin, l.person, "bursar", fields{}),
		l.sendFields(firstAdmin, http.MethodPut, "/admin/terms/"+l.id("TERM")+"/students/"+l.person, fields{"hold": formerName}),
	} {
		refused.refused(409, "USER_ERASED")
	}
	assert.Contains(l.t, l.upload("courses", "dryRun=true", "courseId,courseName,totalCapacity,poolId,instructors\n"+l.taught+",Art,5,,"+teachingName+"\n").is(200).body, "was erased")
	for _, kind := range []string{"users", "courses"} {
		assert.Zero(l.t, l.imported(kind, "", l.raw(firstAdmin, http.MethodGet, "/admin/export/"+kind, "").is(200).body).Updated, "an export imports back")
	}
	user := fetch[client.User](l.campus, firstAdmin, "/admin/users/"+l.person)
	assert.Equal(l.t, enrollment.ErasedName, user.Username)
	assert.NotNil(l.t, user.ErasedAt)
}

// checkReplays has everything that Kafka still holds read once more, and the ledger rebuilt.
func (l life) checkReplays(consumers *stack.Process) {
	// Only the person's own entries are lost. What others wrote of them is found by name, which is forgotten by now.
	l.exec(`BEGIN; SET LOCAL registrar.audit_edit = 'DELETE';
		DELETE FROM audit_log WHERE entity_id LIKE '%` + l.person + `' OR action = 'ARCHIVE_TERM'; COMMIT`)
	l.resetGroups()
	consumers.Restart()
	l.awaitQuiet()
	assert.Len(l.t, l.column("SELECT action FROM audit_log WHERE action IN ('CREATE_USER', 'ENROLL', 'PLACE_HOLD') AND entity_id LIKE '%' || $1", l.person), 3)

	// A late copy of the person's own change, as after a produce that failed and landed anyway.
	l.publish("enrollment_reserved", &kgo.Record{Key: []byte(l.waitedFor), Value: []byte(`{"stamp":{"epoch":1,"seq":1},"version":2,"userId":"` + l.person +
		`","timestamp":"2020-01-01T00:00:00Z","cause":"STUDENT","actor":{"id":"` + l.person + `","role":"STUDENT","name":"` + formerName +
		`"},"moves":[{"courseId":"` + l.waitedFor + `","status":"WAITLISTED"}]}`)})
	l.awaitQuiet()
	assert.Len(l.t, l.column("SELECT kind FROM journal WHERE position('2020-01-01' IN body) > 0"), 1)
	l.loseRedis()
	require.Empty(l.t, l.traces(personWords...))

	l.exec("ALTER TABLE enrollments DROP CONSTRAINT rejected")
	l.replay()
	l.awaitSeats(l.taught, l.others[2])
	l.reconcile()
	l.awaitSeats(l.seat, l.person, l.others[1])
}

func TestRecordHistoriesOfPrivacy(t *testing.T) {
	if !*recordHistories {
		t.Skip("runs only with -record-histories")
	}
	c := newCampus(t)
	student := c.student()
	c.fill(c.course("ART", 1), student)
	c.saveHistory("EraseUser", c.erase(firstAdmin, student, fields{"releaseSeats": true}).workflowID())
	id, _ := c.applyRetention()
	c.saveHistory("ApplyRetention", id)
}
