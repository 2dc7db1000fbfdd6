package roles

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/store"
)

// ErrNoDelivery means that no work has come from a task's worker.
var ErrNoDelivery = errors.New("no work has come from the task's worker")

// Manual writes a role's messages for someone who takes a task's steps by hand, so that a bot on
// the other side, or an arbitrator, gets what it expects. It sends no transaction and watches no deadline.
type Manual struct {
	bot        *bot
	statements *store.Notes[[]savedTestimony]
}

type savedTestimony struct {
	Claim   Claim  `json:"claim"`
	Text    []byte `json:"text"`
	Receipt string `json:"receipt,omitempty"`
}

// NewManual acts as the client's wallet. Of the options it uses Artifacts, Fetcher and Logger.
func NewManual(client Client, transport negotiation.Transport, opts *Options) (*Manual, error) {
	b, err := newBot("party", nil, client, transport, opts)
	if err != nil {
		return nil, err
	}
	return &Manual{b, store.NewNotes[[]savedTestimony](client.Gate().Store(), b.scope+"/statements")}, nil
}

// Deliver signs work, keeps it as evidence, and sends it to the poster. The same work again repeats the notice.
func (m *Manual) Deliver(ctx context.Context, id azzle.TaskID, work []byte) error {
	v, err := m.bot.view(ctx, id)
	switch {
	case err != nil:
		return err
	case v.Worker != v.me:
		return fmt.Errorf("roles: %w: this wallet is not the worker of %s", azzle.ErrNotAllowed, id)
	case v.Delivery == nil || v.Delivery.Output != crypto.Keccak256Hash(work):
		if v.Delivery, err = m.bot.pack(ctx, v, work, v.now()); err != nil {
			return err
		}
		if err := m.keep(ctx, id, v.Delivery); err != nil {
			return err
		}
	}
	return m.send(ctx, v, deliveryLetters(v, nil)[0])
}

// Read returns the work in the first sound delivery notice among texts, which the task's worker must have
// written and which come newest first, or else the work that it last returned. It keeps that work as evidence.
func (m *Manual) Read(ctx context.Context, id azzle.TaskID, texts iter.Seq2[[]byte, error]) (*Delivery, error) {
	v, err := m.bot.view(ctx, id)
	if err != nil {
		return nil, err
	}
	for text, err := range texts {
		if err != nil {
			return nil, err
		}
		if d := m.deliveryIn(v, text); d != nil {
			v.Delivery = d
			break
		}
	}
	if v.Delivery == nil {
		return nil, ErrNoDelivery
	}
	work, d, err := m.bot.fetch(ctx, v, v.Delivery)
	return work, errors.Join(err, m.keep(ctx, id, d))
}

func (m *Manual) deliveryIn(v *view, text []byte) *delivery {
	envelope, err := negotiation.Parse(text, m.bot.market.Version())
	if err != nil {
		return nil
	}
	notice, isNotice := envelope.Payload.(*negotiation.DeliveryNotice)
	if named, err := m.bot.taskNamed(envelope.TaskID); !isNotice || err != nil || named != v.ID {
		return nil
	}
	d, _ := m.bot.readNotice(v, notice) // One that does not check out is none.
	return d
}

// HasWork reports whether Deliver or Read has kept a task's work.
func (m *Manual) HasWork(ctx context.Context, id azzle.TaskID) (bool, error) {
	note, _, err := m.bot.notes.Get(ctx, id.String())
	return note.Body.Delivery != nil, err
}

func (m *Manual) keep(ctx context.Context, id azzle.TaskID, d *delivery) error {
	return m.bot.notes.Update(ctx, id.String(), func(n *store.Note[notes]) error {
		n.Body.Delivery = d
		return nil
	})
}

// Testify keeps a statement of a reason and of the work that was kept, and returns its hash for the chain.
// A poster who has kept no work thereby says that none came.
func (m *Manual) Testify(ctx context.Context, id azzle.TaskID, reason string) (common.Hash, error) {
	if len(reason) > maxReasonLength {
		return common.Hash{}, fmt.Errorf("roles: %w: the evidence has %d bytes, and an arbitrator reads %d; shorten it", azzle.ErrInvalid, len(reason), maxReasonLength)
	}
	v, err := m.bot.view(ctx, id)
	if err != nil {
		return common.Hash{}, err
	}
	claim := workerEvidence(v).claim
	if v.me == v.Poster {
		v.Verdict = &Verdict{Reason: reason}
		claim = posterEvidence(v).claim
	}
	t := v.testify(claim, reason)
	return t.hash(), m.statements.Update(ctx, id.String(), func(n *store.Note[[]savedTestimony]) error {
		n.Body = slices.DeleteFunc(n.Body, func(s savedTestimony) bool { return bytes.Equal(s.Text, t.text) })
		n.Body = append(n.Body, savedTestimony{t.claim, t.text, t.receipt})
		return nil
	})
}

// SendEvidence gives the arbitrator the statement whose hash is on chain, or in V1 the latest.
// It returns the zero address if there is no such statement, or nobody is seated to read it.
func (m *Manual) SendEvidence(ctx context.Context, id azzle.TaskID) (arbitrator common.Address, err error) {
	v, err := m.bot.view(ctx, id)
	if err != nil || v.State != azzle.Disputed {
		return arbitrator, err
	}
	saved, _, err := m.statements.Get(ctx, id.String())
	for _, s := range slices.Backward(saved.Body) {
		if letters := v.toArbitrator(testimony{s.Claim, s.Text, s.Receipt}); letters != nil {
			return v.Dispute.Arbitrator, m.send(ctx, v, letters[0])
		}
	}
	return arbitrator, err
}

// send makes each copy a new message, since a peer drops an exact repeat even of what it had to decline.
func (m *Manual) send(ctx context.Context, v *view, l letter) error {
	l.every, l.name = 0, l.name+rand.Text()
	return m.bot.send(ctx, v, l)
}
