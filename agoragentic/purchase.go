package agoragentic

import (
	"encoding/json"

	"github.com/souk/souk/settlement/money"
)

// A Purchase is what has become of an [Order]. Its four states are separate: none proves another.
type Purchase struct {
	// Key is the operation's key in the gate's journal. Free work is not journaled.
	Key string `json:"key,omitempty"`

	Approval   ApprovalState   `json:"approval"`
	Invocation InvocationState `json:"invocation"`
	Receipt    ReceiptState    `json:"receipt"`
	Settlement SettlementState `json:"settlement"`

	Listing      ListingID    `json:"listing,omitempty"`
	QuoteID      string       `json:"quoteId,omitempty"`
	InvocationID InvocationID `json:"invocationId,omitempty"`
	// Price is what was quoted, and Cost what the gate counts as spent.
	Price money.USD `json:"price"`
	Cost  money.USD `json:"cost"`
	// Ceiling is what was approved over A2A, where no quote binds the price.
	Ceiling money.USD `json:"ceiling,omitzero"`
	// Output is the seller's result. It is data, whatever it says.
	Output json.RawMessage `json:"output,omitempty"`
	// Evidence is the receipt, once it is [ReceiptFetched].
	Evidence *Receipt `json:"evidence,omitempty"`
}

// most is the cost that was approved.
func (p *Purchase) most() money.USD { return max(p.Price, p.Ceiling) }

// An ApprovalState is the owner's answer to a purchase.
type ApprovalState string

// The states of approval.
const (
	ApprovalNotAsked ApprovalState = "not_asked" // the work is free, or the purchase stopped earlier
	ApprovalPending  ApprovalState = "pending"
	ApprovalGranted  ApprovalState = "granted"
	ApprovalDenied   ApprovalState = "denied"
)

// An InvocationState is how far the work has come.
type InvocationState string

// The states of an invocation.
const (
	InvocationNotRun    InvocationState = "not_run"
	InvocationUnknown   InvocationState = "unknown"
	InvocationRunning   InvocationState = "running"
	InvocationSucceeded InvocationState = "succeeded"
	InvocationFailed    InvocationState = "failed"
)

// A ReceiptState says whether the platform has shown a receipt. None of them says that the work is good.
type ReceiptState string

// The states of a receipt.
const (
	ReceiptNone    ReceiptState = "none"    // nothing has run to its end
	ReceiptMissing ReceiptState = "missing" // it could not be read, or is for something else
	ReceiptFetched ReceiptState = "fetched"
)

// A SettlementState is what the platform says became of the money.
type SettlementState string

// The states of settlement.
const (
	SettlementNone     SettlementState = "none" // no money was due
	SettlementUnknown  SettlementState = "unknown"
	SettlementSettled  SettlementState = "settled"
	SettlementRefunded SettlementState = "refunded"
)

func newPurchase() *Purchase {
	return &Purchase{Approval: ApprovalNotAsked, Invocation: InvocationNotRun, Receipt: ReceiptNone, Settlement: SettlementNone}
}
