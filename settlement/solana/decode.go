package solana

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"

	sol "github.com/gagliardetto/solana-go"
)

// maxTransactionBytes is the network's packet limit.
const maxTransactionBytes = 1232

// DecodeTransaction parses a base64 transaction from an untrusted source, and
// returns it with the message that its signatures cover. Every index in it is
// in range. Signatures are not checked, and lookup tables are refused.
func DecodeTransaction(encoded string) (tx *sol.Transaction, message []byte, err error) {
	if len(encoded) > base64.StdEncoding.EncodedLen(maxTransactionBytes) {
		return nil, nil, fmt.Errorf("solana: a transaction has at most %d bytes", maxTransactionBytes)
	}
	raw, err := base64.StdEncoding.DecodeString(encoded)
	if err == nil {
		tx, err = sol.TransactionFromBytes(raw)
	}
	if err == nil {
		err = tx.Sanitize()
	}
	if err == nil {
		message, err = tx.Message.MarshalBinary()
	}
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("solana: malformed transaction: %w", err)
	case len(tx.Message.AddressTableLookups) > 0:
		return nil, nil, errors.New("solana: the transaction uses address lookup tables")
	case len(raw) != 1+len(tx.Signatures)*sol.SignatureLength+len(message) || !bytes.HasSuffix(raw, message):
		return nil, nil, errors.New("solana: malformed transaction: not a legacy or version 0 encoding")
	}
	return tx, message, nil
}
