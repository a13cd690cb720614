package e2e_test

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/api/client"
	"registrar/internal/enrollment"
	"registrar/internal/event"
)

type receipt struct {
	itemOutcome
	At, FirstAt time.Time
	Count       int
}

func (c campus) receipts(student, query string) []receipt {
	c.t.Helper()
	return fetch[struct{ Content []receipt }](c, student, "/users/"+student+"/receipts?"+query).Content
}

// awaitReceipts waits for exactly these, in any order. Each is as brief puts it, and then its count if that is not 1.
func (c campus) awaitReceipts(student string, want ...string) (receipts []receipt) {
	c.t.Helper()
	awaitValue(c, slices.Sorted(slices.Values(want)), func() (found []string) {
		receipts = slices.DeleteFunc(c.receipts(student, ""), func(r receipt) bool { return r.Code == "UNAVAILABLE" }) // See Do.
		for _, r := range receipts {
			found = append(found, strings.TrimSuffix(fmt.Sprintf("%s x%d", c.brief(r.itemOutcome), r.Count), " x1"))
		}
		slices.Sort(found)
		return found
	})
	return receipts
}

var receiptCases = sharedCases{
	"repeats of a refusal are one receipt, beside what was accepted": func(c campus) {
		student, full, art := c.student(), c.section("FULL", 0, fields{}), c.section("ART", 1, fields{"termId": c.id("NEXT")})
		now := func() time.Time { return c.me(student).ServerTime }
		before := now()
		c.enrollWithKey(student, "k", client.EnrollmentRequest{CourseID: full}).decision().refused(400, "COURSE_FULL")
		after := now()
		first := c.awaitReceipts(student, "FULL COURSE_FULL")[0]
		assert.WithinRange(c.t, first.At, before.Add(-time.Millisecond), after.Add(time.Millisecond))
		assert.Contains(c.t, first.Error, "full")

		c.enrollWithKey(student, "k", client.EnrollmentRequest{CourseID: full}).refused(409, "DUPLICATE_REQUEST")
		c.enroll(student, art).accepted()
		c.drop(student, art).accepted()
		for i := range 3 {
			c.enroll(student, full).refused(400, "COURSE_FULL")
			c.enroll(student, c.id(fmt.Sprint("X", i))).refused(404, "COURSE_NOT_FOUND")
		}
		c.fill(full, student)
		all := c.awaitReceipts(student, "ART CONFIRMED", "ART CANCELLED", "FULL COURSE_FULL x4", " COURSE_NOT_FOUND x3", "FULL WAITLISTED")
		assert.True(c.t, slices.IsSortedFunc(all, func(a, b receipt) int { return b.At.Compare(a.At) }), "%v", all)
		repeated := all[slices.IndexFunc(all, func(r receipt) bool { return r.Count == 4 })]
		assert.Equal(c.t, first.At, repeated.FirstAt)
		assert.True(c.t, repeated.At.After(first.At))
		ofTerm := c.receipts(student, "termId="+c.id("NEXT"))
		assert.Subset(c.t, ofTerm, slices.DeleteFunc(all, func(r receipt) bool { return r.CourseID != art }))
		assert.False(c.t, slices.ContainsFunc(ofTerm, func(r receipt) bool { return r.CourseID != art }))
	},

	"a checkout and a draw leave one for each choice, and a check and a rehearsal none": func(c campus) {
		c.term("TERM", client.TermRules{})
		s, full, packed, spare := c.students(2), c.section("FULL", 0, fields{}), c.section("PACKED", 0, fields{}), c.section("SPARE", 9, fields{})
		cart := []fields{wish(full, spare), wish(packed).orWait(), wish(c.section("SEMINAR", 9, fields{"consent": true}))}
		c.enter(s[1:], cart...)
		c.findings(s[0], cart...)
		c.draw(fields{"rehearse": true})
		c.checkOut(s[0], cart...).accepted()
		c.draw(fields{})
		for _, student := range s {
			c.awaitReceipts(student, "FULL COURSE_FULL", "SPARE CONFIRMED", "PACKED WAITLISTED", "SEMINAR CONSENT_REQUIRED")
		}
	},

	"a batch that is delivered twice counts once": func(c campus) {
		s, full := c.students(2), c.section("FULL", 0, fields{})
		c.enroll(s[0], full).refused(400, "COURSE_FULL")
		c.awaitReceipts(s[0], "FULL COURSE_FULL")
		for _, record := range c.records(event.ReceiptsTopic) {
			if bytes.Contains(record.Value, []byte(s[0])) {
				c.sendReceipts(record.Value, refusalAt(s[1], full, time.Now(), time.Now()))
			}
		}
		awaitValue(c, true, func() bool { return len(c.receipts(s[1], "")) > 0 })
		c.awaitReceipts(s[0], "FULL COURSE_FULL")
	},

	"a refusal goes 180 days after its last repeat": func(c campus) {
		student, daysAgo := c.student(), func(days int) time.Time { return time.Now().AddDate(0, 0, -days) }
		old, repeated := c.section("OLD", 0, fields{}), c.section("REPEATED", 0, fields{})
		c.sendReceipts(refusalAt(student, old, daysAgo(181), daysAgo(181)), refusalAt(student, repeated, daysAgo(400), daysAgo(179)))
		awaitValue(c, true, func() bool { return strings.Contains(fmt.Sprint(c.receipts(student, "")), repeated) })
		c.reconcile()
		c.awaitReceipts(student, "REPEATED COURSE_FULL")
	},

	"demand counts distinct students": func(c campus) {
		c.term("TERM", client.TermRules{})
		s, hot, calm := c.students(5), c.section("HOT", 1, fields{"code": "ART 1"}), c.section("CALM", 9, fields{"consent": true})
		c.patchSection(hot, fields{"courseName": "=Hot, really"}).is(200)
		c.section("LATER", 9, fields{"termId": c.id("NEXT")})
		c.enter(s[:2], wish(hot), wish(calm, hot))
		c.saveCart(s[2], cartOf(wish(c.id("X"), hot))).is(200)
		c.fill(hot, s[0])
		for _, student := range []string{s[1], s[2], s[2], s[3]} {
			c.enroll(student, hot).refused(400, "COURSE_FULL")
		}
		c.checkOut(s[4], wish(hot), wish(calm)).gives("HOT COURSE_FULL, CALM CONSENT_REQUIRED")
		c.fill(hot, s[1], s[2])
		type demand struct {
			CourseID                                         string
			Capacity, Enrolled, Waiting, InCarts, TurnedAway int
		}
		path := "/admin/terms/" + c.id("TERM") + "/reports/demand"
		read := func() []demand { return fetch[struct{ Content []demand }](c, firstAdmin, path).Content }
		awaitValue(c, []demand{{hot, 1, 1, 2, 3, 4}, {calm, 9, 0, 0, 2, 0}}, read)

		c.drop(s[0], hot).accepted() // The first who waits gets a seat after all.
		awaitValue(c, []demand{{hot, 1, 1, 1, 3, 3}, {calm, 9, 0, 0, 2, 0}}, read)
		for _, file := range []answer{
			c.raw(firstAdmin, http.MethodGet, path+"?format=csv&size=1", ""), c.raw(firstAdmin, http.MethodGet, path, "", "Accept", "text/csv"),
		} {
			assert.Contains(c.t, file.is(200).header.Get("Content-Type"), "text/csv")
			assert.Equal(c.t, "courseId,courseName,code,capacity,enrolled,waiting,inCarts,turnedAway\n"+
				hot+`,"'=Hot, really",ART 1,1,1,1,3,3`+"\n"+calm+",CALM,,9,0,0,2,0\n", strings.ReplaceAll(strings.TrimPrefix(file.body, "\ufeff"), "\r", ""))
		}
	},
}

func refusalAt(student, course string, first, last time.Time) (batch []byte) {
	return event.EncodeReceipts([]enrollment.Receipt{{
		UserID: student, CourseID: course, Reason: enrollment.Reason{Code: enrollment.CourseFull}, First: first, Last: last, Count: 1,
	}})
}

// sendReceipts writes batches under one key, so that they are stored in this order.
func (c campus) sendReceipts(batches ...[]byte) {
	c.t.Helper()
	for _, batch := range batches {
		record := &kgo.Record{Topic: c.stack.Topic(event.ReceiptsTopic), Key: []byte(c.tag), Value: batch}
		require.NoError(c.t, c.stack.Kafka.ProduceSync(c.t.Context(), record).FirstErr())
	}
}
