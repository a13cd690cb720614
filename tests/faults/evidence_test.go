package faults

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"registrar/tests/faults/checker"
	"registrar/tests/stack"
)

// evidence is a folder that outlasts a rig's test if that fails, since no seed repeats the machine's timing.
type evidence struct {
	t      *testing.T
	folder func() (string, error)
	// processes has every one that the rig launched, by the name of its log.
	processes map[string]*stack.Process
}

// newEvidence comes before the rig's stores, so that it copies their logs once they have all stopped.
func newEvidence(t *testing.T) *evidence {
	t.Helper()
	e := &evidence{t: t, processes: map[string]*stack.Process{}}
	e.folder = sync.OnceValues(func() (string, error) { return os.MkdirTemp("", "faults-evidence-") })
	scratch := filepath.Dir(t.TempDir())
	t.Cleanup(func() {
		if t.Failed() {
			e.keepLogs(scratch)
			e.announce(t)
		}
	})
	return e
}

func (e *evidence) announce(t *testing.T) {
	t.Helper()
	if folder, err := e.folder(); assert.NoError(t, err) {
		t.Logf("the evidence is in %s", folder)
	}
}

// keep writes a file. If its content could not all be had, the reason goes beside it.
func (e *evidence) keep(name string, content []byte, missing error) {
	folder, err := e.folder()
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name), content, 0o600)
	}
	assert.NoError(e.t, err)
	if missing != nil {
		e.keep(name+".error", []byte(missing.Error()), nil)
	}
}

func (e *evidence) keepJSON(name string, value any, missing error) {
	content, err := json.MarshalIndent(value, "", "  ")
	e.keep(name, content, errors.Join(missing, err))
}

// keepLogs finds the stores' logs among the test's temporary folders.
func (e *evidence) keepLogs(scratch string) {
	for name, p := range e.processes {
		e.keep(name+".log", []byte(p.Log()), nil)
	}
	assert.NoError(e.t, filepath.WalkDir(scratch, func(path string, file fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir // Postgres's data may be another user's.
		}
		if store, isLog := strings.CutSuffix(file.Name(), ".log"); isLog && stores[store] {
			log, err := os.ReadFile(path)
			e.keep(store+strings.ReplaceAll(strings.TrimPrefix(filepath.Dir(path), scratch), "/", "-")+".log", log, err)
		}
		return nil
	}))
}

var stores = map[string]bool{"postgres": true, "redis": true, "sentinel": true, "kafka": true, "temporal": true}

// keepEvidence writes down a round that failed, while its stores still run. Any of them may be broken.
func (r *round) keepEvidence(seed uint64, schedule []strike) {
	e := r.evidence
	if !r.t.Failed() && !e.t.Failed() {
		return
	}
	defer e.announce(r.t)
	story := fmt.Appendf(nil, "%s\nseed %d\nids start with %s\ntimes are nanoseconds from %s\n", r.t.Name(), seed, r.prefix, r.began.Format(time.RFC3339Nano))
	for _, s := range schedule {
		story = fmt.Appendf(story, "%s after the warm-up; an outage lasts %s\n", s, s.lasts)
	}
	e.keep("round.txt", fmt.Appendln(story, strings.Join(r.timeline, "\n")), nil)
	e.keep("verify.txt", []byte(r.verified), unless(nil, r.verified != "", "the round ended before any verify"))

	ledger, err := r.dumpLedger()
	e.keepJSON("ledger.json", ledger, err)
	system, err := try(r.ctx, r.apis[0].Load().As(admin), http.MethodGet, "/admin/system", nil)
	e.keep("system.json", system.Body, err)

	history := r.judged
	if err = nil; history == nil {
		history, err = r.observe()
	}
	e.keepJSON("history.json", struct {
		*checker.History
		Staff []staffAction
	}{history, r.staffActions}, err)
	e.keepJSON("violations.json", r.violations, nil)

	// The checker's history leaves out times, effects and the staff's events.
	var journal []byte
	err = r.DB.QueryRow(r.ctx, `SELECT json_agg(json_build_object('at', created_at, 'body', convert_from(body, 'UTF8')::json) ORDER BY journal_id)
		FROM journal WHERE created_at >= $1`, r.began).Scan(&journal)
	e.keep("journal.json", journal, err)
}

func (r *round) dumpLedger() (map[string]any, error) {
	ledger, dump := r.primary(), map[string]any{}
	keys, err := ledger.Keys(r.ctx, "*").Result()
	for _, key := range keys {
		kind, failed := ledger.Type(r.ctx, key).Result()
		switch kind {
		case "string":
			dump[key], failed = ledger.Get(r.ctx, key).Result()
		case "hash":
			dump[key], failed = ledger.HGetAll(r.ctx, key).Result()
		case "list":
			dump[key], failed = ledger.LRange(r.ctx, key, 0, -1).Result()
		case "set":
			dump[key], failed = ledger.SMembers(r.ctx, key).Result()
		case "zset":
			dump[key], failed = ledger.ZRangeWithScores(r.ctx, key, 0, -1).Result()
		default:
			dump[key] = kind
		}
		err = errors.Join(err, failed)
	}
	return dump, err
}
