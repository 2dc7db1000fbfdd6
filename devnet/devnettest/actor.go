package devnettest

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk"
	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
)

// Conduct is how a scripted poster or worker treats the other side.
type Conduct string

// The conducts of both, then a poster's, then a worker's.
const (
	Honest Conduct = "honest"
	// Replays is honest in its first task. In later ones it only repeats what it
	// sent then: that it has paid, or its old receipt.
	Replays Conduct = "replays"

	// NeverFunds leaves a claimed task without escrow.
	NeverFunds Conduct = "never funds"
	// FundsLate funds in the last minute that it can.
	FundsLate Conduct = "funds late"
	// Cancels withdraws a task once it is claimed.
	Cancels Conduct = "cancels"
	// NeverPays takes the work, says that it has paid, and expires the task as soon as it can.
	NeverPays Conduct = "never pays"
	// Disputes contests any delivery.
	Disputes Conduct = "disputes"
	// Denies takes the work, and tells the arbitrator that none came.
	Denies Conduct = "denies the delivery"
	// DisputesAtOnce funds and disputes, before any work can be done.
	DisputesAtOnce Conduct = "disputes at once"

	// NeverDelivers claims, and does nothing more.
	NeverDelivers Conduct = "never delivers"
	// Withholds marks the task delivered, and sends no work.
	Withholds Conduct = "withholds"
	// SwapsWork sends its receipt with other bytes in the work's place, and shows the arbitrator the real one.
	SwapsWork Conduct = "swaps the work"
)

// An Actor is a scripted party to AZZLE's micro market. It shares no logic with azzle/roles, and
// acts only during [Network.Settle] and [Network.Advance]. Call its methods from the test's goroutine.
type Actor struct {
	*souk.Agent
	t        testing.TB
	market   negotiation.Market
	endpoint *negotiation.Endpoint
	// turn guards what a script remembers, since the clock can also be moved over HTTP.
	turn sync.Mutex
}

// Stranger returns an actor that has no part in any task.
func (n *Network) Stranger(t testing.TB, name string) *Actor {
	t.Helper()
	a := &Actor{Agent: n.Agent(t, name), t: t}
	m := a.Azzle.Manifest()
	a.market = negotiation.Market{Name: string(m.Market), ChainID: m.ChainID, Registry: m.TaskRegistry, Token: m.AZL}
	var err error
	a.endpoint, err = negotiation.New(a.Store, a.Azzle.Signer(), a.Messages, a.market, nil)
	a.check(err)
	_, err = a.Messages.Installation(t.Context()) // so that others can reach it
	a.check(err)
	return a
}

// Address returns the actor's wallet.
func (a *Actor) Address() common.Address { return a.Azzle.Address() }

// Task reads a task.
func (a *Actor) Task(id azzle.TaskID) *azzle.Task {
	a.t.Helper()
	task, err := a.Azzle.Task(a.t.Context(), id)
	a.check(err)
	return task
}

func (a *Actor) check(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatalf("devnettest: %v", err)
	}
}

func (a *Actor) checkConduct(conduct Conduct, allowed ...Conduct) {
	a.t.Helper()
	if !slices.Contains(allowed, conduct) {
		a.t.Fatalf("devnettest: the conduct is %q; for this role give one of %q", conduct, allowed)
	}
}

// A script takes one step in a task, and returns the chain time of its next, or zero.
type script func(context.Context, *azzle.Task) (wake time.Time, err error)

// performance is an actor as the network's clock sees it.
type performance struct {
	*Actor
	hear func(*negotiation.Message)
	step script
}

func (n *Network) perform(a *Actor, hear func(*negotiation.Message), step script) {
	a.t.Cleanup(n.Attach(performance{a, hear, step}))
}

var underWay = &azzle.Filter{States: []azzle.State{azzle.Posted, azzle.Claimed, azzle.Active, azzle.Disputed}}

func (p performance) Idle(ctx context.Context) (earliest time.Time, err error) {
	p.turn.Lock()
	defer p.turn.Unlock()
	err = p.endpoint.Receive(ctx, func(m *negotiation.Message) error {
		if p.hear != nil {
			p.hear(m)
		}
		return nil
	})
	if err != nil {
		return earliest, err
	}
	var ids []azzle.TaskID
	for task, err := range p.Azzle.Tasks(ctx, underWay) {
		if err != nil {
			return earliest, err
		}
		ids = append(ids, task.ID)
	}
	for _, id := range slices.Backward(ids) {
		task, err := p.Azzle.Task(ctx, id) // with its scope, and after the steps before it
		if err != nil {
			return earliest, err
		}
		wake, err := p.step(ctx, task)
		if err != nil {
			return earliest, fmt.Errorf("scripted %s: %w", p.Config.RelayZero.Handle, err)
		}
		if !wake.IsZero() && (earliest.IsZero() || wake.Before(earliest)) {
			earliest = wake
		}
	}
	return earliest, nil
}

// now is a step that is taken at once.
func now[T any](_ T, err error) (time.Time, error) { return time.Time{}, err }

// after takes a step in the first block after a deadline.
func after(deadline time.Time, task *azzle.Task, step func() (time.Time, error)) (time.Time, error) {
	if task.Block.Time.After(deadline) {
		return step()
	}
	return deadline.Add(time.Second), nil
}

func (a *Actor) tell(ctx context.Context, peer common.Address, id azzle.TaskID, payload negotiation.Payload) error {
	return a.endpoint.Send(ctx, negotiation.NewThread(peer, id.String()), "", payload)
}
