package wallet

import (
	"context"
	"crypto/ecdsa"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/souk/souk/settlement/wallet/internal/keytext"
)

type redacted = keytext.Redacted

// An EVMKey is an [EVMSigner] whose secp256k1 key is in this process.
type EVMKey struct {
	redacted
	address common.Address
	secret  func() *ecdsa.PrivateKey
}

// NewEVMKey returns a signer for a copy of key.
func NewEVMKey(key *ecdsa.PrivateKey) (*EVMKey, error) {
	//nolint:staticcheck // Only D can show that a secp256k1 key lacks its secret.
	if key == nil || key.D == nil || key.Curve == nil || key.Params().N.Cmp(crypto.S256().Params().N) != 0 {
		return nil, errors.New("wallet: EVM key: not a secp256k1 private key")
	}
	k, err := evmKeyFromScalar(crypto.FromECDSA(key))
	if err != nil {
		return nil, fmt.Errorf("wallet: EVM key: %w", err)
	}
	return k, nil
}

// GenerateEVMKey returns a new random key.
func GenerateEVMKey() *EVMKey {
	scalar := make([]byte, keytext.EVMKeySize)
	for { // About one draw in 2^128 is outside the curve's range.
		_, _ = rand.Read(scalar) // Documented never to fail.
		if k, err := evmKeyFromScalar(scalar); err == nil {
			return k
		}
	}
}

// ParseEVMKey reads a key written as 64 hex digits, with or without 0x.
// Surrounding white space or quotes and a byte-order mark make no difference.
func ParseEVMKey(text []byte) (*EVMKey, error) { return evmFormat.Parse(text) }

// LoadEVMKey reads a file that holds what [ParseEVMKey] accepts.
func LoadEVMKey(path string) (*EVMKey, error) { return evmFormat.Load(path) }

var evmFormat = keytext.Format[*EVMKey]{Name: "EVM key", Decode: decodeEVMKey}

func decodeEVMKey(text string) (*EVMKey, error) {
	const want = "an EVM key is 64 hex digits, with or without 0x"
	if digits, ok := keytext.HexDigits(text); ok {
		scalar, err := hex.DecodeString(digits)
		if err == nil && len(scalar) == keytext.EVMKeySize {
			return evmKeyFromScalar(scalar)
		}
	}
	return nil, fmt.Errorf("found %s; %s", keytext.Describe(text), want)
}

func evmKeyFromScalar(scalar []byte) (*EVMKey, error) {
	key, err := crypto.ToECDSA(scalar)
	if err != nil {
		return nil, errors.New("the number is zero or too large for secp256k1; replace the placeholder with a real key")
	}
	address := crypto.PubkeyToAddress(key.PublicKey)
	return &EVMKey{
		redacted: keytext.Redact("EVM", address),
		address:  address,
		secret:   func() *ecdsa.PrivateKey { return key },
	}, nil
}

// Save writes the key as hex to a new file that only its owner can read. If
// path exists, it is left alone and the error matches [io/fs.ErrExist].
func (k *EVMKey) Save(path string) error {
	return evmFormat.Save(path, fmt.Appendf(nil, "0x%x\n", crypto.FromECDSA(k.secret())))
}

// Address returns the key's account.
func (k *EVMKey) Address() common.Address { return k.address }

// SignTx returns a copy of tx signed for the given chain. It refuses a
// transaction that names another chain.
func (k *EVMKey) SignTx(_ context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	if err := checkTx(tx, chainID); err != nil {
		return nil, err
	}
	signed, err := types.SignTx(tx, types.LatestSignerForChainID(chainID), k.secret())
	if err != nil {
		return nil, fmt.Errorf("wallet: sign transaction: %w", err)
	}
	return signed, nil
}

func checkTx(tx *types.Transaction, chainID *big.Int) error {
	switch {
	case tx == nil:
		return errors.New("wallet: sign transaction: the transaction is nil")
	case chainID == nil || chainID.Sign() <= 0:
		return errors.New("wallet: sign transaction: give a positive chain id, or the signature would be valid on every chain")
	case tx.Type() != types.LegacyTxType && tx.ChainId().Sign() != 0 && tx.ChainId().Cmp(chainID) != 0:
		return fmt.Errorf("wallet: sign transaction: %w: it is for chain %s, not %s", types.ErrInvalidChainId, tx.ChainId(), chainID)
	}
	return nil
}

// SignTypedData returns the EIP-712 signature of data.
func (k *EVMKey) SignTypedData(_ context.Context, data *TypedData) ([]byte, error) {
	hash, err := data.Hash()
	if err != nil {
		return nil, err
	}
	return k.signHash(hash[:])
}

// SignMessage returns the EIP-191 signature of msg.
func (k *EVMKey) SignMessage(_ context.Context, msg []byte) ([]byte, error) {
	return k.signHash(accounts.TextHash(msg))
}

func (k *EVMKey) signHash(hash []byte) ([]byte, error) {
	sig, err := crypto.Sign(hash, k.secret())
	if err != nil {
		return nil, fmt.Errorf("wallet: sign: %w", err)
	}
	sig[crypto.RecoveryIDOffset] += legacyV
	return sig, nil
}
