package events

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/tests/mailpit"
	"registrar/tests/stack"
)

const smtpPassword = "s3cret-of-the-mail-server"

// post is a campus whose notifications role, in a process of its own, alone has the mail settings.
type post struct {
	*campus
	pit    *mailpit.Server
	sender *stack.Process
}

func TestMail(t *testing.T) {
	t.Parallel()
	p := &post{campus: newCampus(t, stack.Options{})}
	p.pit = mailpit.Start(t, "--smtp-auth-accept-any", "--smtp-auth-allow-insecure", `--smtp-allowed-recipients=@example\.edu$`)
	p.serve("gateway,enrollment,course,worker,audit")
	p.admin.Do(http.MethodPut, v1+"/admin/terms/FALL", object{"name": "Fall", "timeZone": "Asia/Tokyo"}).Want(http.StatusOK)
	for _, s := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"what happened while mail was off is never mailed", p.turnedOnLate},
		{"a promotion is mailed", p.promotion},
		{"an offer has its deadline in the term's zone", p.offer},
		{"a checkout and a draw give one message each", p.checkoutAndDraw},
		{"a replay mails nobody", p.replay},
		{"a kind that is turned off is not sent", p.preferences},
		{"a permanent failure is shown, and can be retried", p.failure},
		{"a dead server holds up nothing else", p.outage},
		{"a killed worker loses nothing", p.killedWorker},
	} {
		if !t.Run(s.name, s.run) {
			return
		}
	}
	assert.NotContains(t, p.sender.Log(), smtpPassword)
	assert.NotContains(t, p.sender.Log(), "@example.")
}

type backlog struct {
	Mode, Problem  string
	Queued, Failed int
}

func (p *post) backlog() backlog {
	var state struct{ Mail backlog }
	p.admin.Get(v1 + "/admin/system").Want(http.StatusOK).Into(&state)
	return state.Mail
}

// mailOf waits until nothing is on its way.
func (p *post) mailOf(t *testing.T, userID string) []mailpit.Message {
	t.Helper()
	p.drain(t)
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Zero(ct, p.backlog().Queued) })
	return p.pit.Read(userID + "@example.edu")
}

func (p *post) subjects(t *testing.T, userID string) []string {
	t.Helper()
	return each(p.mailOf(t, userID), func(m mailpit.Message) string { return m.Subject })
}

func (p *post) addFallCourse(id string, capacity int) {
	p.addCourse(id, capacity)
	p.editCourse(id, object{"termId": "FALL"})
}

func (p *post) checkOut(userID string, items ...object) {
	p.api.As(userID).Key("checkout").Post(v1+"/checkouts", object{"items": items}).Want(http.StatusAccepted)
}

func (p *post) turnedOnLate(t *testing.T) {
	t.Helper()
	off := p.Launch("notifications")
	p.addStudents("early")
	p.addFallCourse("ART", 100)
	p.addFallCourse("BIO", 100)
	p.staffEnroll("early", "ART")
	p.checkOut("early", object{"courseId": "BIO"})
	p.drain(t)
	assert.Equal(t, []string{"ENROLLED_BY_STAFF"}, p.told("early"))
	assert.Equal(t, backlog{Mode: "OFF"}, p.backlog())
	off.Term()

	p.resetGroup(t, "registrar-notifications")
	p.sender = p.Launch("notifications", append(p.pit.Env(),
		"REGISTRAR_SMTP_URL=smtp://office:"+smtpPassword+"@"+p.pit.Addr, "REGISTRAR_PUBLIC_URL=https://enroll.example.edu")...)
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Equal(ct, "SMTP", p.backlog().Mode) })
	assert.Empty(t, p.mailOf(t, "early"))
}

// promote gives a waiting student the only seat of a new course.
func (p *post) promote(t *testing.T, userID, courseID string, course object) {
	t.Helper()
	p.addStudents(userID, userID+"-ahead")
	p.addFallCourse(courseID, 1)
	p.editCourse(courseID, course)
	p.enroll(userID+"-ahead", courseID)
	p.enroll(userID, courseID)
	p.drop(userID+"-ahead", courseID)
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Len(ct, p.told(userID), 1) })
}

