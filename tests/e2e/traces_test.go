package e2e_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"go.temporal.io/api/enums/v1"
	"google.golang.org/protobuf/proto"

	"registrar/internal/audit"
	"registrar/internal/event"
	"registrar/internal/notify"
)

// traces lists each column of Postgres and each key of Redis that has one of some words, which are in lower case.
// It finds the columns in Postgres's own catalog, so a new one is covered without being named here.
func (c campus) traces(words ...string) []string {
	c.t.Helper()
	queries := c.column(`
		SELECT format('SELECT %L FROM %I WHERE lower(%s) LIKE ANY($1) HAVING count(*) > 0', table_name || '.' || column_name, table_name,
			format(CASE data_type WHEN 'bytea' THEN 'encode(%I, ''escape'')' ELSE '%I::text' END, column_name))
		FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
		WHERE table_schema = 'public' AND table_type = 'BASE TABLE'`)
	var patterns []string
	for _, word := range words {
		patterns = append(patterns, "%"+word+"%")
	}
	found := c.column(strings.Join(queries, " UNION ALL "), patterns)

	ctx, redis := c.t.Context(), c.stack.Redis
	keys, err := redis.Keys(ctx, "*").Result()
	require.NoError(c.t, err)
	for _, key := range keys {
		kind := redis.Type(ctx, key).Val()
		read, known := map[string][]any{
			"none": {"GET", key}, "string": {"GET", key}, "hash": {"HGETALL", key}, "set": {"SMEMBERS", key},
			"zset": {"ZRANGE", key, 0, -1}, "list": {"LRANGE", key, 0, -1}, "stream": {"XRANGE", key, "-", "+"},
		}[kind]
		require.True(c.t, known, "%s is a %s", key, kind)
		if hasAny(key+fmt.Sprint(redis.Do(ctx, read...).Val()), words) {
			found = append(found, key)
		}
	}
	slices.Sort(found)
	return found
}

func hasAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(text), word) })
}

// rawHistory has the payloads of a workflow's history as they are, where its JSON would have base64.
func (c campus) rawHistory(workflowID string) string {
	c.t.Helper()
	var whole []byte
	for events := c.stack.Temporal.GetWorkflowHistory(c.t.Context(), workflowID, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		e, err := events.Next()
		require.NoError(c.t, err)
		whole, err = proto.MarshalOptions{}.MarshalAppend(whole, e)
		require.NoError(c.t, err)
	}
	return string(whole)
}

// awaitQuiet waits until the log, the journal and the topics have all been read.
func (c campus) awaitQuiet() {
	c.t.Helper()
	awaitValue(c, true, func() bool {
		// Twice, since the lags of one answer are not of one moment.
		return !slices.ContainsFunc([]int{1, 2}, func(int) bool {
			s := c.system()
			return s.Lag == nil || s.EventLag == nil || s.Lag.Total+s.EventLag.Journal+s.EventLag.Audit+s.EventLag.Notifications > 0
		})
	})
}

// resetGroups moves every consumer back to the start. They must not be running.
func (c campus) resetGroups() {
	c.t.Helper()
	admin := kadm.NewClient(c.stack.Kafka)
	groups := map[string][]string{audit.Group: event.Topics, notify.Group: notify.Topics(), "registrar-receipts": {event.ReceiptsTopic}}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		for _, topic := range groups[group] {
			starts, err := admin.ListStartOffsets(c.t.Context(), c.stack.Topic(topic))
			require.NoError(c.t, err)
			require.NoError(c.t, admin.CommitAllOffsets(c.t.Context(), c.stack.Topic(group), starts.Offsets()))
		}
	}
}
