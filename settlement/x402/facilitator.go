package x402

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/souk/souk/internal/httpx"
)

const (
	// facilitatorTimeout allows for hosted facilitators, which may wait 100 seconds for a confirmation.
	facilitatorTimeout  = 2 * time.Minute
	maxFacilitatorReply = 1 << 20
)

// FacilitatorRequest asks a facilitator to verify or settle a payment.
type FacilitatorRequest struct {
	Version int      `json:"x402Version"`
	Payment *Payment `json:"paymentPayload"`
	// Offer must be the seller's own, never the buyer's copy.
	Offer *Offer `json:"paymentRequirements"`
}

// Verdict is a facilitator's answer on whether a payment would settle.
type Verdict struct {
	Valid   bool   `json:"isValid"`
	Reason  string `json:"invalidReason,omitempty"`
	Message string `json:"invalidMessage,omitempty"`
	Payer   string `json:"payer,omitempty"`
}

// Supported lists what a facilitator can settle.
type Supported struct {
	Kinds      []Kind              `json:"kinds"`
	Extensions []string            `json:"extensions"`
	Signers    map[string][]string `json:"signers"`
}

// Kind is a scheme on a network, with the extras that an offer for it needs.
type Kind struct {
	Version int    `json:"x402Version"`
	Scheme  string `json:"scheme"`
	Network string `json:"network"`
	Extra   Extra  `json:"extra,omitzero"`
}

// FacilitatorOptions configures a [Facilitator].
type FacilitatorOptions struct {
	// Transport carries the calls, and adds credentials if the service needs any.
	// Nil means a shared pool of connections.
	Transport http.RoundTripper
}

// Facilitator is a client of the service that verifies and settles a seller's payments.
type Facilitator struct {
	url  *url.URL
	http *http.Client
}

// NewFacilitator returns a client for the facilitator at baseURL. It does no I/O.
func NewFacilitator(baseURL string, opts *FacilitatorOptions) (*Facilitator, error) {
	if opts == nil {
		opts = new(FacilitatorOptions)
	}
	u, err := httpx.ParseBaseURL(baseURL)
	if err != nil {
		return nil, fmt.Errorf("x402: facilitator URL: %w", err)
	}
	return &Facilitator{url: u, http: httpx.NewClient(opts.Transport)}, nil
}

// Supported calls GET /supported.
func (f *Facilitator) Supported(ctx context.Context) (*Supported, error) {
	return ask(ctx, f, "supported", nil, func(s *Supported) bool { return s.Kinds != nil })
}

// Verify calls POST /verify, which moves no money. A refusal is a verdict, not an error.
func (f *Facilitator) Verify(ctx context.Context, request *FacilitatorRequest) (*Verdict, error) {
	return ask(ctx, f, "verify", request, func(v *Verdict) bool { return v.Valid || v.Reason != "" })
}

// Settle calls POST /settle. A refusal is a settlement, not an error; after an
// error the money may have moved. Settling one payment again cannot charge twice.
func (f *Facilitator) Settle(ctx context.Context, request *FacilitatorRequest) (*Settlement, error) {
	return ask(ctx, f, "settle", request, func(s *Settlement) bool { return s.Success || s.Reason != "" })
}

// ask judges a reply by its body, since facilitators send refusals under 200, 400 and 409 alike.
func ask[T any](ctx context.Context, f *Facilitator, route string, request *FacilitatorRequest, answers func(*T) bool) (*T, error) {
	status, body, err := f.call(ctx, route, request)
	if err == nil {
		answer := new(T)
		if json.Unmarshal(body, answer) == nil && answers(answer) {
			return answer, nil
		}
		err = fmt.Errorf("HTTP %d without an answer", status)
	}
	return nil, fmt.Errorf("x402: %s at %s: %w", route, httpx.Scrub(f.url), httpx.ScrubError(err))
}

func (f *Facilitator) call(ctx context.Context, route string, request *FacilitatorRequest) (status int, body []byte, err error) {
	method := http.MethodGet
	if request != nil {
		method = http.MethodPost
		if body, err = json.Marshal(request); err != nil {
			return 0, nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, facilitatorTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, method, f.url.JoinPath(route).String(), bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := f.http.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer resp.Body.Close()
	body, err = httpx.ReadAll(resp.Body, maxFacilitatorReply)
	return resp.StatusCode, body, err
}
