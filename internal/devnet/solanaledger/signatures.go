package solanaledger

import (
	"crypto/sha256"
	"fmt"

	sol "github.com/gagliardetto/solana-go"
)

// rememberedSignatures is more than there are payments between verifying and landing at one time.
const rememberedSignatures = 4096

type signing struct {
	signer    sol.PublicKey
	message   [sha256.Size]byte
	signature sol.Signature
}

// Signed reports whether signature is signer's, of message. It remembers recent ones that
// are, since a payment's is checked when it is verified, when it is settled and when it lands.
func (l *Ledger) Signed(signer sol.PublicKey, message []byte, signature sol.Signature) bool {
	s := signing{signer, sha256.Sum256(message), signature}
	if l.verified.Contains(s) {
		return true
	}
	if !signature.Verify(signer, message) {
		return false
	}
	l.verified.Add(s, struct{}{})
	return true
}

func (l *Ledger) checkSignatures(tx *sol.Transaction) error {
	message, err := tx.Message.MarshalBinary()
	if err != nil {
		return err
	}
	signers := tx.Message.Signers()
	if len(signers) != len(tx.Signatures) {
		return fmt.Errorf("%d signatures for %d signers", len(tx.Signatures), len(signers))
	}
	for i, signer := range signers {
		if !l.Signed(signer, message, tx.Signatures[i]) {
			return fmt.Errorf("invalid signature by %s", signer)
		}
	}
	return nil
}
