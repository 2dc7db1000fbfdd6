package agoragentic

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// ReceiptsService reads and verifies receipts. A receipt is evidence of what the platform
// recorded, and proves no outcome in the world.
type ReceiptsService struct{ c *Client }

// A Receipt is the platform's record of an invocation or a plan.
type Receipt struct {
	Original
	ID           ReceiptID    `json:"receipt_id"`
	InvocationID InvocationID `json:"invocation_id"`
}

// UnmarshalJSON keeps the receipt's JSON.
func (r *Receipt) UnmarshalJSON(data []byte) error {
	f := fieldsOf(data)
	r.ID, r.InvocationID = ReceiptID(cmp.Or(f.text("receipt_id"), f.text("id"))), InvocationID(f.text("invocation_id"))
	r.Raw = slices.Clone(data)
	return nil
}

// MarshalJSON writes the receipt as it came.
func (r Receipt) MarshalJSON() ([]byte, error) { return r.Raw.MarshalJSON() }

func (r *Receipt) identity() string { return cmp.Or(string(r.ID), string(r.InvocationID)) }

// Settlement is what the receipt says of the money.
func (r *Receipt) Settlement() SettlementState { return readSettlement(fieldsOf(r.Raw)) }

func receiptRoutes(id ReceiptID) string {
	if strings.HasPrefix(string(id), "areceipt") {
		return interchange
	}
	return "/api/commerce"
}

// Get reads one of the agent's receipts, of either kind (GET /api/commerce/receipts/{id},
// or /api/commerce/interchange/receipts/{id}).
func (s *ReceiptsService) Get(ctx context.Context, id ReceiptID) (*Receipt, error) {
	return fetch[Receipt](ctx, s.c, get(receiptRoutes(id)+"/receipts/{}", string(id)).withKey(), "receipt")
}

// Public reads the redacted form of anyone's receipt, without the API key (GET …/public-receipts/{id}).
func (s *ReceiptsService) Public(ctx context.Context, id ReceiptID) (*Receipt, error) {
	return fetch[Receipt](ctx, s.c, get(receiptRoutes(id)+"/public-receipts/{}", string(id)), "receipt")
}

func (c *Client) receiptOf(ctx context.Context, id InvocationID) (*Receipt, error) {
	want := ReceiptID("rcpt_" + id)
	receipt, err := c.Receipts.Get(ctx, want)
	if err == nil && receipt.InvocationID != id && (receipt.InvocationID != "" || receipt.ID != want) {
		return nil, &ReplyError{Body: receipt.Raw, Err: errors.New("it is another invocation's receipt")}
	}
	return receipt, err
}

// A Verdict is what the platform's check of a receipt came to.
type Verdict string

// The verdicts.
const (
	Verified     Verdict = "verified"
	Tampered     Verdict = "tampered"
	NotFound     Verdict = "not_found"
	Undetermined Verdict = "undetermined"
)

// A Verification is the platform's check of a receipt's hash and signature. The signature's
// key is the platform's secret, so the check cannot be made offline.
type Verification struct {
	Original
	Verdict Verdict `json:"verdict"`
}

// Verify has the platform check a plan's receipt, without the API key
// (POST /api/commerce/interchange/receipts/verify).
func (s *ReceiptsService) Verify(ctx context.Context, id ReceiptID) (*Verification, error) {
	if err := validateID("receipt id", string(id)); err != nil {
		return nil, err
	}
	return s.verify(ctx, map[string]ReceiptID{"receipt_id": id})
}

// VerifyPresented is Verify for a receipt that someone handed over. Its keys and numbers go as they are.
func (s *ReceiptsService) VerifyPresented(ctx context.Context, receipt json.RawMessage) (*Verification, error) {
	if fieldsOf(receipt) == nil {
		return nil, badInput("receipt", "is not a JSON object")
	}
	return s.verify(ctx, map[string]json.RawMessage{"receipt": receipt})
}

func (s *ReceiptsService) verify(ctx context.Context, body any) (*Verification, error) {
	r := post(interchange+"/receipts/verify", body).anonymous().asRead()
	v, err := call(ctx, s.c, r, func(body []byte) (*Verification, error) {
		if fieldsOf(body) == nil {
			return nil, errors.New("not a JSON object")
		}
		return &Verification{Original{body}, verdictOf(body)}, nil
	})
	if refused, ok := errors.AsType[*APIError](err); ok && errors.Is(err, ErrNotFound) {
		return &Verification{Original{refused.Body}, NotFound}, nil
	}
	return v, err
}

// verdictOf says verified only if the reply denies tampering and nothing in it says otherwise.
func verdictOf(body []byte) Verdict {
	verdict := Undetermined
	levels := []fields{fieldsOf(body), fieldsOf(unwrap(body, "verification"))}
	for _, f := range levels {
		switch string(f["tamper_detected"]) {
		case "true":
			return Tampered
		case "false":
			verdict = Verified
		}
	}
	for _, f := range levels {
		for _, name := range []string{"success", "verified", "valid", "signature_present", "signature_valid", "checks", "evidence"} {
			if value, err := decodeValue(f[name]); err == nil && holdsFailure(value) {
				return Undetermined
			}
		}
	}
	return verdict
}

func holdsFailure(value any) bool {
	switch value := value.(type) {
	case bool:
		return !value
	case string:
		return slices.Contains([]string{"false", "fail", "failed", "invalid", "mismatch"}, value)
	case []any:
		return slices.ContainsFunc(value, holdsFailure)
	case map[string]any:
		for _, member := range value {
			if holdsFailure(member) {
				return true
			}
		}
	}
	return false
}
