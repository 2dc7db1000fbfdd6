package jsonrpc

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"time"

	"github.com/souk/souk/internal/httpx"
)

const (
	// MaxBytes bounds a request and a reply.
	MaxBytes = 16 << 20
	// timeout bounds a call whose context has no deadline.
	timeout = 5 * time.Minute
)

// Endpoint is where calls go. It never retries.
type Endpoint struct {
	URL    string
	Client *http.Client
	Header http.Header
	// Redact removes our secrets from a reply, which may echo them. It may be nil.
	Redact func(text string) string
	// Platform is true for Agoragentic.
	Platform bool
}

// Call returns the result of one call.
func (e *Endpoint) Call(ctx context.Context, method string, params any) (json.RawMessage, error) {
	call := NewRequest(method, params)
	reply, err := e.Post(ctx, call)
	if err != nil {
		return nil, err
	}
	result, err := call.Result(reply.Status, reply.Body, e.Platform)
	if failure, ok := errors.AsType[*StatusError](err); ok {
		failure.RetryAfter = max(failure.RetryAfter, reply.retryAfter)
	}
	return result, e.redactError(err)
}

// Reply is an HTTP response of any status.
type Reply struct {
	Status int
	Body   []byte

	retryAfter time.Duration
}

// Post sends value as JSON.
func (e *Endpoint) Post(ctx context.Context, value any) (*Reply, error) {
	body, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if len(body) > MaxBytes {
		return nil, fmt.Errorf("the request has %d bytes; the limit is %d", len(body), MaxBytes)
	}
	if _, ok := ctx.Deadline(); !ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, e.URL, bytes.NewReader(body))
	if err != nil {
		return nil, httpx.ScrubError(err)
	}
	maps.Copy(req.Header, e.Header.Clone())
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json")
	resp, err := e.Client.Do(req) //nolint:bodyclose // ReadBody closes it.
	if err != nil {
		return nil, httpx.ScrubError(err)
	}
	reply := &Reply{Status: resp.StatusCode}
	reply.retryAfter, _ = httpx.RetryAfter(resp.Header, time.Now())
	reply.Body, err = httpx.ReadBody(resp, MaxBytes)
	return reply, err
}

func (e *Endpoint) redactError(err error) error {
	if e.Redact == nil {
		return err
	}
	if failure, ok := errors.AsType[*StatusError](err); ok {
		failure.Code, failure.Message = e.Redact(failure.Code), e.Redact(failure.Message)
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.Message = e.Redact(failure.Message)
		if failure.Data != nil {
			failure.Data = []byte(e.Redact(string(failure.Data)))
		}
		for i, method := range failure.Methods {
			failure.Methods[i] = e.Redact(method)
		}
	}
	return err
}
