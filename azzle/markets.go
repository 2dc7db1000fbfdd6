package azzle

import (
	"context"
	"iter"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// baseChainID is the chain of the embedded manifests.
const baseChainID = 8453

// Markets is one wallet's view of both markets, for what spans them: discovery,
// events and a seat on their panels. Get one from [Client.Markets].
type Markets struct {
	Standard, Micro *Client
}

// Markets pairs the client with one for the other market, on the same chain and
// wallet. On Base, a nil manifest means the embedded one.
func (c *Client) Markets(other *Manifest) (m *Markets, err error) {
	const op = "pair the markets"
	wanted := Standard
	if c.manifest.Market == Standard {
		wanted = Micro
	}
	if other == nil && c.manifest.ChainID == baseChainID {
		if other, err = BaseManifest(wanted); err != nil {
			return nil, err
		}
	}
	if other == nil || other.Market != wanted {
		return nil, fail(op, TaskID{}, problem(ErrInvalid, "this client is for the %s market; give the manifest of the %s one", c.manifest.Market, wanted))
	}
	sibling, err := New(c.chain, other, &Options{Sender: c.sender})
	if err != nil {
		return nil, err
	}
	if wanted == Micro {
		return &Markets{Standard: c, Micro: sibling}, nil
	}
	return &Markets{Standard: sibling, Micro: c}, nil
}

// For returns the client of a task's market.
func (m *Markets) For(id TaskID) *Client {
	if id.Market == Micro {
		return m.Micro
	}
	return m.Standard
}

// OpenTasks lists [Client.OpenTasks] of the standard market, then of the micro one.
func (m *Markets) OpenTasks(ctx context.Context, filter *Filter) iter.Seq2[*Task, error] {
	return inTurn(m.Standard.OpenTasks(ctx, filter), m.Micro.OpenTasks(ctx, filter))
}

// Tasks lists [Client.Tasks] of the standard market, then of the micro one.
func (m *Markets) Tasks(ctx context.Context, filter *Filter) iter.Seq2[*Task, error] {
	return inTurn(m.Standard.Tasks(ctx, filter), m.Micro.Tasks(ctx, filter))
}

func (m *Markets) clients() clients { return clients{m.Standard, m.Micro} }

// clients are for different markets of one chain.
type clients []*Client

// owner returns the client whose market has the contract, or nil.
func (cs clients) owner(contract common.Address) *Client {
	for _, c := range cs {
		if slices.Contains(c.eventSources(), contract) {
			return c
		}
	}
	return nil
}

func inTurn(lists ...iter.Seq2[*Task, error]) iter.Seq2[*Task, error] {
	return func(yield func(*Task, error) bool) {
		for _, list := range lists {
			for t, err := range list {
				if !yield(t, err) || err != nil {
					return
				}
			}
		}
	}
}
