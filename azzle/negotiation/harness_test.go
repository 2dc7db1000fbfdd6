package negotiation_test

import (
	"context"
	"errors"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	n "github.com/souk/souk/azzle/negotiation"
	"github.com/souk/souk/internal/storetest"
	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/store"
)

const taskID = "v2:micro:7"

var (
	start    = time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)
	micro    = n.Market{Name: "micro", ChainID: 8453, Registry: common.Address{1}, Token: common.Address{2}}
	marketV1 = n.Market{Name: "v1", ChainID: 8453, Registry: common.Address{3}, Token: common.Address{2}}
)

// must panics on an error, which fails the test with a trace.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func want(t *testing.T, got, reason error) {
	t.Helper()
	if !errors.Is(got, reason) {
		t.Fatalf("got %v, want %v", got, reason)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func job(price int64) n.Task {
	return n.Task{
		Type: "text", Title: "Sort", Description: "Sort the list.", Criteria: n.Criteria{Mode: n.Subjective}, Deadline: start.AddDate(0, 0, 7),
		Compensation: n.Compensation{Token: micro.Token, Amount: n.Amount(big.NewInt(price).String())},
	}
}

func jobV1(first, second int64) n.Task {
	task := job(first + second)
	task.Compensation.EscrowMode = settlement.EscrowMilestone
	task.Compensation.Milestones = []n.Milestone{{Amount: job(first).Compensation.Amount}, {Amount: job(second).Compensation.Amount}}
	return task
}

func concede(opening, limit int64) n.Strategy {
	return n.Concede(big.NewInt(opening), big.NewInt(limit))
}

// A world is parties that share a market, a clock and a store.
type world struct {
	t       *testing.T
	market  n.Market
	now     time.Time
	db      *store.Store
	parties map[common.Address]*party
}

func newWorld(t *testing.T, market n.Market) (w *world, poster, worker *party) {
	t.Parallel()
	w = &world{t, market, start, storetest.New(t).Open(), map[common.Address]*party{}}
	return w, w.join(wallet.GenerateEVMKey()), w.join(wallet.GenerateEVMKey())
}

type letter struct {
	from n.Sender
	text []byte
}

// A party is an endpoint and its transport.
type party struct {
	*n.Endpoint
	w       *world
	key     *wallet.EVMKey
	device  n.Installation
	strict  bool
	inbox   []letter
	refused []error
	// fault, if it fails, fails a send after it has happened or instead of it.
	fault func(text []byte) (delivered bool, err error)
}

func (w *world) join(key *wallet.EVMKey) *party {
	p := &party{w: w, key: key, device: n.Installation(common.BytesToHash(key.Address().Bytes()))}
	w.parties[key.Address()] = p
	p.restart()
	return p
}

func (p *party) restart() {
	p.Endpoint = must(n.New(p.w.db, p.key, line{p}, p.w.market, &n.Options{
		Now: func() time.Time { return p.w.now }, Strict: p.strict,
		Refused: func(_ n.Sender, reason error) { p.refused = append(p.refused, reason) },
	}))
}

func (p *party) address() common.Address { return p.key.Address() }

func (p *party) sender() n.Sender {
	return n.Sender{Addresses: []common.Address{p.address()}, Installation: p.device, Installations: []n.Installation{p.device}}
}

var negotiationID = n.NewThread(common.Address{}, "test").ID

func (p *party) thread() n.Thread { return n.Thread{Peer: p.address(), ID: negotiationID} }

type line struct{ *party }

func (l line) Installation(context.Context) (n.Installation, error) { return l.device, nil }

func (l line) Send(_ context.Context, to common.Address, text []byte) (err error) {
	delivered := true
	if l.fault != nil {
		delivered, err = l.fault(text)
	}
	if peer := l.w.parties[to]; delivered {
		peer.inbox = append(peer.inbox, letter{l.sender(), text})
	}
	return err
}

func (l line) Receive(_ context.Context, handle func(n.Sender, []byte) error) error {
	for ; len(l.inbox) > 0; l.inbox = l.inbox[1:] {
		if err := handle(l.inbox[0].from, l.inbox[0].text); err != nil {
			return err
		}
	}
	return nil
}

func (p *party) read() (got []*n.Message) {
	p.w.t.Helper()
	want(p.w.t, p.Receive(p.w.t.Context(), func(m *n.Message) error {
		got = append(got, m)
		return nil
	}), nil)
	return got
}

// write composes an envelope as any other program might, outside p's endpoint.
func (p *party) write(sequence int64, previous common.Hash, payload n.Payload) *n.Envelope {
	p.w.now = p.w.now.Add(time.Millisecond)
	return must(n.Compose(n.Header{
		NegotiationID: negotiationID, Market: p.w.market.Name, Sequence: sequence, PreviousHash: previous, Timestamp: p.w.now,
		Sender: n.Author{Address: p.address(), Key: p.device.String()},
	}, payload, p.w.market.Version()))
}

func (p *party) first(payload n.Payload) []byte { return p.write(1, common.Hash{}, payload).Text }

// takes gives p one message, which it must hand over.
func (p *party) takes(from *party, text []byte) *n.Message {
	p.w.t.Helper()
	p.inbox = append(p.inbox, letter{from.sender(), text})
	got := p.read()
	if len(got) != 1 {
		p.w.t.Fatalf("got %d messages, and the refusals %v", len(got), p.refused)
	}
	return got[0]
}

// refuses gives p one message, which it must refuse without storing anything.
func (p *party) refuses(from *party, text []byte, reason error) {
	p.w.t.Helper()
	before := p.w.stored()
	p.inbox, p.refused = []letter{{from.sender(), text}}, nil
	equal(p.w.t, "messages handed over", len(p.read()), 0)
	want(p.w.t, errors.Join(p.refused...), reason)
	equal(p.w.t, "the store", p.w.stored(), before)
}

func (w *world) stored() (all string) {
	want(w.t, w.db.View(w.t.Context(), func(tx *store.Tx) error {
		rows, err := store.All(tx, func(s *string) []any { return []any{s} }, `SELECT record || used_at FROM negotiations
			UNION ALL SELECT name FROM negotiation_outbox UNION ALL SELECT digest FROM negotiation_digests ORDER BY 1`)
		for _, row := range rows {
			all += row
		}
		return err
	}), nil)
	return all
}

// haggle lets both sides answer until neither has anything to say.
func haggle(poster, worker *party, id string, pays, takes n.Strategy) (posters, workers *n.Deal) {
	ctx := poster.w.t.Context()
	turn := func(p *party, s n.Strategy) {
		for _, m := range p.read() {
			if m.Deal.Stage(p.w.now) == n.OurTurn {
				must(p.Respond(ctx, m.Thread, s))
			}
		}
	}
	for len(poster.inbox)+len(worker.inbox) > 0 {
		turn(worker, takes)
		turn(poster, pays)
	}
	return must(poster.Deal(ctx, n.Thread{Peer: worker.address(), ID: id})), must(worker.Deal(ctx, n.Thread{Peer: poster.address(), ID: id}))
}

// agree takes both sides to an agreed deal, which in V2 is announced.
func agree(poster, worker *party, task n.Task) *n.Deal {
	ctx := poster.w.t.Context()
	must(poster.Propose(ctx, worker.thread(), task, ""))
	haggle(poster, worker, negotiationID, concede(1, 1), concede(1, 1))
	if poster.w.market.Version() == settlement.V2 {
		must(poster.Announce(ctx, worker.thread(), taskID))
	}
	_, deal := haggle(poster, worker, negotiationID, nil, nil)
	return deal
}

func (w *world) envelopesTo(p *party) (all []*n.Envelope) {
	for _, l := range p.inbox {
		if e, err := n.Parse(l.text, w.market.Version()); err == nil {
			all = append(all, e)
		}
	}
	return all
}
