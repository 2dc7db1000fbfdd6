package x402

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/souk/souk/internal/httpx"
)

// The HTTP headers of version 2, and the two that version 1 has instead.
const (
	HeaderChallenge    = "PAYMENT-REQUIRED"
	HeaderPayment      = "PAYMENT-SIGNATURE"
	HeaderSettlement   = "PAYMENT-RESPONSE"
	HeaderPaymentV1    = "X-PAYMENT"
	HeaderSettlementV1 = "X-PAYMENT-RESPONSE"
)

const (
	// maxMessageBytes bounds a challenge, a payment or a settlement as it travels.
	maxMessageBytes = 64 << 10
	maxOffers       = 64
)

var (
	// ErrNoChallenge reports a reply that is not an x402 challenge at all.
	ErrNoChallenge = errors.New("no x402 challenge")
	// ErrBadChallenge reports a challenge that is malformed, too large or of an unknown version.
	ErrBadChallenge = errors.New("bad x402 challenge")
)

// ParseChallenge reads the challenge of a 402 reply. The header wins;
// the body counts only if there is no header and it says version 1.
func ParseChallenge(header http.Header, body []byte) (*Challenge, error) {
	challenge := new(Challenge)
	var err error
	if value := header.Get(HeaderChallenge); value != "" {
		err = decodeHeader(value, challenge)
	} else if len(body) > maxMessageBytes {
		err = fmt.Errorf("the body is over the limit of %d bytes", maxMessageBytes)
	} else if err = json.Unmarshal(body, challenge); challenge.Version != 1 {
		return nil, ErrNoChallenge
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadChallenge, err)
	}
	if err := challenge.validate(); err != nil {
		return nil, err
	}
	return challenge, nil
}

// DecodeChallenge reads a challenge's JSON, for a [Carrier] other than HTTP.
func DecodeChallenge(text []byte) (*Challenge, error) {
	if len(text) > maxMessageBytes {
		return nil, fmt.Errorf("%w: it is over the limit of %d bytes", ErrBadChallenge, maxMessageBytes)
	}
	challenge := new(Challenge)
	if err := json.Unmarshal(text, challenge); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadChallenge, err)
	}
	if err := challenge.validate(); err != nil {
		return nil, err
	}
	return challenge, nil
}

func (c *Challenge) validate() error {
	if c.Version != 1 && c.Version != 2 {
		return fmt.Errorf("%w: x402Version is %d; only 1 and 2 are supported", ErrBadChallenge, c.Version)
	}
	if len(c.Accepts) > maxOffers {
		return fmt.Errorf("%w: accepts has %d offers; the limit is %d", ErrBadChallenge, len(c.Accepts), maxOffers)
	}
	return nil
}

// Header returns the name and value of the HTTP header that carries the payment.
func (p *Payment) Header() (name, value string, err error) {
	value, err = encodeHeader(p)
	return paymentHeader(p.Version), value, err
}

func paymentHeader(version int) string {
	if version == 1 {
		return HeaderPaymentV1
	}
	return HeaderPayment
}

// parseSettlement returns nil if the reply has no readable settlement.
func parseSettlement(header http.Header) *Settlement {
	for _, name := range []string{HeaderSettlement, HeaderSettlementV1} {
		var settlement *Settlement
		if decodeHeader(header.Get(name), &settlement) == nil && settlement != nil {
			return settlement
		}
	}
	return nil
}

// encodeHeader writes standard, padded base64: the official server reads nothing else.
func encodeHeader(message any) (string, error) {
	data, err := json.Marshal(message)
	return base64.StdEncoding.EncodeToString(data), err
}

// decodeHeader reads either base64 alphabet, padded or not.
func decodeHeader(value string, message any) error {
	if len(value) > maxMessageBytes {
		return fmt.Errorf("the header is over the limit of %d bytes", maxMessageBytes)
	}
	data, err := httpx.DecodeBase64(value)
	if err != nil {
		return fmt.Errorf("the header is not base64: %w", err)
	}
	return json.Unmarshal(data, message)
}
