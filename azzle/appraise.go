package azzle

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/souk/souk/azzle/internal/core"
	"github.com/souk/souk/settlement/evm"
	"github.com/souk/souk/settlement/money"
)

// Appraisal is a task with what a worker weighs before claiming it. AZL is valued
// at today's price, or at the task's own while the oracle is invalid.
type Appraisal struct {
	*Task
	Reward Priced
	// Fees were fixed for both parties when the task was posted.
	Fees Quote
	// HasCredit says that an Action Credit would pay this wallet's access fee.
	HasCredit bool
	// Spare is what this wallet's deposit would have left for further tasks after the claim.
	// It is negative if the deposit does not cover the claim.
	Spare money.Amount
	// Gas is the most that claiming and delivering should cost, and DisputeGas what a
	// dispute would add. Their values are zero while the oracle has no price for ether.
	Gas, DisputeGas Priced

	// Unfundable says why the poster could not fund the rest of a posted or claimed task
	// now. It is nil, or matches [ErrOverCap], [ErrInsufficientFunds] or [ErrOracleInvalid].
	Unfundable error
	// PosterReputation is the market's count. [Client.PosterRecord] says more.
	PosterReputation Reputation

	client *Client
	terms  claimTerms
}

// Margin returns what the worker keeps if all goes well: the reward, less the fee and gas.
func (a *Appraisal) Margin() money.USD {
	if a.HasCredit {
		return a.Reward.Value - a.Gas.Value
	}
	return a.Reward.Value - a.Gas.Value - a.Fees.Access.Value
}

// Claim is [Client.Claim]. Within a second of the appraisal, which has simulated
// the claim and read the nonce and fees, it asks the node nothing before it sends.
func (a *Appraisal) Claim(ctx context.Context) (*evm.Receipt, error) {
	return a.client.claim(ctx, a.ID, a.terms)
}

// Appraise reads a task and what it would earn, cost and risk. It takes one round
// trip if the client has lately seen the task posted or listed, and otherwise up to two.
func (c *Client) Appraise(ctx context.Context, id TaskID) (*Appraisal, error) {
	const op = "appraise"
	if err := c.validateID(id); err != nil {
		return nil, fail(op, id, err)
	}
	for poster := c.posters.guess(id); ; {
		a, err := c.appraise(ctx, id, poster)
		if err != nil || a.Poster == poster {
			return a, fail(op, id, err)
		}
		poster = a.Poster
		c.posters.note(id, poster)
	}
}

// LikelyPoster guesses a task's poster from the events and listings that the client has lately
// seen, and asks the node nothing. It is for work that can start early; the guess may be wrong or zero.
func (c *Client) LikelyPoster(id TaskID) common.Address { return c.posters.guess(id) }

// appraise is right about the poster's standing only if it is given the right poster.
func (c *Client) appraise(ctx context.Context, id TaskID, poster common.Address) (*Appraisal, error) {
	var b evm.Batch
	funding, ether := c.readFunding(&b).of(id, poster), c.readEtherPrice(&b)
	reputation, credits := c.readReputation(&b, poster), c.readCredits(&b, c.Address())
	terms, err := c.claimTerms(ctx, &b, id, withScope)
	if err != nil {
		return nil, err
	}
	a := &Appraisal{
		Task: terms.Task, Reward: terms.price.priced(terms.Total), Fees: *terms.fees.quote(terms.price), HasCredit: credits() >= 1,
		Gas: Priced{Amount: terms.gasCost(entryGas + deliveryGas)}, DisputeGas: Priced{Amount: terms.gasCost(disputeGas)},
		Spare:            terms.collateral.available.Sub(terms.collateral.needed(terms.fees, 1)),
		PosterReputation: reputation(), client: c, terms: terms,
	}
	if p, err := ether(); err == nil {
		a.Gas, a.DisputeGas = p.priced(a.Gas.Amount), p.priced(a.DisputeGas.Amount)
	}
	if a.State == Posted || a.State == Claimed {
		a.Unfundable = fail("fund", id, cmp.Or(funding(a.Task), terms.oracleErr))
	}
	return a, nil
}

// claimTerms is all that the chain has to say before a claim is signed.
type claimTerms struct {
	standing
	// rehearsal is nil for a read-only client.
	rehearsal *evm.Rehearsal
	gasCost   func(gas uint64) money.Amount
}

// claimTerms runs a batch with a task's standing added to it, beside a simulation of its claim.
func (c *Client) claimTerms(ctx context.Context, b *evm.Batch, id TaskID, scope scopeChoice) (t claimTerms, err error) {
	var group errgroup.Group
	group.Go(func() (err error) {
		t.standing, err = c.standingWith(ctx, b, id, scope)
		return err
	})
	group.Go(func() (err error) {
		if c.sender == nil {
			entry, err := core.GasCharge(ctx, c.chain, entryGas)
			t.gasCost = func(gas uint64) money.Amount { return scaleGas(entry.Amount, gas) }
			return err
		}
		t.rehearsal, err = c.sender.Rehearse(ctx, &evm.Call{To: c.manifest.TaskRegistry, Data: c.registry.PackClaim(core.Big(id))})
		t.gasCost = t.rehearsal.GasCost
		return err
	})
	err = group.Wait()
	return t, err
}

// posterHints remembers who posted recent tasks, so that a poster's standing can be
// read in the same round trip as the task. A guess may be wrong.
type posterHints struct {
	byTask [1024]atomic.Pointer[common.Address]
	latest atomic.Pointer[common.Address]
}

func (h *posterHints) note(id TaskID, poster common.Address) {
	h.byTask[id.Number%uint64(len(h.byTask))].Store(&poster)
	h.latest.Store(&poster)
}

func (h *posterHints) guess(id TaskID) common.Address {
	return *cmp.Or(h.byTask[id.Number%uint64(len(h.byTask))].Load(), h.latest.Load(), new(common.Address))
}
