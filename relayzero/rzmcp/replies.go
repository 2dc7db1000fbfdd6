package rzmcp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/relayzero"
)

// An exchange notes what HTTP did for one MCP request, since the SDK keeps only the text of a failure.
type exchange struct {
	answered atomic.Bool
	fault    atomic.Pointer[error]
}

type exchangeKey struct{}

func (e *exchange) fail(err error) { e.fault.CompareAndSwap(nil, &err) }

// typedErrors gives a failed request the error that the REST client would.
func typedErrors(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		seen := new(exchange)
		result, err := next(context.WithValue(ctx, exchangeKey{}, seen), method, req)
		if err == nil || ctx.Err() != nil {
			return result, err
		}
		if fault := seen.fault.Load(); fault != nil {
			return nil, fmt.Errorf("%w: %w", *fault, err)
		}
		if _, refused := errors.AsType[*jsonrpc.Error](err); refused || !seen.answered.Load() {
			return nil, err
		}
		return nil, &relayzero.ReplyError{Err: errors.New(httpx.Quote(err.Error()))}
	}
}

// watchedReplies fills in a request's exchange. It also bounds each reply, which the SDK would read to its end.
type watchedReplies struct{ base http.RoundTripper }

func (t watchedReplies) RoundTrip(req *http.Request) (*http.Response, error) {
	seen, ok := req.Context().Value(exchangeKey{}).(*exchange)
	if !ok {
		seen = new(exchange)
	}
	resp, err := t.base.RoundTrip(req)
	if err != nil {
		seen.fail(relayzero.ErrUnreachable)
		return nil, err
	}
	seen.answered.Store(true)
	if resp.StatusCode/100 == 2 {
		resp.Body = watchedBody{http.MaxBytesReader(nil, resp.Body, relayzero.MaxReplyBytes), seen}
		return resp, nil
	}
	body, _ := httpx.ReadAll(resp.Body, relayzero.MaxReplyBytes) // The status says enough without it.
	_ = resp.Body.Close()
	seen.fail(relayzero.NewAPIError(resp, body, time.Now()))
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

type watchedBody struct {
	io.ReadCloser
	seen *exchange
}

func (b watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		b.seen.fail(&relayzero.ReplyError{Err: httpx.ErrTooLarge})
	} else if err != nil && !errors.Is(err, io.EOF) {
		b.seen.fail(relayzero.ErrUnreachable)
	}
	return n, err
}
