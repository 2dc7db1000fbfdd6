package wallet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/souk/souk/internal/httpx"
)

const (
	// signTimeout leaves a person time to confirm, and is within the life of the gate's reservation.
	signTimeout = 2 * time.Minute
	// maxSignerReply holds the largest transaction that nodes take, in hex, twice.
	maxSignerReply = 1 << 20
)

// A signingService is the JSON-RPC endpoint of a [RemoteSigner]. It stands in for
// go-ethereum's client, which reads replies of any size and puts the URL in its errors.
type signingService struct {
	url    *url.URL
	http   *http.Client
	redact *strings.Replacer
}

func (s *signingService) call(ctx context.Context, method string, params ...any) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, signTimeout)
	defer cancel()
	result, err := s.post(ctx, method, params)
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	} else if err != nil {
		err = errors.New(httpx.Quote(s.redact.Replace(httpx.ScrubError(err).Error())))
	}
	if err != nil {
		return nil, fmt.Errorf("wallet: %s at %s: %w", method, httpx.Scrub(s.url), err)
	}
	return result, nil
}

func (s *signingService) post(ctx context.Context, method string, params []any) (json.RawMessage, error) {
	body, err := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := s.http.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if body, err = httpx.ReadAll(resp.Body, maxSignerReply); err != nil {
		return nil, err
	}
	var reply struct {
		Result json.RawMessage
		Error  *struct {
			Code    int
			Message string
		}
	}
	switch err := json.Unmarshal(body, &reply); {
	case err == nil && reply.Error != nil:
		return nil, fmt.Errorf("refused with code %d: %s", reply.Error.Code, reply.Error.Message)
	case err != nil || reply.Result == nil:
		return nil, fmt.Errorf("HTTP %d without a JSON-RPC answer; check the URL and its credentials", resp.StatusCode)
	}
	return reply.Result, nil
}
