package e2e_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

const (
	firstAdmin = "ADMIN-001"
	// acceptedCode stands for a 202 among the codes of refusals, as it does in a duplicate's answer.
	acceptedCode = "ACCEPTED"
)

// Do sends a request, and again after each 503, as the API asks of its clients. A starved machine
// brings some about.
func (c campus) Do(request *http.Request) (*http.Response, error) {
	for deadline := time.Now().Add(stack.Timeout); ; time.Sleep(100 * time.Millisecond) {
		response, err := c.http.Do(request)
		if err != nil || response.StatusCode != http.StatusServiceUnavailable || time.Now().After(deadline) {
			return response, err
		}
		_ = response.Body.Close()
		request = request.Clone(request.Context())
		if request.GetBody != nil {
			request.Body, _ = request.GetBody()
		}
	}
}

// as returns the generated client, for a user or for nobody.
func (c campus) as(user string) *client.ClientWithResponses {
	identify := func(_ context.Context, request *http.Request) error {
		if user != "" {
			request.Header.Set("X-User-Id", user)
		}
		return nil
	}
	return &client.ClientWithResponses{ClientInterface: &client.Client{Server: c.url, Client: c, RequestEditors: []client.RequestEditorFn{identify}}}
}

func (c campus) admin() *client.ClientWithResponses { return c.as(firstAdmin) }

// answer is any response. Making one fails no test, so any goroutine may.
type answer struct {
	client.Problem
	c      campus
	err    error
	status int
	header http.Header
	body   string
}

func (c campus) answer(response interface {
	StatusCode() int
	GetBody() []byte
}, err error,
) answer {
	if err != nil {
		return answer{c: c, err: err}
	}
	return c.answerOf(response.StatusCode(), response.GetBody())
}

func (c campus) answerOf(status int, body []byte) answer {
	a := answer{c: c, status: status, body: string(body)}
	if status >= http.StatusBadRequest {
		a.err = json.Unmarshal(body, &a.Problem)
	} else if status == http.StatusAccepted {
		a.Code = acceptedCode
	}
	return a
}

// request makes what the generated client would not. The headers are names and values in turn.
func (c campus) request(user, method, path, body string, headers ...string) *http.Request {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	require.NoError(c.t, err)
	request.Header.Set("Content-Type", "application/json")
	if user != "" {
		request.Header.Set("X-User-Id", user)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

// raw sends such a request, to a path under /api/v1.
func (c campus) raw(user, method, path, body string, headers ...string) answer {
	c.t.Helper()
	response, err := c.Do(c.request(user, method, "/api/v1"+path, body, headers...))
	require.NoError(c.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	a := c.answerOf(response.StatusCode, content)
	a.header = response.Header
	return a
}

func (a answer) is(status int) answer {
	a.c.t.Helper()
	require.NoError(a.c.t, a.err, a.body)
	require.Equal(a.c.t, status, a.status, a.body)
	return a
}

func (a answer) accepted() answer {
	a.c.t.Helper()
	return a.is(http.StatusAccepted)
}

func (a answer) refused(status int, code string, mentions ...string) answer {
	a.c.t.Helper()
	require.Equal(a.c.t, code, a.is(status).Code, a.body)
	for _, mention := range mentions {
		// A retry learns only the code of what was decided.
		if a.Original == nil || code == "DUPLICATE_REQUEST" {
			assert.Contains(a.c.t, a.Error, mention)
		}
	}
	return a
}

// decision is for the first use of a key: a duplicate then comes of a retry, and carries the real answer.
func (a answer) decision() answer {
	if a.Original != nil {
		a.status, a.Code = int(a.Original.Status), a.Original.Code
	}
	return a
}

func (c campus) enrollWithKey(student, key string, body client.EnrollmentRequest) answer {
	return c.answer(c.as(student).EnrollWithResponse(c.t.Context(), &client.EnrollParams{IdempotencyKey: key}, body))
}

func (c campus) ask(student string, body client.EnrollmentRequest) answer {
	return c.enrollWithKey(student, rand.Text(), body).decision()
}

func (c campus) enroll(student, course string) answer {
	return c.ask(student, client.EnrollmentRequest{CourseID: course})
}

func (c campus) enrollOrWait(student, course string) answer {
	return c.ask(student, client.EnrollmentRequest{CourseID: course, Waitlist: new(true)})
}

func (c campus) swap(student, from, to string) answer {
	return c.ask(student, client.EnrollmentRequest{CourseID: to, Replaces: &from})
}

func (c campus) drop(student, course string) answer {
	return c.answer(c.as(student).DropWithResponse(c.t.Context(), course, &client.DropParams{IdempotencyKey: new(rand.Text())})).decision()
}

// fill has students take a course's seats, and then its waitlist, in this order.
func (c campus) fill(course string, students ...string) {
	c.t.Helper()
	for _, student := range students {
		c.enrollOrWait(student, course).accepted()
	}
}

// atOnce makes a call for each id, all at the same moment, and groups the ids by the codes that they got.
func (c campus) atOnce(ids []string, call func(i int, id string) answer) map[string][]string {
	c.t.Helper()
	answers, start := make([]answer, len(ids)), make(chan struct{})
	var group sync.WaitGroup
	for i, id := range ids {
		group.Go(func() {
			<-start
			answers[i] = call(i, id)
		})
	}
	close(start)
	group.Wait()
	byCode := map[string][]string{}
	for i, a := range answers {
		require.NoError(c.t, a.err)
		byCode[a.Code] = append(byCode[a.Code], ids[i])
	}
	return byCode
}

func countsOf(byCode map[string][]string) map[string]int {
	counts := map[string]int{}
	for code, ids := range byCode {
		counts[code] = len(ids)
	}
	return counts
}

// places is a student's own list: each course's status, with the position and why they were passed over.
type places map[string]string

func (c campus) placesOf(student string, history bool) places {
	c.t.Helper()
	response, err := c.as(student).ListEnrollmentsWithResponse(c.t.Context(), student, &client.ListEnrollmentsParams{History: &history})
	c.answer(response, err).is(http.StatusOK)
	found := places{}
	for _, e := range *response.JSON200 {
		found[e.CourseID] = string(e.Status)
		if e.Position != nil {
			found[e.CourseID] += fmt.Sprint(" ", *e.Position)
		}
		if e.PassedOver != nil {
			found[e.CourseID] += " " + *e.PassedOver
		}
	}
	return found
}

func (c campus) awaitPlaces(student string, want places) {
	c.t.Helper()
	awaitValue(c, want, func() places { return c.placesOf(student, false) })
}
