package v1

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/Khan/genqlient/graphql"
	"github.com/cenkalti/backoff/v5"

	"github.com/souk/souk/internal/httpx"
)

const (
	// maxAnswerBytes is some forty times a full page.
	maxAnswerBytes = 16 << 20
	queryTimeout   = 30 * time.Second
	queryTries     = 3
)

// graphQL takes the place of genqlient's own client, which reads a body of any size and repeats the URL in its errors.
type graphQL struct {
	url  *url.URL
	http *http.Client
}

func (g graphQL) MakeRequest(ctx context.Context, req *graphql.Request, resp *graphql.Response) error {
	query, err := json.Marshal(req)
	if err != nil {
		return err
	}
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = 200 * time.Millisecond
	body, err := backoff.Retry(ctx, func() ([]byte, error) { return g.post(ctx, query) }, backoff.WithBackOff(pauses), backoff.WithMaxTries(queryTries))
	if err != nil {
		return err
	}
	err = json.Unmarshal(body, resp)
	switch {
	case len(resp.Errors) > 0 && resp.Errors[0] != nil:
		return fmt.Errorf("it reports an error, so any data that came with it is not used: %s", g.quote(resp.Errors[0].Message))
	case err != nil || len(resp.Errors) > 0:
		return fmt.Errorf("its answer is not the GraphQL that was asked for: %s", g.quote(string(body)))
	}
	return nil
}

func (g graphQL) post(ctx context.Context, query []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, g.url.String(), bytes.NewReader(query))
	if err != nil {
		return nil, httpx.ScrubError(err)
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := g.http.Do(req) //nolint:bodyclose // ReadBody closes it
	if err != nil {
		return nil, httpx.ScrubError(err)
	}
	body, err := httpx.ReadBody(resp, maxAnswerBytes)
	if err == nil && resp.StatusCode != http.StatusOK {
		err = fmt.Errorf("it answers with status %d: %s", resp.StatusCode, g.quote(string(body)))
		if resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode < http.StatusInternalServerError {
			return nil, backoff.Permanent(err)
		}
	}
	if errors.Is(err, httpx.ErrTooLarge) {
		return nil, backoff.Permanent(err)
	}
	return body, err
}

func (g graphQL) quote(text string) string { return httpx.Quote(httpx.Redactor(g.url).Replace(text)) }
