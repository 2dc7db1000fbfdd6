package negotiation

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement"
)

// The checks in this file need what only a role knows: the chain, a verdict, or its owner's wishes.

// OnChain is a task as its registry has it.
type OnChain struct {
	ID     string
	Poster common.Address
	// Worker is zero until the task is claimed.
	Worker common.Address
	// Total is the reward, and Funded the part of it that has entered escrow.
	Total, Funded *big.Int
	Deadline      time.Time
}

// authorOf returns the side that alone may send payload, or "" if either may.
func authorOf(payload Payload) Side {
	switch payload.(type) {
	case *TaskProposal, *AcceptDelivery:
		return Poster
	case *DeliveryNotice, *PaymentRequest:
		return Worker
	}
	return ""
}

// CheckAuthor checks that m is about task, and from the party that sends its type.
func (m *Message) CheckAuthor(task OnChain) error {
	side, from := authorOf(m.Payload), m.Thread.Peer
	switch {
	case m.TaskID != task.ID:
		return refuse(ErrOutOfPlace, "the message is about task %q, not %s", m.TaskID, task.ID)
	case from == task.Poster && side != Worker, from == task.Worker && side != Poster:
		return nil
	}
	return refuse(ErrImpostor, "%s may not send a %T about task %s", from, m.Payload, task.ID)
}

// CheckPosted checks that task is the agreed one, and that nobody else has
// claimed it. No digest names a task, and V2's omits the deadline. A worker calls it before claiming.
func (d *Deal) CheckPosted(task OnChain) error {
	switch deadline := d.Proposed.Deadline; {
	case !d.agreed():
		return refuse(ErrOutOfPlace, "the price is not agreed")
	case task.ID != d.TaskID:
		return refuse(ErrTerms, "the deal is about task %q, not %s", d.TaskID, task.ID)
	case task.Poster != d.Poster:
		return refuse(ErrImpostor, "task %s was posted by %s, not %s", task.ID, task.Poster, d.Poster)
	case task.Worker != d.Worker && task.Worker != (common.Address{}):
		return refuse(ErrImpostor, "task %s was claimed by %s, not %s", task.ID, task.Worker, d.Worker)
	case task.Total == nil || task.Total.Cmp(d.Ours.Price) != 0:
		return refuse(ErrTerms, "task %s pays %s, not the agreed %s", task.ID, task.Total, d.Ours.Price)
	case !deadline.IsZero() && task.Deadline.Unix() != deadline.Unix():
		return refuse(ErrTerms, "task %s is due at %s, not the agreed %s", task.ID, task.Deadline.UTC(), deadline.UTC())
	}
	return nil
}

// CheckFunded adds to [Deal.CheckPosted] that the deal's worker holds the task
// and that all of its price is in escrow. Call it before working or paying.
func (d *Deal) CheckFunded(task OnChain) error {
	if err := d.CheckPosted(task); err != nil {
		return err
	}
	if task.Worker != d.Worker || task.Funded == nil || task.Funded.Cmp(task.Total) < 0 {
		return refuse(ErrTerms, "task %s is not yet claimed and fully funded", task.ID)
	}
	return nil
}

// Grant returns the total that a poster should have released in answer to r.
// Earned is the total that checked work has earned so far, and caps the result:
// a request earns nothing, and no number of repeats can pass it.
func (r *PaymentRequest) Grant(earned, released *big.Int) (*big.Int, error) {
	if earned == nil || released == nil {
		return nil, errors.New("negotiation: grant: give what was earned and what was released")
	}
	more := new(big.Int).Sub(earned, released)
	if more.Sign() <= 0 {
		return nil, refuse(ErrTerms, "checked work has earned %s, and %s is released already", earned, released)
	}
	if r.Amount != "" {
		asked, err := r.Amount.Int()
		if err != nil {
			return nil, err
		}
		if asked.Cmp(more) < 0 {
			more = asked
		}
	}
	return more.Add(more, released), nil
}

// Check returns nil only for author's own proposal of an allowed arbitrator, in
// the dispute that the chain has for the task.
func (p *ArbitratorProposal) Check(author common.Address, disputeID string, allowed []common.Address) error {
	switch {
	case p.Proposer != author:
		return refuse(ErrImpostor, "the proposer is %s, but the author is %s", p.Proposer, author)
	case p.DisputeID != disputeID:
		return refuse(ErrOutOfPlace, "the task's dispute is %s, not %.40q", disputeID, p.DisputeID)
	case !slices.Contains(allowed, p.Arbitrator):
		return refuse(ErrTerms, "arbitrator %s is not one that the owner allows", p.Arbitrator)
	}
	return nil
}

const inlineReceipt = "data:application/json;base64,"

// NewDeliveryNotice returns a notice that carries receipt inside it, as the reference worker's do.
func NewDeliveryNotice(receipt *settlement.Receipt) *DeliveryNotice {
	return &DeliveryNotice{
		TaskID: receipt.TaskID, MilestoneIndex: receipt.MilestoneIndex, ReceiptHash: receipt.Hash.Hex(),
		ReceiptURI: inlineReceipt + base64.StdEncoding.EncodeToString(receipt.JSON()),
	}
}

// Receipt returns the receipt inside the notice, checked by [DeliveryNotice.CheckReceipt].
// It fetches nothing: any other URI gives [settlement.ErrNotInline].
func (n *DeliveryNotice) Receipt(worker common.Address) (*settlement.Receipt, error) {
	encoded, inline := strings.CutPrefix(n.ReceiptURI, inlineReceipt)
	if !inline {
		return nil, fmt.Errorf("negotiation: receipt at %.80q: %w", n.ReceiptURI, settlement.ErrNotInline)
	}
	text, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, refuse(ErrInvalid, "receiptUri: %w", err)
	}
	return n.CheckReceipt(text, worker)
}

// CheckReceipt reads a receipt, and checks that it is the notice's and worker's.
// AZZLE's receipt hash does not cover the work, so judge the artifacts' bytes.
func (n *DeliveryNotice) CheckReceipt(text []byte, worker common.Address) (*settlement.Receipt, error) {
	receipt, err := settlement.ParseReceipt(text)
	if err != nil {
		return nil, refuse(ErrInvalid, "%w", err)
	}
	if !strings.EqualFold(receipt.Hash.Hex(), n.ReceiptHash) || receipt.TaskID != n.TaskID ||
		receipt.MilestoneIndex != n.MilestoneIndex || receipt.Worker != worker {
		return nil, refuse(ErrInvalid, "the receipt has another hash, task, milestone or worker than its notice")
	}
	return receipt, nil
}
