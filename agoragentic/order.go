package agoragentic

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/souk/souk/settlement/money"
)

// The limits on an order.
const (
	MaxTaskBytes = 8 << 10
	// MaxInputBytes leaves room in a request for the task and the rest.
	MaxInputBytes = MaxRequestBytes - 8*MaxTaskBytes
	MaxInputDepth = 64
)

// An Order says what to buy, for [Client.Buy].
type Order struct {
	// Key names the purchase in the gate's journal. An order with a key that was used before
	// resumes that purchase, and never pays twice. Without one, each call is a new purchase.
	Key string
	// Task is what is to be done, such as "summarize". The router matches listings to it.
	Task string
	// Listing, if set, is bought in place of the router's choice.
	Listing ListingID
	// Input is anything that encodes as a JSON object. Nil is the empty one.
	Input any
	// MaxCost is the most that the purchase may cost. At zero only free work is ordered.
	MaxCost money.USD

	// Category and MaxLatency guide the router.
	Category   string
	MaxLatency time.Duration
}

// checkOrder returns an order's input as the bytes that are checked, approved and sent.
func (c *Client) checkOrder(o *Order) (json.RawMessage, error) {
	switch {
	case o == nil || strings.TrimSpace(o.Task) == "":
		return nil, badInput("task", "missing; say what is to be done")
	case len(o.Task) > MaxTaskBytes || !utf8.ValidString(o.Task):
		return nil, badInput("task", "is not UTF-8 text of at most %d bytes; put the data in the input", MaxTaskBytes)
	case o.MaxCost < 0:
		return nil, badInput("max cost", "is negative; give zero or more")
	case c.key.IsZero():
		return nil, errNoKey
	case o.MaxCost > 0 && c.gate == nil:
		return nil, errNoGate
	case o.Listing != "":
		if err := validateID("listing", string(o.Listing)); err != nil {
			return nil, err
		}
	}
	input, err := canonicalInput(o.Input)
	if err == nil && c.key.occursIn(o.Key+o.Task+string(o.Listing)+string(input)) {
		return nil, badInput("order", "holds the API key, which the seller would then see; take it out")
	}
	return input, err
}

// canonicalInput sorts keys and drops repeated ones, so that the schema, the owner and the seller read one value.
func canonicalInput(input any) (json.RawMessage, error) {
	encoded, err := marshal(input)
	switch {
	case err != nil:
		return nil, badInput("input", "cannot be written as JSON: %v", err)
	case len(encoded) > MaxInputBytes:
		return nil, badInput("input", "is %d bytes; the limit is %d", len(encoded), MaxInputBytes)
	case string(encoded) == "null":
		return json.RawMessage("{}"), nil
	case !utf8.Valid(encoded):
		return nil, badInput("input", "is not UTF-8")
	}
	value, err := decodeValue(encoded)
	if _, isObject := value.(map[string]any); err != nil || !isObject {
		return nil, badInput("input", "is not a JSON object; give a struct, a map or a json.RawMessage")
	}
	if depth(value) > MaxInputDepth {
		return nil, badInput("input", "nests more than %d deep", MaxInputDepth)
	}
	if encoded, err = marshal(value); len(encoded) > MaxInputBytes {
		return nil, badInput("input", "is %d bytes; the limit is %d", len(encoded), MaxInputBytes)
	}
	return encoded, err
}

// decodeValue keeps each number's digits.
func decodeValue(data []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

func depth(value any) (deepest int) {
	switch value := value.(type) {
	case map[string]any:
		for _, member := range value {
			deepest = max(deepest, depth(member))
		}
	case []any:
		for _, element := range value {
			deepest = max(deepest, depth(element))
		}
	default:
		return 0
	}
	return deepest + 1
}

// terms is what an operation key stands for.
func (o *Order) terms(carrier string, input json.RawMessage) string {
	return fmt.Sprintf("agoragentic %s %q %q %s %s", carrier, o.Task, o.Listing, o.MaxCost.Decimal(), input)
}

func digest(data []byte) string {
	hash := sha256.Sum256(data)
	return hex.EncodeToString(hash[:])
}
