package identity

import (
	"context"
	"io"
	"net/http"
	"time"

	"registrar/internal/enrollment"
)

const (
	// askTimeout is the longest that a request waits for the provider.
	askTimeout     = 2 * time.Second
	maxAnswerBytes = 1 << 20
)

var errProviderDown = &enrollment.Refusal{
	Code: enrollment.Unavailable, Message: "The sign-in provider is not answering; try again shortly", RetryAfterSeconds: 2,
}

// ask fetches one of the provider's documents, with an access token unless that is empty.
func ask(ctx context.Context, url, accessToken string) (status int, document []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, nil, err
	}
	if accessToken != "" {
		request.Header.Set("Authorization", "Bearer "+accessToken)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	document, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	return response.StatusCode, document, err
}
