package mpp

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/souk/souk/internal/httpx"
	"github.com/souk/souk/internal/jsjson"
)

const (
	scheme = "Payment"

	headerAuthorization        = "Authorization"
	headerPaymentAuthorization = "Payment-Authorization"

	// maxHeaderBytes bounds all of a reply's challenges together, and its receipt.
	maxHeaderBytes = 64 << 10
	maxChallenges  = 64
)

// ErrBadChallenge reports a Payment challenge that is malformed or too large.
var ErrBadChallenge = errors.New("bad MPP challenge")

// Challenge is a seller's request for payment. Its fields are exactly as the
// seller wrote them, since a credential must echo them.
type Challenge struct {
	ID     string `json:"id"`
	Realm  string `json:"realm"`
	Method string `json:"method"`
	Intent string `json:"intent"`
	// Request holds the terms, still encoded; see [Challenge.DecodeRequest].
	Request string `json:"request"`
	// Expires is a time in the form of RFC 3339.
	Expires string `json:"expires,omitempty"`
	// Digest binds the challenge to a request's body, in the form of RFC 9530.
	Digest      string `json:"digest,omitempty"`
	Description string `json:"description,omitempty"`
	Opaque      string `json:"opaque,omitempty"`
	// Header names the header for the credential, if it is not Authorization.
	Header string `json:"header,omitempty"`
}

// ParseChallenges returns the sound Payment challenges in a reply's WWW-Authenticate
// headers, expired or not. It passes over other schemes and unknown parameters.
// Only if there are Payment challenges and none is sound does it return [ErrBadChallenge].
func ParseChallenges(header http.Header) ([]Challenge, error) {
	var challenges []Challenge
	var fault error
	size := 0
	for _, value := range header.Values("WWW-Authenticate") {
		if !strings.Contains(strings.ToLower(value), strings.ToLower(scheme)) {
			continue
		}
		if size += len(value); size > maxHeaderBytes {
			return nil, fmt.Errorf("%w: WWW-Authenticate is over the limit of %d bytes", ErrBadChallenge, maxHeaderBytes)
		}
		for _, offered := range parseAuthenticate(value) {
			if !strings.EqualFold(offered.scheme, scheme) {
				continue
			}
			if challenge, err := newChallenge(offered); err != nil {
				fault = cmp.Or(fault, err)
			} else {
				challenges = append(challenges, challenge)
			}
		}
	}
	switch {
	case len(challenges) > maxChallenges:
		return nil, fmt.Errorf("%w: there are %d; the limit is %d", ErrBadChallenge, len(challenges), maxChallenges)
	case len(challenges) == 0 && fault != nil:
		return nil, fmt.Errorf("%w: %w", ErrBadChallenge, fault)
	}
	return challenges, nil
}

func newChallenge(offered *authChallenge) (Challenge, error) {
	p := offered.params
	c := Challenge{
		ID: p["id"], Realm: p["realm"], Method: p["method"], Intent: p["intent"], Request: p["request"],
		Expires: p["expires"], Digest: p["digest"], Description: p["description"], Opaque: p["opaque"], Header: p["header"],
	}
	if offered.err != nil {
		return c, offered.err
	}
	for _, name := range []string{"id", "realm", "method", "intent", "request"} {
		if p[name] == "" {
			return c, fmt.Errorf("%s is missing", name)
		}
	}
	// JSON could not echo these. The description is for people, and the id does not cover it.
	if !utf8.ValidString(strings.Join([]string{c.ID, c.Realm, c.Method, c.Intent, c.Expires, c.Digest, c.Opaque}, " ")) {
		return c, errors.New("a parameter is not UTF-8")
	}
	c.Description = strings.ToValidUTF8(c.Description, "\uFFFD")
	_, expiryErr := c.expiry()
	_, headerErr := c.header()
	_, requestErr := c.request()
	return c, cmp.Or(expiryErr, headerErr, requestErr)
}

// DecodeRequest decodes the challenge's terms, a JSON object whose members depend on Method and Intent.
func (c *Challenge) DecodeRequest(into any) error {
	text, err := decodeBase64(c.Request)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		return fmt.Errorf("%w: request: %w", ErrBadChallenge, err)
	}
	return nil
}

// request reads the terms as a seller's JavaScript does, so that both mean the same amount.
func (c *Challenge) request() (terms jsjson.Object, err error) {
	text, err := decodeBase64(c.Request)
	if err == nil {
		terms, err = jsjson.Parse(text)
	}
	if err != nil {
		return nil, fmt.Errorf("request: %w", err)
	}
	return terms, nil
}

// expiry is zero for a challenge that names none.
func (c *Challenge) expiry() (time.Time, error) {
	at, err := time.Parse(time.RFC3339, strings.ToUpper(c.Expires))
	if err != nil && c.Expires != "" {
		return at, fmt.Errorf("expires %s is not an RFC 3339 time", httpx.Quote(c.Expires))
	}
	return at, nil
}

func (c *Challenge) header() (string, error) {
	name := http.CanonicalHeaderKey(cmp.Or(c.Header, headerAuthorization))
	if name != headerAuthorization && name != headerPaymentAuthorization {
		return "", fmt.Errorf("header %s is neither %s nor %s", httpx.Quote(c.Header), headerAuthorization, headerPaymentAuthorization)
	}
	return name, nil
}

// Credential returns the name and value of the HTTP header that answers the
// challenge. The payload is the payment method's proof, and is written as JSON.
// The value is as secret as the payload.
func (c *Challenge) Credential(payload any) (name, value string, err error) {
	if name, err = c.header(); err != nil {
		return "", "", fmt.Errorf("%w: %w", ErrBadChallenge, err)
	}
	text, err := json.Marshal(struct {
		Challenge *Challenge `json:"challenge"`
		Payload   any        `json:"payload"`
	}{c, payload})
	if err != nil {
		return "", "", fmt.Errorf("mpp: credential: %w", err)
	}
	return name, scheme + " " + base64.RawURLEncoding.EncodeToString(text), nil
}

// Receipt is a seller's word that it has taken a payment. It is not signed.
type Receipt struct {
	Status    string `json:"status"`
	Method    string `json:"method"`
	Timestamp string `json:"timestamp"`
	// Reference is the payment's id with its processor.
	Reference string `json:"reference"`
}

// ParseReceipt returns the reply's Payment-Receipt, if it has one that says "success".
func ParseReceipt(header http.Header) (Receipt, bool) {
	var r Receipt
	text, err := decodeBase64(header.Get("Payment-Receipt"))
	if err != nil || json.Unmarshal(text, &r) != nil || r.Status != "success" {
		return Receipt{}, false
	}
	return r, true
}

func decodeBase64(value string) ([]byte, error) {
	if len(value) > maxHeaderBytes {
		return nil, fmt.Errorf("it is over the limit of %d bytes", maxHeaderBytes)
	}
	return httpx.DecodeBase64(value)
}
