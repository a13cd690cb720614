package campus_test

import (
	"crypto/tls"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

// browser keeps cookies, follows redirects and fills in forms.
type browser struct {
	t      *testing.T
	client *http.Client
}

type page struct {
	status int
	url    *url.URL
	header http.Header
	body   string
}

func newBrowser(t *testing.T, secure *tls.Config) browser {
	t.Helper()
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	return browser{t, &http.Client{Jar: jar, Timeout: stack.Timeout, Transport: &http.Transport{TLSClientConfig: secure, DisableKeepAlives: true, ExpectContinueTimeout: stack.Timeout}}}
}

// open takes headers as names and values in turn.
func (b browser) open(method, address, body string, header ...string) page {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), method, address, strings.NewReader(body))
	require.NoError(b.t, err)
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := b.client.Do(request)
	require.NoError(b.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(b.t, err)
	return page{response.StatusCode, response.Request.URL, response.Header, string(answer)}
}

func (b browser) get(address string) page {
	b.t.Helper()
	return b.open(http.MethodGet, address, "")
}

func (b browser) post(address string, fields url.Values) page {
	b.t.Helper()
	return b.open(http.MethodPost, address, fields.Encode(), "Content-Type", "application/x-www-form-urlencoded")
}

var formAction = regexp.MustCompile(`<form[^>]* action="([^"]+)"`)

// submit sends a page's form, which goes to the page itself unless it says otherwise.
func (b browser) submit(form page, fields url.Values) page {
	b.t.Helper()
	require.Contains(b.t, form.body, "<form")
	address := form.url.String()
	if action := formAction.FindStringSubmatch(form.body); action != nil {
		address = html.UnescapeString(action[1])
	}
	return b.post(address, fields)
}

// cookies returns the Cookie header that the browser would now send to an address.
func (b browser) cookies(address string) string {
	b.t.Helper()
	parsed, err := url.Parse(address)
	require.NoError(b.t, err)
	var pairs []string
	for _, c := range b.client.Jar.Cookies(parsed) {
		pairs = append(pairs, c.String())
	}
	require.NotEmpty(b.t, pairs)
	return strings.Join(pairs, "; ")
}
