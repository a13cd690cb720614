package client_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

func TestEditorsAddToWhatACallSends(t *testing.T) {
	requests := make(chan *http.Request, 1)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { requests <- r }))
	defer server.Close()
	c, err := client.NewClientWithResponses(server.URL)
	require.NoError(t, err)

	_, err = c.ListCoursesWithResponse(t.Context(), &client.ListCoursesParams{Open: new(true)},
		client.WithQuery("termId", "Fall & Winter"), client.WithHeader("If-Match", `"7"`))
	require.NoError(t, err)
	sent := <-requests
	assert.Equal(t, url.Values{"open": {"true"}, "termId": {"Fall & Winter"}}, sent.URL.Query())
	assert.Equal(t, `"7"`, sent.Header.Get("If-Match"))
}
