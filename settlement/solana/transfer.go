package solana

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	sol "github.com/gagliardetto/solana-go"
)

// MaxMemoBytes is the longest memo that a transfer may carry.
const MaxMemoBytes = 256

// Hosted facilitators refuse budgets not much larger than these.
const (
	computeUnitLimit = 20_000
	computeUnitPrice = 1 // microlamports
)

// The first byte of each instruction.
const (
	opSetComputeUnitLimit = 2
	opSetComputeUnitPrice = 3
	opTransferChecked     = 12
)

// Signer signs for a token owner. A solanakey.Signer is one.
type Signer interface {
	PublicKey() sol.PublicKey
	SignMessage(ctx context.Context, message []byte) (sol.Signature, error)
}

// Transfer moves tokens between two owners' associated accounts, at a third party's expense.
type Transfer struct {
	Token    Token
	From, To sol.PublicKey
	// FeePayer signs last and sends the transaction.
	FeePayer sol.PublicKey
	// Amount is in base units.
	Amount uint64
	// Memo is all that tells two equal transfers under one blockhash apart.
	Memo string
}

// Signed is a transaction that lacks only its fee payer's signature.
type Signed struct {
	// Transaction is the wire form, with zeros in the fee payer's slot.
	Transaction []byte
	// Signature is the token owner's. It is not the transaction's id, which is the fee payer's.
	Signature sol.Signature
}

// Validate reports why the transfer must not be signed, if there is a reason.
func (t *Transfer) Validate() error {
	switch {
	case t.Amount == 0:
		return errors.New("solana: the amount must be above zero")
	case t.FeePayer == t.From:
		return errors.New("solana: the fee payer is the paying wallet, whose signature would also spend its SOL")
	case t.From == t.To:
		return errors.New("solana: the payee is the paying wallet")
	case len(t.Memo) > MaxMemoBytes || !utf8.ValidString(t.Memo):
		return fmt.Errorf("solana: the memo must be UTF-8 of at most %d bytes; it has %d", MaxMemoBytes, len(t.Memo))
	case slices.Contains(t.keys()[1:], t.FeePayer):
		return errors.New("solana: the fee payer is one of the transfer's own accounts")
	}
	return nil
}

// keys lists the accounts by class, as a message must: signers, writable, read-only.
func (t *Transfer) keys() []sol.PublicKey {
	return []sol.PublicKey{
		t.FeePayer, t.From,
		t.Token.Account(t.From), t.Token.Account(t.To),
		sol.ComputeBudget, t.Token.Mint, sol.MemoProgramID, t.Token.Program,
	}
}

// Sign builds the transfer as a version 0 transaction and signs it as the token owner.
// It does no I/O beyond the signer's own.
func (t *Transfer) Sign(ctx context.Context, signer Signer, blockhash sol.Hash) (*Signed, error) {
	if err := t.Validate(); err != nil {
		return nil, err
	}
	if signer.PublicKey() != t.From {
		return nil, fmt.Errorf("solana: the signer is %s but the transfer is from %s", signer.PublicKey(), t.From)
	}
	message, err := t.message(blockhash)
	if err != nil {
		return nil, fmt.Errorf("solana: encode transfer: %w", err)
	}
	signature, err := signer.SignMessage(ctx, message)
	if err != nil {
		return nil, fmt.Errorf("solana: sign transfer: %w", err)
	}
	var feePayerSlot sol.Signature
	return &Signed{Transaction: slices.Concat([]byte{2}, feePayerSlot[:], signature[:], message), Signature: signature}, nil
}

func (t *Transfer) message(blockhash sol.Hash) ([]byte, error) {
	keys := t.keys()
	source, destination := keys[2], keys[3]
	// Any order within a class is valid. This one gives the official x402 client's bytes.
	for _, class := range [][]sol.PublicKey{keys[2:4], keys[4:]} {
		slices.SortFunc(class, func(a, b sol.PublicKey) int {
			return strings.Compare(strings.ToLower(a.String()), strings.ToLower(b.String()))
		})
	}
	at := func(key sol.PublicKey) uint16 { return uint16(slices.Index(keys, key)) }
	le := binary.LittleEndian
	message := sol.Message{
		Header:          sol.MessageHeader{NumRequiredSignatures: 2, NumReadonlySignedAccounts: 1, NumReadonlyUnsignedAccounts: 4},
		AccountKeys:     keys,
		RecentBlockhash: blockhash,
		Instructions: []sol.CompiledInstruction{
			{ProgramIDIndex: at(sol.ComputeBudget), Data: le.AppendUint32([]byte{opSetComputeUnitLimit}, computeUnitLimit)},
			{ProgramIDIndex: at(sol.ComputeBudget), Data: le.AppendUint64([]byte{opSetComputeUnitPrice}, computeUnitPrice)},
			{
				ProgramIDIndex: at(t.Token.Program),
				Accounts:       []uint16{at(source), at(t.Token.Mint), at(destination), at(t.From)},
				Data:           append(le.AppendUint64([]byte{opTransferChecked}, t.Amount), t.Token.Decimals),
			},
			{ProgramIDIndex: at(sol.MemoProgramID), Data: []byte(t.Memo)},
		},
	}
	if _, err := message.SetVersion(sol.MessageVersionV0); err != nil {
		return nil, err
	}
	return message.MarshalBinary()
}