func (p *post) promotion(t *testing.T) {
	t.Helper()
	p.promote(t, "ann", "DANCE", object{"courseName": "Dance <b>& Song</b>"})
	got := p.mailOf(t, "ann")
	require.Len(t, got, 1)
	m := got[0]
	assert.Equal(t, "You have a seat in Dance <b>& Song</b> (DANCE)", m.Subject)
	assert.Equal(t, "Hello Name of ann,\n\nA seat came free in Dance <b>& Song</b> (DANCE), and it is yours.\n\n"+
		"Open Registrar: https://enroll.example.edu/my-courses\n\nChoose which email you get: https://enroll.example.edu/settings\n", m.Text)
	assert.Contains(t, m.HTML, "<p>A seat came free in Dance &lt;b&gt;&amp; Song&lt;/b&gt; (DANCE), and it is yours.</p>")
	assert.Equal(t, "registrar@example.edu", m.From.Address)
	assert.Regexp(t, `^[0-9a-f]{32}@example\.edu$`, m.MessageID)
	assert.Equal(t, "auto-generated", m.Header.Get("Auto-Submitted"))
	assert.Empty(t, p.mailOf(t, "ann-ahead"), "an add and a drop of one's own give none")
}

func (p *post) offer(t *testing.T) {
	t.Helper()
	p.promote(t, "bob", "GEO", object{"offerHours": 24})
	var deadline time.Time
	require.NoError(t, p.DB.QueryRow(t.Context(), "SELECT offer_expires_at FROM enrollments WHERE user_id = 'bob'").Scan(&deadline))
	got := p.mailOf(t, "bob")
	require.Len(t, got, 1)
	assert.Equal(t, "Accept your seat in Name of GEO (GEO)", got[0].Subject)
	assert.Contains(t, got[0].Text, deadline.UTC().Add(9*time.Hour).Format("Accept it by Mon 2 Jan 2006 at 15:04")+" JST")
}

func (p *post) checkoutAndDraw(t *testing.T) {
	t.Helper()
	p.addStudents("cat", "dan")
	p.addFallCourse("CHEM", 100)
	p.enroll("cat", "CHEM")
	p.checkOut("cat", object{"courseId": "GEO"}, object{"courseId": "ART", "replaces": "CHEM"}, object{"courseId": "BIO"}, object{"courseId": "DANCE", "waitlist": true})
	got := p.mailOf(t, "cat")
	require.Len(t, got, 1)
	assert.Equal(t, "Your checkout in Fall", got[0].Subject)
	assert.Contains(t, got[0].Text, "\n\nYou are enrolled in Name of ART (ART) and Name of BIO (BIO).\n\nYou are on the waitlist for Dance <b>& Song</b> (DANCE).\n\n"+
		"You gave up Name of CHEM (CHEM).\n\nYou did not get 1 of the items in your cart.\n\n")
	assert.Empty(t, p.told("cat"))

	cart := object{"enterDraw": true, "items": []object{{"courseId": "ART"}, {"courseId": "BIO"}}}
	p.api.As("dan").Do(http.MethodPut, v1+"/users/dan/carts/FALL", cart).Want(http.StatusOK)
	var draw struct{ WorkflowID string }
	p.admin.Post(v1+"/admin/terms/FALL/draws", object{}).Want(http.StatusAccepted).Into(&draw)
	require.NoError(t, p.Temporal.GetWorkflow(t.Context(), draw.WorkflowID, "").Get(t.Context(), nil))
	got = p.mailOf(t, "dan")
	require.Len(t, got, 1)
	assert.Contains(t, got[0].Text, "You got Name of ART (ART) and Name of BIO (BIO).")
}

func (p *post) replay(t *testing.T) {
	t.Helper()
	before := p.pit.Count()
	p.exec(t, "DELETE FROM mail_outbox") // As time would.
	p.resetGroup(t, "registrar-notifications")
	// Postgres has never seen this one, as after a restore.
	old := event.New(event.HoldPlaced, enrollment.Actor{}, "early", nil, enrollment.Hold{UserID: "early", Source: "library"})
	old.OccurredAt = time.Now().Add(-25 * time.Hour)
	p.produce(t, event.UsersTopic, "early", string(event.Encode(old)))
	assert.Empty(t, p.mailOf(t, "early"))
	assert.Contains(t, p.told("early"), "HOLD_PLACED")
	assert.Equal(t, before, p.pit.Count())
}

