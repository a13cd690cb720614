package kafka

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/internal/event"
)

// rulingKey begins a ruling's key. It is no number, so a process of any release passes it over as it does a beat.
const rulingKey = "ruling-"

// SendRulings adds encoded rulings to the epoch topic. Each is keyed by its digest, so compaction drops only repeats.
func (c *Cluster) SendRulings(ctx context.Context, rulings [][]byte) error {
	messages := make([]Message, len(rulings))
	for i, ruling := range rulings {
		messages[i] = Message{Topic: EpochTopic, Key: fmt.Appendf(nil, "%s%.16x", rulingKey, sha256.Sum256(ruling)), Value: ruling}
	}
	return c.Send(ctx, messages...)
}

// Rulings returns those of the epoch topic. A process that keeps a lease has them at hand, and any other reads them once.
func (c *Cluster) Rulings(ctx context.Context) ([]event.Ruling, error) {
	if all, whole := c.rulings.list(); whole {
		return all, nil
	}
	reader := c.EpochReader()
	defer reader.Close()
	_, err := reader.Newest(ctx)
	all, _ := c.rulings.list()
	return all, err
}

// rulings are those that a process's readers of the epoch topic have met.
type rulings struct {
	mutex sync.Mutex
	all   []event.Ruling
	keys  map[string]bool
	// whole is set once a reader has come to the topic's end.
	whole bool
}

func (r *rulings) note(records []*kgo.Record, atEnd bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.keys == nil {
		r.keys = map[string]bool{}
	}
	for _, record := range records {
		if !bytes.HasPrefix(record.Key, []byte(rulingKey)) || r.keys[string(record.Key)] {
			continue
		}
		var ruling event.Ruling
		if json.Unmarshal(record.Value, &ruling) == nil {
			r.all, r.keys[string(record.Key)] = append(r.all, ruling), true
		}
	}
	r.whole = r.whole || atEnd
}

func (r *rulings) list() (all []event.Ruling, whole bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clip(r.all), r.whole
}
