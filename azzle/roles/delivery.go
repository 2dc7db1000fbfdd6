package roles

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/artifact"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/money"
)

const sealType = "application/vnd.souk.seal+json"

// Delivery is a worker's result.
type Delivery struct {
	// Output is the work itself, which matches its hash in the receipt.
	Output  []byte
	Receipt *settlement.Receipt
	// Signed says that the worker has signed Output, as Souk's do, and so cannot
	// show a verifier other work in its place.
	Signed bool
	// Part is what the work is for: the whole task, unless that has a [Schedule].
	Part Part
}

// delivery is a [Delivery] as the notes keep it.
type delivery struct {
	Hash common.Hash `json:"hash"`
	// Receipt is empty until a hosted one has been fetched from URI.
	Receipt []byte `json:"receipt,omitempty"`
	URI     string `json:"uri,omitempty"`

	Output common.Hash  `json:"output"`
	Signed bool         `json:"signed,omitempty"`
	UpTo   money.Amount `json:"upTo,omitzero"`
	// Milestone is the index that a V1 receipt and its notice carry.
	Milestone int64 `json:"milestone,omitempty"`
	// Read means that the output itself has been in hand, and matched its hash.
	Read bool `json:"read,omitempty"`
	// At is when the worker finished it.
	At time.Time `json:"at,omitzero"`
}

// A seal is the worker's signature of its output. It travels as the receipt's second
// artifact, which AZZLE's schema allows, and so goes wherever the receipt goes.
type seal struct {
	UpTo      negotiation.Amount `json:"upTo"`
	Signature string             `json:"signature"`
}

// pack makes the worker's output ready to deliver.
func (b *bot) pack(ctx context.Context, v *view, output []byte, at time.Time) (*delivery, error) {
	work, err := artifact.Output(ctx, b.opts.Artifacts, output, "")
	if err != nil {
		return nil, err
	}
	part := v.partAfter(v.Released)
	upTo := part.UpTo
	signature, err := deliveryOf(b.market, v.ID, work.Hash, upTo).sign(ctx, b.client.Signer())
	if err != nil {
		return nil, err
	}
	sealed, err := settlement.InlineOutput(toJSON(seal{amountOf(upTo), signature}), sealType)
	if err != nil {
		return nil, err
	}
	sealed.Type = settlement.ArtifactLog
	done := settlement.Work{Version: b.market.Version(), TaskID: wireID(v.ID), Worker: v.me, CompletedAt: at, Artifacts: []settlement.Artifact{work, sealed}}
	if v.v1 != nil {
		done.MilestoneIndex = int64(part.Index)
	}
	if v.Delivery != nil {
		done.PreviousReceiptHash = v.Delivery.Hash.Hex()
	}
	receipt, err := settlement.NewReceipt(done)
	if err != nil {
		return nil, err
	}
	return &delivery{Hash: receipt.Hash, Receipt: receipt.JSON(), Output: work.Hash, Signed: true, UpTo: upTo, Milestone: done.MilestoneIndex, At: at}, nil
}

func (d *delivery) notice(id azzle.TaskID) *negotiation.DeliveryNotice {
	return &negotiation.DeliveryNotice{
		TaskID: wireID(id), MilestoneIndex: d.Milestone, ReceiptHash: d.Hash.Hex(),
		ReceiptURI: "data:application/json;base64," + base64.StdEncoding.EncodeToString(d.Receipt),
	}
}

func (b *bot) readNotice(v *view, notice *negotiation.DeliveryNotice) (*delivery, error) {
	receipt, err := notice.Receipt(v.Worker)
	if errors.Is(err, settlement.ErrNotInline) {
		d := &delivery{URI: notice.ReceiptURI, UpTo: v.milestoneEnd(notice.MilestoneIndex), Milestone: notice.MilestoneIndex}
		return d, d.Hash.UnmarshalText([]byte(notice.ReceiptHash))
	}
	if err != nil {
		return nil, err
	}
	return b.unpack(v, receipt.JSON())
}

var errWrongReceipt = errors.New("the receipt has another task or worker")

// unpack checks all of a receipt that needs no fetching.
func (b *bot) unpack(v *view, text []byte) (*delivery, error) {
	task := v.Task
	receipt, err := settlement.ParseReceipt(text)
	if err != nil {
		return nil, err
	}
	if receipt.TaskID != wireID(task.ID) || receipt.Worker != task.Worker {
		return nil, errWrongReceipt
	}
	d := &delivery{Hash: receipt.Hash, Receipt: text, UpTo: v.milestoneEnd(receipt.MilestoneIndex), Milestone: receipt.MilestoneIndex}
	artifacts := receipt.Artifacts
	if i := slices.IndexFunc(artifacts, func(a settlement.Artifact) bool { return a.Type == settlement.ArtifactOutput }); i >= 0 {
		_, err := artifacts[i].Content()
		d.Output, d.Read = artifacts[i].Hash, err == nil
	}
	if i := slices.IndexFunc(artifacts, func(a settlement.Artifact) bool { return a.MIMEType == sealType }); i >= 0 {
		if upTo, signature := readSeal(artifacts[i], task); deliveryOf(b.market, task.ID, d.Output, upTo).signedBy(task.Worker, signature) {
			d.Signed, d.UpTo = true, upTo
		}
	}
	return d, nil
}

// readSeal returns no signature for a malformed seal.
func readSeal(a settlement.Artifact, task *azzle.Task) (upTo money.Amount, signature string) {
	var s seal
	if text, err := a.Content(); err == nil && json.Unmarshal(text, &s) == nil {
		if units, err := s.UpTo.Int(); err == nil {
			return task.Total.Asset().Units(units), s.Signature
		}
	}
	return task.Total, ""
}

// fetch returns a delivery's work, and the delivery with its receipt in hand.
func (b *bot) fetch(ctx context.Context, v *view, d *delivery) (*Delivery, *delivery, error) {
	if d.Receipt == nil {
		receipt, err := b.opts.Fetcher.Receipt(ctx, d.URI, d.Hash)
		if err != nil {
			return nil, d, err
		}
		whole, err := b.unpack(v, receipt.JSON())
		if err != nil {
			return nil, d, err
		}
		if !whole.UpTo.Equal(d.UpTo) {
			return nil, d, fmt.Errorf("%w, or is for a part of the task", errWrongReceipt)
		}
		d = whole
	}
	receipt, err := settlement.ParseReceipt(d.Receipt)
	if err != nil {
		return nil, d, err
	}
	output, err := b.opts.Fetcher.Output(ctx, receipt)
	if err != nil {
		return nil, d, err
	}
	read := *d
	read.Read = true
	return &Delivery{Output: output, Receipt: receipt, Signed: d.Signed, Part: v.partUpTo(d.UpTo)}, &read, nil
}

// unfetchable reports whether err is the delivery's own fault, which trying again cannot mend.
func unfetchable(err error) bool {
	faults := []error{
		errWrongReceipt, artifact.ErrRefused,
		settlement.ErrArtifactHash, settlement.ErrNoOutput, settlement.ErrMalformedReceipt, settlement.ErrReceiptHash,
	}
	return slices.ContainsFunc(faults, func(fault error) bool { return errors.Is(err, fault) })
}

func amountOf(a money.Amount) negotiation.Amount { return negotiation.Amount(a.Units().String()) }

func toJSON[T seal | statement | terms | string](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // these types hold only text and numbers
	}
	return text
}