func (p *post) preferences(t *testing.T) {
	t.Helper()
	p.addStudents("eve")
	const path = v1 + "/users/eve/preferences"
	eve := p.api.As("eve")
	all := eve.Get(path).Want(http.StatusOK).JSON()
	assert.Equal(t, object{"emailOn": true, "email": object{
		"waitlists": true, "courses": true, "staff": true, "holds": true, "permits": true, "checkouts": true, "draws": true, "deadLetters": true,
	}}, all)
	assert.Equal(t, all, eve.Do(http.MethodPut, path, all).Want(http.StatusOK).JSON())
	eve.Do(http.MethodPut, path, `{"email": {"holds": false}}`).Want(http.StatusOK)
	eve.Do(http.MethodPut, path, `{"email": {"staff": false}}`).Want(http.StatusOK)
	eve.Do(http.MethodPut, path, `{"email": {"gossip": false}}`).Want(http.StatusBadRequest)
	p.admin.Get(v1 + "/users/nobody/preferences").Want(http.StatusNotFound)

	p.staffEnroll("eve", "ART")
	p.admin.Post(v1+"/admin/users/eve/holds", object{"source": "library", "reason": "A fine"}).Want(http.StatusCreated)
	assert.Equal(t, []string{"You have a hold"}, p.subjects(t, "eve"))
	assert.ElementsMatch(t, []string{"HOLD_PLACED", "ENROLLED_BY_STAFF"}, p.told("eve"))
	assert.Equal(t, 2, p.audit("userId=eve&action=SET_PREFERENCES").TotalElements)
}

func (p *post) failure(t *testing.T) {
	t.Helper()
	p.addStudents("fay")
	p.admin.Do(http.MethodPatch, v1+"/admin/users/fay", object{"email": "fay@example.org"}).Want(http.StatusOK)
	p.staffEnroll("fay", "ART")
	assert.Empty(t, p.mailOf(t, "fay"))
	assert.Equal(t, backlog{Mode: "SMTP", Failed: 1}, p.backlog())
	var failed page[struct{ UserID, Detail string }]
	p.admin.Get(v1 + "/admin/mail?state=FAILED").Want(http.StatusOK).Into(&failed)
	require.Len(t, failed.Content, 1)
	assert.Equal(t, "fay", failed.Content[0].UserID)
	assert.Regexp(t, "^550 ", failed.Content[0].Detail)

	p.admin.Do(http.MethodPatch, v1+"/admin/users/fay", object{"email": "fay@example.edu"}).Want(http.StatusOK)
	assert.Equal(t, object{"queued": 1.0}, p.admin.Post(v1+"/admin/mail/retry", object{"all": true}).Want(http.StatusOK).JSON())
	assert.Equal(t, []string{"Staff enrolled you in Name of ART (ART)"}, p.subjects(t, "fay"))
	assert.Equal(t, []string{"RETRY_MAIL"}, p.actions("outbox"))
}

func (p *post) outage(t *testing.T) {
	t.Helper()
	p.pit.Kill()
	p.promote(t, "gus", "HIST", object{"credits": 3})
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Contains(ct, p.backlog().Problem, "connection refused") })
	p.staffEnroll("gus", "ART")
	p.drain(t)
	assert.Len(t, p.told("gus"), 2)
	assert.Equal(t, 2, p.backlog().Queued)

	var history strings.Builder
	stack.Eventually(t, func(ct *assert.CollectT) {
		for events := p.Temporal.GetWorkflowHistory(t.Context(), "send-mail", "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
			e, err := events.Next()
			require.NoError(ct, err)
			history.WriteString(e.String())
		}
		assert.Contains(ct, history.String(), "connection refused")
	})
	assert.NotContains(t, history.String(), smtpPassword)
	assert.NotContains(t, history.String(), "gus")

	require.NoError(t, p.pit.Restart(t.Context()))
	assert.Len(t, p.mailOf(t, "gus"), 2)
}

func (p *post) killedWorker(t *testing.T) {
	t.Helper()
	const messages, connections = 150, 4
	before := p.pit.Count()
	p.exec(t, fmt.Sprintf(`INSERT INTO mail_outbox (event_id, user_id, kind, urgent, subject, message, link, occurred_at)
		SELECT n, 'ann', 'draws', false, n, n, '/', now() FROM generate_series(1, %d) n`, messages))
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Greater(ct, p.pit.Count(), before) })
	// With the server frozen, the worker dies with messages in hand.
	p.pit.Pause()
	stack.Eventually(t, func(ct *assert.CollectT) {
		assert.Equal(ct, connections+1, p.count(ct, "mail_outbox WHERE state = 'SENDING'"))
	})
	p.sender.Kill()
	p.pit.Resume()
	p.sender.Restart()

	stack.Eventually(t, func(ct *assert.CollectT) { assert.Zero(ct, p.backlog().Queued) })
	assert.Len(t, p.pit.Copies(), before+messages)
	assert.LessOrEqual(t, p.pit.Count(), before+messages+connections)
}
