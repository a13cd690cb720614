package loadgen

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net"
	"net/url"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/valyala/fasthttp"

	"registrar/internal/enrollment"
)

// wire is the text that requests are put together from, made once so that sending costs little. The load
// shares its cores with the server, and net/http's client would take as much of them as the server does.
type wire struct {
	url        *url.URL
	identities []string
	courses    []courseText
}

// courseText is a course's id, escaped for each place where a request has it.
type courseText struct {
	path, search string
	// body is that of an add, or in Carts of the checkout that starts with the course.
	body string
}

// bodyText starts with its own length, which ends the headers.
func bodyText(value any) string {
	body, _ := json.Marshal(value)
	return fmt.Sprintf("%d\r\n\r\n%s", len(body), body)
}

func (p *Plan) choice(course int) enrollment.Choice {
	return enrollment.Choice{CourseID: p.courses[course], With: p.with[p.courses[course]]}
}

func (p *Plan) textOf(course int) courseText {
	id := p.courses[course]
	_, last := utf8.DecodeLastRuneInString(id)
	text := courseText{url.PathEscape(id), url.QueryEscape(id[:len(id)-last]), bodyText(p.choice(course))}
	if p.Scenario == Carts {
		text.body = p.cartText(course)
	}
	return text
}

func newWire(ctx context.Context, p *Plan, t Target) (*wire, error) {
	target, err := url.Parse(strings.TrimSuffix(t.URL, "/"))
	w := &wire{url: target, identities: make([]string, p.Students), courses: make([]courseText, p.Courses)}
	// Each may cost a signature.
	var signing sync.WaitGroup
	for first, cores := 0, runtime.GOMAXPROCS(0); first < cores; first++ {
		signing.Go(func() {
			for i := first; i < p.Students && ctx.Err() == nil; i += cores {
				name, value := t.Identify(p.studentID(i))
				w.identities[i] = name + ": " + value
			}
		})
	}
	signing.Wait()
	for i := range w.courses {
		w.courses[i] = p.textOf(i)
	}
	return w, cmp.Or(err, ctx.Err())
}

// connection sends one request at a time.
type connection struct {
	*wire
	conn     net.Conn
	reader   *bufio.Reader
	buffer   []byte
	response fasthttp.Response
	key      int64
}

const answerTimeout = 10 * time.Second

func (c *connection) dial(ctx context.Context) (err error) {
	dialer := &net.Dialer{Timeout: answerTimeout}
	dial, port := dialer.DialContext, "80"
	if c.url.Scheme == "https" {
		dial, port = (&tls.Dialer{NetDialer: dialer}).DialContext, "443"
	}
	if c.conn, err = dial(ctx, "tcp", net.JoinHostPort(c.url.Hostname(), cmp.Or(c.url.Port(), port))); err == nil {
		c.reader = bufio.NewReaderSize(c.conn, 2048)
	}
	return err
}

func (c *connection) close() {
	if c.conn != nil {
		_ = c.conn.Close()
		c.conn = nil
	}
}

// answer is a status, and the code of a refusal. Status 0 means that none came.
type answer struct {
	status int
	code   string
	seats  seatSet
}

func (a answer) undecided() bool {
	return a.status == 0 || a.status >= fasthttp.StatusInternalServerError
}

func (a answer) String() string {
	if a.status == 0 {
		return "no answer"
	}
	return strings.TrimSpace(fmt.Sprint(a.status, " ", a.code))
}

func (c *connection) exchange(ctx context.Context, v verb, p pair, now time.Time) answer {
	a := c.roundTrip(ctx, c.request(v, p), now)
	if v == checkOut && a.status == fasthttp.StatusAccepted {
		a.seats = seatsIn(c.response.Body())
	}
	return a
}

func (c *connection) roundTrip(ctx context.Context, request []byte, now time.Time) answer {
	if c.conn == nil && c.dial(ctx) != nil {
		c.conn = nil
		_ = sleep(ctx, 100*time.Millisecond)
		return answer{}
	}
	_ = c.conn.SetDeadline(now.Add(answerTimeout))
	_, err := c.conn.Write(request)
	if err == nil {
		err = c.response.Read(c.reader)
	}
	if err != nil || c.response.ConnectionClose() {
		c.close()
	}
	if err != nil {
		return answer{}
	}
	a := answer{status: c.response.StatusCode()}
	if a.status >= fasthttp.StatusBadRequest {
		_, rest, _ := bytes.Cut(c.response.Body(), []byte(`"code":"`))
		code, _, _ := bytes.Cut(rest, []byte(`"`))
		a.code = string(code)
	}
	return a
}

func (c *connection) request(v verb, p pair) []byte {
	course, path := c.courses[p.course], "/enrollments"
	switch v {
	case drop:
		return c.compose(p.student, "DELETE", "/enrollments/"+course.path, "", "")
	case search:
		return c.compose(p.student, "GET", "/courses/search?q="+course.search, "", "")
	case checkOut:
		path = "/checkouts"
	case enroll, again:
	}
	if v != again {
		c.key++
	}
	return c.compose(p.student, "POST", path, strconv.FormatInt(c.key, 10), course.body)
}

// compose returns a request that is good until the next. The key may be empty, and so may the body, which is a bodyText.
func (c *connection) compose(student int32, method, path, key, body string) []byte {
	b := c.buffer[:0]
	write := func(parts ...string) {
		for _, part := range parts {
			b = append(b, part...)
		}
	}
	write(method, " ", c.url.Path, "/api/v1", path, " HTTP/1.1\r\nHost: ", c.url.Host, "\r\n", c.identities[student], "\r\n")
	if key != "" {
		write("Idempotency-Key: ", key, "\r\n")
	}
	if body == "" {
		write("\r\n")
	} else {
		write("Content-Type: application/json\r\nContent-Length: ", body)
	}
	c.buffer = b
	return b
}
