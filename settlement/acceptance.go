package settlement

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/souk/souk/settlement/wallet"
)

// ErrNotAccepted reports a signature that is malformed, by someone else, or of
// another acceptance.
var ErrNotAccepted = errors.New("settlement: the signature does not accept these terms")

// An Acceptance is the EIP-712 value that poster and worker both sign to agree
// to a settlement digest.
//
// It names no task, nonce or expiry, so its signatures stay valid for ever. Act
// on each digest only once.
type Acceptance struct {
	Version Version // picks the domain
	ChainID uint64
	Digest  common.Hash
	Poster  common.Address
	Worker  common.Address
}

// TypedData returns the value to sign.
func (a Acceptance) TypedData() (*wallet.TypedData, error) {
	version, err := a.Version.resolve()
	if err != nil {
		return nil, fmt.Errorf("settlement: acceptance: %w", err)
	}
	if a.ChainID == 0 {
		return nil, errors.New("settlement: acceptance: set ChainID to the task's chain")
	}
	domain := wallet.Domain{Name: "AZZLE Settlement v2", Version: "2", ChainID: a.ChainID}
	if version == V1 {
		domain.Name, domain.Version = "AZZLE Settlement v1", "1"
	}
	return &wallet.TypedData{Domain: domain, Type: "Settlement", Fields: []wallet.Field{
		wallet.Bytes32Field("settlementDigest", a.Digest),
		wallet.AddressField("poster", a.Poster),
		wallet.AddressField("worker", a.Worker),
		wallet.Uint256Field("chainId", new(big.Int).SetUint64(a.ChainID)),
	}}, nil
}

// Sign returns the poster's or the worker's signature as it goes on the wire:
// 0x and 130 hex digits.
func (a Acceptance) Sign(ctx context.Context, signer wallet.EVMSigner) (string, error) {
	if signer == nil {
		return "", errors.New("settlement: sign acceptance: the signer is nil")
	}
	if who := signer.Address(); who != a.Poster && who != a.Worker {
		return "", fmt.Errorf("settlement: sign acceptance: signer %s is neither poster %s nor worker %s", who, a.Poster, a.Worker)
	}
	data, err := a.TypedData()
	if err != nil {
		return "", err
	}
	signature, err := signer.SignTypedData(ctx, data)
	if err != nil {
		return "", fmt.Errorf("settlement: sign acceptance: %w", err)
	}
	return hexutil.Encode(signature), nil
}

// Verify returns nil if signature is signer's acceptance, and otherwise an
// error that matches [ErrNotAccepted], unless a itself is incomplete.
//
// The signature is 0x and hex, in any spelling that [wallet.RecoverEVM] reads.
// As in AZZLE's SDK, contract wallets (ERC-1271) cannot accept.
func (a Acceptance) Verify(signer common.Address, signature string) error {
	data, err := a.TypedData()
	if err != nil {
		return err
	}
	hash, err := data.Hash()
	if err != nil {
		return err
	}
	raw, err := hexutil.Decode(signature)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotAccepted, err)
	}
	recovered, err := wallet.RecoverEVM(hash, raw)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotAccepted, err)
	}
	if recovered != signer {
		return fmt.Errorf("%w: it is not by %s, or is for another digest, party, chain or version", ErrNotAccepted, signer)
	}
	return nil
}
