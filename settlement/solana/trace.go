package solana

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	sol "github.com/gagliardetto/solana-go"
)

const (
	// expiryMargin is how many blocks past a blockhash's stated end we wait,
	// because validators accept it slightly longer than RPC nodes say.
	expiryMargin = 10

	pageSize = 1000
	maxPages = 100
)

// Blockhash is a recent blockhash with the span in which it can be used.
type Blockhash struct {
	Hash sol.Hash `json:"blockhash"`
	// Slot is where it was read: a transaction that names it lands no earlier.
	Slot uint64 `json:"slot"`
	// LastValidHeight is the block height after which it is refused.
	LastValidHeight uint64 `json:"lastValidBlockHeight"`
}

// LatestBlockhash returns the newest confirmed blockhash. It lasts 60 to 90 seconds.
func (c *Client) LatestBlockhash(ctx context.Context) (Blockhash, error) {
	result, err := sharedCall(ctx, c, "blockhash", func() (contextual[Blockhash], error) {
		return call[contextual[Blockhash]](ctx, c, "getLatestBlockhash", config{Commitment: confirmed})
	})
	if err != nil {
		return Blockhash{}, err
	}
	if result.Value.Hash.IsZero() || result.Value.LastValidHeight == 0 {
		return Blockhash{}, errors.New("solana: getLatestBlockhash: the node left out the hash or its last valid height")
	}
	result.Value.Slot = result.Context.Slot
	return result.Value, nil
}

// CheckBlockhash fails with [ErrBlockhashExpired] if the confirmed chain has left
// blockhash behind. That explains a refusal; only [Client.Trace] gives proof.
func (c *Client) CheckBlockhash(ctx context.Context, blockhash Blockhash) error {
	tip, err := c.tip(ctx, confirmed)
	if err == nil && tip.Height > blockhash.LastValidHeight {
		return fmt.Errorf("solana: %w: it was good until block %d and the chain is at %d; the seller took too long",
			ErrBlockhashExpired, blockhash.LastValidHeight, tip.Height)
	}
	return err
}

// Pending is what is needed to find a signed transfer on chain. It can be stored as JSON.
type Pending struct {
	// Source is the token account that pays.
	Source sol.PublicKey `json:"source"`
	// Signature is the token owner's.
	Signature sol.Signature `json:"signature"`
	Memo      string        `json:"memo"`
	// Blockhash must come from [Client.LatestBlockhash]. A counterparty's could
	// understate its last valid height, and spend a transfer after we gave it up.
	Blockhash Blockhash `json:"blockhash"`
}

// Fate is what has become of a signed transfer.
type Fate int

const (
	// Live means the transfer has not been seen, and may still land.
	Live Fate = iota
	// Landed means it is in a successful, confirmed transaction.
	Landed
	// Expired means it moved nothing and never can.
	Expired
)

// Trace finds a transfer's fate and, if it landed, its transaction id.
//
// Expired is a proof: the finalized chain is past the blockhash's end, and a
// node that has reached that point, and remembers back to the signing, lists no
// successful transaction with the signature. Any gap in that is an error.
func (c *Client) Trace(ctx context.Context, p *Pending) (Fate, sol.Signature, error) {
	// Read before searching, or the transfer could land between the two.
	final, err := c.tip(ctx, finalized)
	if err != nil {
		return Live, sol.Signature{}, err
	}
	id, reachedSigning, err := c.search(ctx, p, final.Slot)
	switch {
	case err != nil:
		return Live, id, err
	case !id.IsZero():
		return Landed, id, nil
	case final.Height <= p.Blockhash.LastValidHeight+expiryMargin:
		return Live, id, nil
	case reachedSigning:
		return Expired, id, nil
	}
	first, err := call[uint64](ctx, c, "getFirstAvailableBlock")
	if err != nil {
		return Live, id, err
	}
	if first > p.Blockhash.Slot {
		return Live, id, fmt.Errorf("solana: the node's history starts at slot %d, after the transfer was signed at %d; use a node with longer history",
			first, p.Blockhash.Slot)
	}
	return Expired, id, nil
}

type tip struct {
	Slot   uint64 `json:"absoluteSlot"`
	Height uint64 `json:"blockHeight"`
}

// tip uses getEpochInfo because it gives slot and height in one answer, so from one replica.
func (c *Client) tip(ctx context.Context, commitment string) (tip, error) {
	return call[tip](ctx, c, "getEpochInfo", config{Commitment: commitment})
}

// search walks the source account's history, newest first, back to the signing.
// A replica that has not reached minSlot refuses instead of answering short.
func (c *Client) search(ctx context.Context, p *Pending, minSlot uint64) (id sol.Signature, reachedSigning bool, err error) {
	type entry struct {
		Signature sol.Signature `json:"signature"`
		Slot      *uint64       `json:"slot"`
		Err       any           `json:"err"`
		Memo      *string       `json:"memo"`
	}
	cursor := config{Commitment: confirmed, MinContextSlot: minSlot, Limit: pageSize}
	for range maxPages {
		page, err := call[[]entry](ctx, c, "getSignaturesForAddress", p.Source, cursor)
		// Only an empty page ends the list: providers cut pages short.
		if err != nil || len(page) == 0 {
			return id, false, err
		}
		for _, e := range page {
			if e.Slot != nil && *e.Slot < p.Blockhash.Slot {
				return id, true, nil
			}
			// Anyone can copy a memo, and some nodes omit them, so it only rules entries out.
			if e.Err != nil || (e.Memo != nil && *e.Memo != "" && !strings.Contains(*e.Memo, p.Memo)) {
				continue
			}
			ours, err := c.carries(ctx, e.Signature, p.Signature)
			if err != nil {
				return id, false, err
			}
			if ours {
				return e.Signature, false, nil
			}
		}
		cursor.Before = page[len(page)-1].Signature
	}
	return id, false, fmt.Errorf("solana: account %s has more than %d pages of history since the transfer was signed", p.Source, maxPages)
}

func (c *Client) carries(ctx context.Context, id, signature sol.Signature) (bool, error) {
	type result struct {
		Transaction struct {
			Signatures []sol.Signature `json:"signatures"`
		} `json:"transaction"`
	}
	// The newest version, so that a stranger's transaction in the history cannot block the search.
	found, err := call[result](ctx, c, "getTransaction", id, config{Commitment: confirmed, Encoding: "json", MaxVersion: new(1)})
	if err == nil && len(found.Transaction.Signatures) == 0 {
		err = fmt.Errorf("solana: getTransaction: the node gave no signatures for %s", id)
	}
	return slices.Contains(found.Transaction.Signatures, signature), err
}
