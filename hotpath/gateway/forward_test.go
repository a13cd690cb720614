package gateway

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func TestItemsShareTheNextCallAndOutliveOneThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sizes := make(chan int, 3)
		b := batcher[int, int]{timeout: time.Hour, maxWait: time.Second, call: func(ctx context.Context, items []int) ([]int, error) {
			if sizes <- len(items); items[0] < 0 {
				<-ctx.Done()
			}
			return items, ctx.Err()
		}}
		var first, others sync.WaitGroup
		first.Go(func() {
			_, err := b.do(-1)
			assert.ErrorIs(t, err, context.DeadlineExceeded)
		})
		require.Equal(t, 1, <-sizes)
		began := time.Now()
		for i := range ledger.MaxBatch + 7 {
			others.Go(func() {
				result, err := b.do(i)
				assert.NoError(t, err)
				assert.Equal(t, i, result)
			})
		}
		others.Wait()
		assert.Equal(t, []int{ledger.MaxBatch, 7}, []int{<-sizes, <-sizes})
		assert.Equal(t, b.maxWait, time.Since(began))
		first.Wait()
	})
}

func forwarded(key string) ledger.Request {
	return ledger.Request{
		Request: rules.Request{
			Items:   []rules.Item{{CourseID: "A/é", Waitlist: true, Replaces: "B"}, {CourseID: "C", Drop: true, IfStatus: enrollment.Waitlisted}},
			Waivers: []enrollment.Waiver{enrollment.WaiveHold},
		},
		UserID: "ann", ActorID: "bob", Access: access.Students, Cause: enrollment.ByStaff, Reason: `"Why"`, Key: key,
		Bucket: ledger.Bucket{PerSecond: 0.5, Burst: 3},
	}
}

func answering(answer func(ledger.Request) admission.Answer) http.HandlerFunc {
	return ServeBatches(func(requests []ledger.Request) (answers []admission.Answer) {
		for _, request := range requests {
			answers = append(answers, answer(request))
		}
		return answers
	}, failPlainly)
}

func TestEachForwardedRequestArrivesWholeAndGetsItsOwnAnswer(t *testing.T) {
	answerTo := func(r ledger.Request) admission.Answer {
		assert.Equal(t, forwarded(r.Key), r)
		if r.Key == "" {
			return admission.Answer{Moves: []enrollment.Move{{CourseID: "A", Status: enrollment.Waitlisted, Replaces: "B"}}}
		}
		return admission.Answer{Err: &enrollment.Refusal{Code: "NO", Message: fmt.Sprintf("%q", r.Key), RetryAfterSeconds: 2, Original: "EARLIER"}}
	}
	forwarder := startFront(t, startInstance(t, answering(answerTo))).Forwarder()
	var group sync.WaitGroup
	for i := range 100 {
		group.Go(func() {
			request := forwarded(strings.Repeat("\xff", i%50))
			assert.Equal(t, answerTo(request), forwarder.Admit(request))
		})
	}
	group.Wait()
}

func TestALostBatchIsSentAgainOnlyWithKeys(t *testing.T) {
	for key, want := range map[string]string{"k": "from the second", "": "may have taken effect"} {
		crashing := startInstance(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		second := startInstance(t, answering(func(ledger.Request) admission.Answer {
			return admission.Answer{Err: enrollment.Refuse(enrollment.DuplicateRequest, "from the second")}
		}))
		assert.ErrorContains(t, startFront(t, crashing, second).Forwarder().Admit(forwarded(key)).Err, want)
	}
}

func TestAServiceTakesNoBatchThatItOnlyPartlyUnderstands(t *testing.T) {
	for body, cause := range map[string]string{
		`[{"user":"ann","items":[{"course":"A","colour":2}]}]`: "colour",
		`[{"user":"ann"}]`: "items",
	} {
		w := httptest.NewRecorder()
		answering(nil)(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, AdmitPath, strings.NewReader(body)))
		assert.Contains(t, w.Body.String(), cause)
	}
}
