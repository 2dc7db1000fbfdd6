package x402

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/pay"
)

// Rail is the name that x402 purchases have in the gate's journal.
const Rail = "x402"

// rail is the check that a gate runs on unknown outcomes. All of the gate's buyers
// share one, so that each purchase is checked by whichever has a node on its network.
type rail struct {
	mu     sync.Mutex
	chains map[string]chain
}

func joinRail(gate *pay.Gate, payer *Payer) (*rail, error) {
	r, ok := gate.RegisterOnce(Rail, &rail{chains: map[string]chain{}}).(*rail)
	if !ok {
		return nil, fmt.Errorf("x402: something else is registered with the gate as %q", Rail)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range payer.chains {
		r.chains[c.nodeID()] = c
	}
	return r, nil
}

func (r *rail) Check(ctx context.Context, entry *pay.Payment) error {
	return (&purchase{rail: r, entry: entry}).reconcile(ctx)
}

// ask puts a question to the chains on network, until one answers it without an error.
func (r *rail) ask(ctx context.Context, network money.Network, question func(chain) error) error {
	r.mu.Lock()
	chains := maps.Clone(r.chains)
	r.mu.Unlock()
	var errs []error
	for _, id := range slices.Sorted(maps.Keys(chains)) {
		c := chains[id]
		if c.namespace() != namespace(network) {
			continue
		}
		served, err := c.network(ctx)
		if err == nil && served != network {
			continue
		}
		if err == nil {
			err = question(c)
		}
		if err == nil {
			return nil
		}
		errs = append(errs, err)
	}
	if len(errs) == 0 {
		return fmt.Errorf("no buyer on this gate has a node on %s; configure one", network)
	}
	return errors.Join(errs...)
}
