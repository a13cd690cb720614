package admission

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

func droppedReceipts(t *testing.T) float64 {
	t.Helper()
	families, err := prometheus.DefaultGatherer.Gather()
	require.NoError(t, err)
	for _, family := range families {
		if family.GetName() == "registrar_receipts_dropped_total" {
			return family.GetMetric()[0].GetCounter().GetValue()
		}
	}
	require.Fail(t, "no metric counts the dropped receipts")
	return 0
}

func TestReceiptsPastTheBoundAreCountedAndRepeatsStillCollapse(t *testing.T) {
	var r Receipts
	before, full := droppedReceipts(t), enrollment.Reason{Code: enrollment.CourseFull}
	for i := range mostHeld + 3 {
		r.add(fmt.Sprint(i), "A", full, time.Unix(1, 0))
	}
	r.add("0", "A", full, time.Unix(2, 0))
	assert.Len(t, r.held, mostHeld)
	assert.Equal(t, enrollment.Receipt{UserID: "0", CourseID: "A", Reason: full, First: time.Unix(1, 0), Last: time.Unix(2, 0), Count: 2}, r.held[0])
	assert.Equal(t, before+3, droppedReceipts(t))
}

func TestABatchOfTheLongestRefusalsFitsARecord(t *testing.T) {
	var r Receipts
	for i := range event.MaxReceipts {
		r.add(strings.Repeat("<", 250)+fmt.Sprint(i), strings.Repeat("<", 50), enrollment.Reason{Message: strings.Repeat("<", 25_000)}, time.Now())
	}
	assert.Less(t, len(event.EncodeReceipts(r.held)), 960<<10)
}
