package paidhttp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// maxRecordedBytes bounds a body that the journal keeps for a key.
const maxRecordedBytes = 1 << 20

// Payment is a rail's note of what a response cost.
type Payment interface {
	// Explain makes an error that came after the payment say whether money moved.
	Explain(err error) error
}

type paymentKey struct{}

// Paid attaches payment to resp. It travels in the request's context because a seller could forge a header.
func (c *Call) Paid(resp *http.Response, payment Payment) *http.Response {
	resp.Request = c.Request.WithContext(context.WithValue(c.Request.Context(), paymentKey{}, payment))
	return resp
}

// PaymentOf returns the payment that was sent for resp, or for a redirect that led to it.
func PaymentOf(resp *http.Response) (Payment, bool) {
	for ; resp != nil && resp.Request != nil; resp = resp.Request.Response {
		if payment, ok := resp.Request.Context().Value(paymentKey{}).(Payment); ok {
			return payment, true
		}
	}
	return nil, false
}

// recording is a response as the journal keeps it.
type recording struct {
	Status int         `json:"status"`
	Header http.Header `json:"header"`
	Body   []byte      `json:"body"`
}

// Record returns resp for the journal, and leaves its body to be read. It returns
// nil for a stream or a body over the limit, which are passed on unrecorded.
func Record(resp *http.Response) ([]byte, error) {
	if resp.StatusCode == http.StatusSwitchingProtocols || strings.HasPrefix(resp.Header.Get("Content-Type"), "text/event-stream") {
		return nil, nil
	}
	body, err := Peek(resp, maxRecordedBytes)
	if err != nil || len(body) > maxRecordedBytes {
		return nil, err
	}
	header := resp.Header.Clone()
	header.Del("Set-Cookie") // A credential has no place in the journal.
	return json.Marshal(recording{Status: resp.StatusCode, Header: header, Body: body})
}

// Replay undoes [Record].
func Replay(result []byte) (*http.Response, error) {
	var r recording
	if err := json.Unmarshal(result, &r); err != nil {
		return nil, err
	}
	return &http.Response{
		Status: fmt.Sprintf("%d %s", r.Status, http.StatusText(r.Status)), StatusCode: r.Status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: r.Header, Body: io.NopCloser(bytes.NewReader(r.Body)), ContentLength: int64(len(r.Body)),
	}, nil
}

// Peek reads one byte past limit at most, and leaves the body to be read again from its start.
func Peek(resp *http.Response, limit int64) ([]byte, error) {
	body := resp.Body
	start, err := io.ReadAll(io.LimitReader(body, limit+1))
	resp.Body = readCloser{io.MultiReader(bytes.NewReader(start), body), body.Close}
	return start, err
}

type readCloser struct {
	io.Reader
	close func() error
}

func (r readCloser) Close() error { return r.close() }
