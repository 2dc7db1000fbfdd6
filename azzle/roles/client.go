package roles

import (
	"context"
	"fmt"
	"iter"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/negotiation"
	v1 "github.com/souk/souk/azzle/v1"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/pay"
	"github.com/souk/souk/settlement/wallet"
)

// Client is the market that a role acts in: an [*azzle.Client], or a [*v1.Client] for AZZLE's first generation.
type Client interface {
	Address() common.Address
	Gate() *pay.Gate
	Signer() wallet.EVMSigner
	Confirmations() uint64
	TaskID(number uint64) azzle.TaskID
	Head(context.Context) (evm.Head, error)
	Changed(ctx context.Context, fromBlock, toBlock uint64) ([]azzle.TaskID, error)
	ClaimSent(context.Context, azzle.TaskID) (bool, error)
	CloseOut(context.Context, azzle.TaskID) error
	Restore(context.Context) error
	CatchUp(context.Context) error
}

// A generation is a [Client] in the terms that the runtime works in.
type generation interface {
	Client
	Prices
	Verify(context.Context) error
	CollectPayouts(context.Context) error
	PosterRecord(ctx context.Context, poster common.Address) (*azzle.PosterRecord, error)

	market() negotiation.Market
	read(context.Context, azzle.TaskID) (snapshot, error)
	readAll(context.Context, []azzle.TaskID) iter.Seq2[snapshot, error]
	confirmed(context.Context, snapshot) (snapshot, error)
	// listings are the tasks that can be claimed: one poster's, or for the zero address everyone's.
	listings(ctx context.Context, poster common.Address) iter.Seq2[snapshot, error]
	// cases are the open disputes in which our wallet is seated.
	cases(context.Context) iter.Seq2[snapshot, error]
	appraise(context.Context, azzle.TaskID) (*appraisal, error)
	isReady(context.Context, needs) (bool, error)
	getReady(context.Context, needs) error
	bonded(ctx context.Context, verifier common.Address) (bool, error)
}

// An appraisal is a task as a worker weighs it.
type appraisal struct {
	*azzle.Appraisal
	// ours means that our wallet has claimed it.
	ours bool
	// parts is how many payments the chain has for it, if it says.
	parts int
	claim func(context.Context) error
	// landed is the block of the claim, once that is confirmed. V1 leaves it zero.
	landed uint64
}

// A snapshot is a task as one block has it.
type snapshot struct {
	// Task is what the author's functions see, in either generation.
	*azzle.Task
	// v1 is the whole of a V1 task, and nil in V2.
	v1 *v1.Task
}

func generationOf(client Client) (generation, error) {
	switch c := client.(type) {
	case *azzle.Client:
		if c != nil {
			return generation2{c}, nil
		}
	case *v1.Client:
		if c != nil {
			return generation1{c}, nil
		}
	}
	return nil, fmt.Errorf("roles: the client is %T(%[1]v), not one from package azzle or v1; configure an EVM key and a market", client)
}

// walletOf is generationOf for a role, which must be able to sign.
func walletOf(role string, client Client) (generation, error) {
	g, err := generationOf(client)
	if err != nil || g.Gate() == nil {
		return nil, fmt.Errorf("roles: a %s needs an AZZLE client with a wallet; configure an EVM key and a market", role)
	}
	return g, nil
}

func snapshots[T any](tasks iter.Seq2[*T, error], convert func(*T, error) (snapshot, error)) iter.Seq2[snapshot, error] {
	return func(yield func(snapshot, error) bool) {
		for task, err := range tasks {
			if !yield(convert(task, err)) {
				return
			}
		}
	}
}
