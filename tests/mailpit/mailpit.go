// Package mailpit gives a test a real SMTP server on loopback, and reads what reached it.
package mailpit

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/mail"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack/child"
)

// program installs Mailpit if it is missing.
var program = sync.OnceValues(func() (string, error) {
	module, err := exec.CommandContext(context.Background(), "go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	command := exec.CommandContext(context.Background(), "make", "--silent", "--no-print-directory", "-C", filepath.Dir(string(module)), "mailpit")
	command.Stderr = os.Stderr
	path, err := command.Output()
	return strings.TrimSpace(string(path)), err
})

// Server is a running Mailpit. It keeps its messages across a restart.
type Server struct {
	*child.Process
	// Addr is where it takes SMTP.
	Addr string
	api  string
	tb   testing.TB
}

// Start runs one until the test ends, with further flags.
func Start(tb testing.TB, flags ...string) *Server {
	tb.Helper()
	path, err := program()
	require.NoError(tb, err, "make mailpit")
	reserve := func() string {
		port, err := child.ReservePort(tb.Context())
		require.NoError(tb, err)
		tb.Cleanup(port.Release)
		return port.Addr()
	}
	s, dir := &Server{Addr: reserve(), api: reserve(), tb: tb}, tb.TempDir()
	s.Process, err = child.Start(tb.Context(), child.Spec{
		Name: "mailpit", Dir: dir, Path: path,
		Env: []string{}, // A developer's own MP_ settings might relay mail.
		Args: append([]string{
			"--smtp", s.Addr, "--listen", s.api, "--database", filepath.Join(dir, "mail.db"), "--max", "0",
			"--disable-version-check", "--smtp-disable-rdns", "--enable-chaos", "--quiet",
		}, flags...),
		Ready: func(ctx context.Context) error {
			if _, err := s.call(ctx, http.MethodGet, "/readyz", nil); err != nil {
				return err
			}
			return s.listens(ctx)
		},
	})
	require.NoError(tb, err)
	tb.Cleanup(s.Kill)
	return s
}

func (s *Server) listens(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.Addr)
	if err != nil {
		return err
	}
	return conn.Close()
}

// Env turns a registrar's email on, with this server.
func (s *Server) Env() []string {
	return []string{"REGISTRAR_SMTP_URL=smtp://" + s.Addr, "REGISTRAR_MAIL_FROM=Registrar <registrar@example.edu>"}
}

func (s *Server) call(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+s.api+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", path, response.Status)
	}
	return io.ReadAll(response.Body)
}

func (s *Server) get(path string, target any) {
	s.tb.Helper()
	body, err := s.call(s.tb.Context(), http.MethodGet, "/api/v1"+path, nil)
	require.NoError(s.tb, err)
	require.NoError(s.tb, json.Unmarshal(body, target))
}

// Refuse answers every "Sender" or "Recipient" with a code. With 0 it takes them again.
func (s *Server) Refuse(step string, code int) {
	s.tb.Helper()
	trigger := fmt.Sprintf(`{%q: {"ErrorCode": %d, "Probability": 100}}`, step, code)
	if code == 0 {
		trigger = "{}"
	}
	_, err := s.call(s.tb.Context(), http.MethodPut, "/api/v1/chaos", []byte(trigger))
	require.NoError(s.tb, err)
}

// Message is one that the server took.
type Message struct {
	ID, MessageID, Subject string
	From                   mail.Address
	// Bcc has the envelope's recipients that no header names.
	To, Cc, Bcc []mail.Address
	Created     time.Time
	// Only Read gives these.
	Text, HTML string
	Header     mail.Header `json:"-"`
}

// Count counts the messages, second copies too.
func (s *Server) Count() int {
	s.tb.Helper()
	var page struct{ Total int }
	s.get("/messages?limit=1", &page)
	return page.Total
}

// Messages lists them all, newest first.
func (s *Server) Messages() []Message {
	s.tb.Helper()
	var page struct{ Messages []Message }
	s.get("/messages?limit=1000000", &page)
	return page.Messages
}

// Copies counts the messages by Message-ID.
func (s *Server) Copies() map[string]int {
	s.tb.Helper()
	copies := map[string]int{}
	for _, m := range s.Messages() {
		copies[m.MessageID]++
	}
	return copies
}

// Read returns the whole of each message to an address, oldest first.
func (s *Server) Read(address string) (found []Message) {
	s.tb.Helper()
	for _, m := range slices.Backward(s.Messages()) {
		if len(m.To) > 0 && m.To[0].Address == address {
			s.get("/message/"+m.ID, &m)
			s.get("/message/"+m.ID+"/headers", &m.Header)
			m.Text = strings.ReplaceAll(m.Text, "\r\n", "\n")
			found = append(found, m)
		}
	}
	return found
}
