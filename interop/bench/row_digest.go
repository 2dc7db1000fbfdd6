package main

import (
	"context"
	"encoding/json"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement"
)

const baseChainID = 8453

type digestInput struct{ terms settlement.Terms }

// MarshalJSON writes numbers as strings, which JavaScript does not round.
func (in *digestInput) MarshalJSON() ([]byte, error) {
	t := &in.terms
	return json.Marshal([]any{t.ChainID.String(), t.Registry, t.Poster, t.Worker, t.TotalAmount.String(), t.AcceptanceCriteriaHash})
}

func startDigest(ctx context.Context, id string) (contest, error) {
	// go-ethereum's encoder is the referee.
	var layout abi.Arguments
	for _, name := range []string{"bytes32", "uint256", "address", "address", "address", "uint256", "bytes32"} {
		kind, err := abi.NewType(name, "", nil)
		if err != nil {
			return nil, err
		}
		layout = append(layout, abi.Argument{Type: kind})
	}
	tag := crypto.Keccak256Hash([]byte("azzle-task-settlement-v3-azl"))
	registry, poster := randomAddress(), randomAddress()

	return (&calls[*digestInput, string]{
		perRound: 10_000,
		input: func() (*digestInput, error) {
			return &digestInput{settlement.Terms{
				ChainID: big.NewInt(baseChainID), Registry: registry, Poster: poster, Worker: randomAddress(),
				TotalAmount: new(big.Int).SetBytes(randomHash().Bytes()[:11]), AcceptanceCriteriaHash: randomHash(),
			}}, nil
		},
		ours: func(_ context.Context, in *digestInput) (string, error) {
			digest, err := in.terms.Digest(settlement.LayoutV2)
			return digest.Hex(), err
		},
		check: func(in *digestInput, digest string) error {
			t := &in.terms
			encoded, err := layout.Pack(tag, t.ChainID, t.Registry, t.Poster, t.Worker, t.TotalAmount, t.AcceptanceCriteriaHash)
			if err != nil {
				return err
			}
			return expect(digest, crypto.Keccak256Hash(encoded).Hex())
		},
	}).start(ctx, id)
}
