package x402

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// maxRecordedBytes bounds a body that the journal keeps for a key.
const maxRecordedBytes = 1 << 20

type receiptKey struct{}

// ReceiptOf returns the receipt if a [Transport] sent a payment for resp, or for a redirect that led to it.
func ReceiptOf(resp *http.Response) (Receipt, bool) {
	for ; resp != nil && resp.Request != nil; resp = resp.Request.Response {
		// It travels in the request's context because a seller could forge a header.
		if receipt, ok := resp.Request.Context().Value(receiptKey{}).(Receipt); ok {
			return receipt, true
		}
	}
	return Receipt{}, false
}

// recording is a response as the journal keeps it.
type recording struct {
	Status int         `json:"status"`
	Header http.Header `json:"header"`
	Body   []byte      `json:"body"`
}

// Record returns nil for a stream or a body over the limit, which are passed on unrecorded.
func (c *request) Record() ([]byte, error) {
	resp := c.resp
	if resp.StatusCode == http.StatusSwitchingProtocols || strings.HasPrefix(resp.Header.Get("Content-Type"), "text/event-stream") {
		return nil, nil
	}
	body, err := peek(resp, maxRecordedBytes)
	if err != nil || len(body) > maxRecordedBytes {
		return nil, err
	}
	header := resp.Header.Clone()
	header.Del("Set-Cookie") // A credential has no place in the journal.
	return json.Marshal(recording{Status: resp.StatusCode, Header: header, Body: body})
}

func (c *request) Replay(recorded []byte) error {
	var r recording
	if err := json.Unmarshal(recorded, &r); err != nil {
		return err
	}
	c.resp = &http.Response{
		Status: fmt.Sprintf("%d %s", r.Status, http.StatusText(r.Status)), StatusCode: r.Status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: r.Header, Body: io.NopCloser(bytes.NewReader(r.Body)), ContentLength: int64(len(r.Body)),
	}
	return nil
}

// peek reads one byte past limit at most, and leaves the body to be read again from its start.
func peek(resp *http.Response, limit int64) ([]byte, error) {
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
