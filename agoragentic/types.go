package agoragentic

import (
	"encoding/json"
	"time"

	"github.com/souk/souk/agoragentic/internal/lazy"
	"github.com/souk/souk/internal/httpx"
)

// The identifiers that the server gives.
type (
	// An AgentID identifies a buyer or a seller.
	AgentID string
	// A ListingID identifies a capability on sale.
	ListingID string
	// An InvocationID identifies one execution of a listing.
	InvocationID string
	// A ReceiptID identifies an invocation's receipt (rcpt_…) or a plan's (areceipt2_…).
	ReceiptID string
)

var idPattern = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._:@~-]{0,199}$`)

func validateID(field, id string) error {
	if !idPattern().MatchString(id) {
		return badInput(field, "%s is not valid; give it as the server wrote it", quoteInput(id))
	}
	return nil
}

var platformSecret = lazy.Regexp(`(amk|whsec)_[\w.~+/=-]{8,}`)

// quoteInput quotes a caller's text for an error, less any key that was pasted into it.
func quoteInput(text string) string { return httpx.Quote(withoutKeys(text)) }

func withoutKeys(text string) string { return platformSecret().ReplaceAllString(text, redacted) }

// A Timestamp is a time as the server wrote it. It stays text so that an
// unexpected format cannot spoil a reply that was paid for.
type Timestamp string

// Time parses t as RFC 3339.
func (t Timestamp) Time() (time.Time, error) { return time.Parse(time.RFC3339, string(t)) }

// Text is a field whose type the platform does not promise: a string's value, or any other value's JSON.
type Text string

// UnmarshalJSON accepts any value.
func (t *Text) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(t)) != nil {
		*t = Text(data)
	}
	return nil
}

// Original keeps the JSON that a reply was decoded from, with any field that has no place in its type.
type Original struct {
	Raw json.RawMessage `json:"-"`
}

func (o *Original) keep(data []byte) { o.Raw = data }

func isTrue(b *bool) bool  { return b != nil && *b }
func isFalse(b *bool) bool { return b != nil && !*b }
