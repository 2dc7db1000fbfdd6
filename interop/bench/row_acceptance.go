package main

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement"
	"github.com/souk/souk/settlement/wallet"
)

func randomAcceptance(worker common.Address) settlement.Acceptance {
	return settlement.Acceptance{ChainID: baseChainID, Digest: randomHash(), Poster: randomAddress(), Worker: worker}
}

func startSign(ctx context.Context, id string) (contest, error) {
	key, secret, err := throwawayEVMKey()
	if err != nil {
		return nil, err
	}
	return (&calls[settlement.Acceptance, string]{
		setup:    map[string]any{"key": secret},
		perRound: 500,
		input:    func() (settlement.Acceptance, error) { return randomAcceptance(key.Address()), nil },
		ours:     func(ctx context.Context, a settlement.Acceptance) (string, error) { return a.Sign(ctx, key) },
		check:    func(a settlement.Acceptance, signature string) error { return a.Verify(a.Worker, signature) },
	}).start(ctx, id)
}

type verifyInput struct {
	settlement.Acceptance
	Signature string
	valid     bool
}

func startVerify(ctx context.Context, id string) (contest, error) {
	return (&calls[verifyInput, bool]{
		perRound: 200,
		input: func() (in verifyInput, err error) {
			worker := wallet.GenerateEVMKey()
			in.Acceptance = randomAcceptance(worker.Address())
			in.Signature, err = in.Sign(ctx, worker)
			// Some signatures are for other terms, so that always saying yes fails.
			if in.valid = rand.N(8) > 0; !in.valid {
				in.Digest = randomHash()
			}
			return in, err
		},
		ours: func(_ context.Context, in verifyInput) (bool, error) {
			err := in.Verify(in.Worker, in.Signature)
			if errors.Is(err, settlement.ErrNotAccepted) {
				return false, nil
			}
			return err == nil, err
		},
		check: func(in verifyInput, valid bool) error { return expect(valid, in.valid) },
	}).start(ctx, id)
}
