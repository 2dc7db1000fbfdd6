package negotiation

import (
	"cmp"
	"encoding/json"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement"
)

const (
	// OfferLifetime is how long our offers stand, and a peer's that states no expiry.
	OfferLifetime = time.Hour
	// MaxTaskSize is the longest task that is bargained over, in bytes of JSON.
	MaxTaskSize = 32 << 10

	unsigned = "0x"
)

// A Side is a party's part in a task.
type Side string

// The sides.
const (
	Poster Side = "poster"
	Worker Side = "worker"
)

func (s Side) other() Side {
	if s == Poster {
		return Worker
	}
	return Poster
}

// A Stage is how far a deal has got.
type Stage string

// The stages.
const (
	// OurTurn means that an offer awaits [Endpoint.Respond].
	OurTurn Stage = "our turn"
	// TheirTurn means that our offer awaits an answer.
	TheirTurn Stage = "their turn"
	// Agreed means that both have named the same terms, but not both have signed.
	Agreed Stage = "agreed"
	// Signed means that both signatures are verified and stored.
	Signed Stage = "signed"
	// Ended means declined, out of rounds, or expired.
	Ended Stage = "ended"
)

// An Offer is a price for a deal's task.
type Offer struct {
	Price     *big.Int    `json:"price"`
	Digest    common.Hash `json:"digest"`
	ExpiresAt time.Time   `json:"expiresAt"`
}

// A Deal is a copy of the bargaining in one thread. Only the price is bargained
// over: the first proposal fixes everything else.
type Deal struct {
	Thread Thread `json:"thread"`
	Market Market `json:"market"`
	// Side is ours.
	Side   Side           `json:"side"`
	Poster common.Address `json:"poster"`
	Worker common.Address `json:"worker"`
	// Proposed is the task as it was first proposed. See [Deal.Task].
	Proposed *Task `json:"proposed"`
	// TaskID is empty until the poster has named the task on chain.
	TaskID string `json:"taskId,omitzero"`

	// Ours and Theirs are the latest offers, or nil.
	Ours   *Offer `json:"ours,omitzero"`
	Theirs *Offer `json:"theirs,omitzero"`
	// Rounds is how many offers we have made.
	Rounds int `json:"rounds"`
	// Heard is the [Envelope.ID] of their latest offer, and Answered that of the last that we answered.
	Heard    common.Hash `json:"heard,omitzero"`
	Answered common.Hash `json:"answered,omitzero"`
	Declined bool        `json:"declined,omitzero"`

	OurSignature   string `json:"ourSignature,omitzero"`
	TheirSignature string `json:"theirSignature,omitzero"`
	// OurTaskSignature and TheirTaskSignature tie the deal to TaskID. AZZLE's SDK gives none.
	OurTaskSignature   string `json:"ourTaskSignature,omitzero"`
	TheirTaskSignature string `json:"theirTaskSignature,omitzero"`
}

// Stage returns how far the deal has got at the given time.
func (d *Deal) Stage(now time.Time) Stage {
	switch deadline := d.Proposed.Deadline; {
	case d.OurSignature != "" && d.TheirSignature != "":
		return Signed
	case d.Declined, !deadline.IsZero() && !now.Before(deadline):
		return Ended
	case d.agreed() && d.TaskID != "":
		return Agreed
	case !now.Before(d.standing().ExpiresAt):
		return Ended
	case d.agreed():
		return Agreed
	case d.Heard != d.Answered:
		return OurTurn
	}
	return TheirTurn
}

func (d *Deal) agreed() bool {
	return d.Ours != nil && d.Theirs != nil && d.Ours.Digest == d.Theirs.Digest
}

// standing returns the offer that was agreed to, or else the latest.
func (d *Deal) standing() *Offer {
	if d.Ours == nil || d.Heard != d.Answered && !d.agreed() {
		return d.Theirs
	}
	return d.Ours
}

// Task returns the task at the agreed price, or else at the latest that was offered.
func (d *Deal) Task() Task { return d.Proposed.at(d.standing().Price) }

// Terms returns the terms of [Deal.Task].
func (d *Deal) Terms() (*settlement.Terms, error) {
	return d.Market.Terms(new(d.Task()), d.Poster, d.Worker)
}

func (d *Deal) acceptance(digest common.Hash) settlement.Acceptance {
	return settlement.Acceptance{Version: d.Market.Version(), ChainID: d.Market.ChainID, Digest: digest, Poster: d.Poster, Worker: d.Worker}
}

// offerOf reads a task as an offer. The first fixes the deal's task.
func (d *Deal) offerOf(task *Task) (*Offer, error) {
	digest, err := d.Market.Digest(task, d.Poster, d.Worker)
	if err != nil {
		return nil, err
	}
	if d.Proposed == nil {
		if text, err := json.Marshal(task); err != nil || len(text) > MaxTaskSize {
			return nil, refuse(ErrInvalid, "the task is not JSON of up to %d bytes", MaxTaskSize)
		}
		d.Proposed = task
	}
	price, _ := task.Compensation.Amount.Int()
	same, err := d.Market.Digest(new(d.Proposed.at(price)), d.Poster, d.Worker)
	if err != nil || same != digest || task.Deadline.Unix() != d.Proposed.Deadline.Unix() {
		return nil, refuse(ErrTerms, "it changes more than the price; open another negotiation for other terms")
	}
	return &Offer{Price: price, Digest: digest}, nil
}

// offer makes our next offer.
func (d *Deal) offer(price *big.Int, now time.Time) (Payload, error) {
	task := d.Proposed.at(price)
	offer, err := d.offerOf(&task)
	if err != nil {
		return nil, err
	}
	offer.ExpiresAt = now.Add(OfferLifetime).UTC().Truncate(time.Millisecond)
	d.Ours, d.Answered = offer, d.Heard
	d.Rounds++
	if d.Side == Poster {
		return &TaskProposal{TaskID: d.TaskID, Task: task, Digest: offer.Digest.Hex(), ExpiresAt: offer.ExpiresAt}, nil
	}
	return &TaskCounterOffer{TaskID: d.TaskID, Task: task, Digest: offer.Digest, ExpiresAt: offer.ExpiresAt}, nil
}

// signed returns the acceptance with the signatures that the deal has.
func (d *Deal) signed() *TaskAcceptance {
	a := &TaskAcceptance{
		TaskID: d.TaskID, Digest: d.Ours.Digest,
		PosterSignature: d.OurSignature, WorkerSignature: cmp.Or(d.TheirSignature, unsigned),
		PosterTaskSignature: d.OurTaskSignature, WorkerTaskSignature: d.TheirTaskSignature,
	}
	if d.Side == Worker {
		a.PosterSignature, a.WorkerSignature = a.WorkerSignature, a.PosterSignature
		a.PosterTaskSignature, a.WorkerTaskSignature = a.WorkerTaskSignature, a.PosterTaskSignature
	}
	return a
}

func isBargaining(payload Payload) bool {
	switch payload.(type) {
	case *TaskProposal, *TaskCounterOffer, *TaskAcceptance:
		return true
	}
	return false
}
