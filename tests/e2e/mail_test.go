package e2e_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/mailpit"
	"registrar/tests/stack"
)

func TestTheCommandTriesTheMailSettings(t *testing.T) {
	t.Parallel()
	pit := mailpit.Start(t)
	stack.Run(t, pit.Env(), "test-mail", "ann@example.edu").Want(0)
	assert.Len(t, pit.Read("ann@example.edu"), 1)
	pit.Refuse("Recipient", 550)
	assert.Contains(t, stack.Run(t, pit.Env(), "test-mail", "ann@example.edu").Want(1).Output, "550")
	assert.Contains(t, stack.Run(t, nil, "test-mail", "ann@example.edu").Want(1).Output, "REGISTRAR_SMTP_URL")
}

func TestRecordHistoriesOfMail(t *testing.T) {
	if !*recordHistories {
		t.Skip("runs only with -record-histories")
	}
	pit := mailpit.Start(t)
	s := stack.New(t, stack.Options{Env: pit.Env()})
	server := s.Serve("")
	c := campusAt(t, server.URL)
	c.stack = s
	pit.Refuse("Sender", 451)
	c.placeHold(firstAdmin, c.students(1)[0], "advising", fields{}).is(http.StatusCreated)
	awaitValue(c, true, func() bool {
		var status struct{ Failures int }
		value, err := s.Temporal.QueryWorkflow(t.Context(), "send-mail", "", "status")
		return err == nil && value.Get(&status) == nil && status.Failures > 0
	})
	pit.Refuse("Sender", 0)
	c.saveHistory("SendMail", "send-mail")
	require.Equal(t, 1, pit.Count())
}
