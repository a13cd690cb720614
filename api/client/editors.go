package client

import (
	"context"
	"net/http"
)

// WithQuery sets a query parameter of one call. It is for the parameters of a method that has no params argument.
func WithQuery(name, value string) RequestEditorFn {
	return func(_ context.Context, request *http.Request) error {
		query := request.URL.Query()
		query.Set(name, value)
		request.URL.RawQuery = query.Encode()
		return nil
	}
}

// WithHeader is WithQuery for a header.
func WithHeader(name, value string) RequestEditorFn {
	return func(_ context.Context, request *http.Request) error {
		request.Header.Set(name, value)
		return nil
	}
}
