package solanaledger

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/settlement/solana"
)

// Lighthouse is the assertion program that some wallets append. Here its instructions do nothing.
var Lighthouse = sol.MustPublicKeyFromBase58("L2TExMFKdjpN9kozasaurPirfHy9P8sbXoAN1qA3S95")

// TransferChecked is the token instruction of that name.
type TransferChecked struct {
	Program, Source, Mint, Destination, Authority sol.PublicKey
	Amount                                        uint64
	Decimals                                      uint8
}

// ParseTransfer reads an instruction of a message from [solana.DecodeTransaction].
func ParseTransfer(message *sol.Message, in sol.CompiledInstruction) (TransferChecked, bool) {
	keys := message.AccountKeys
	program := keys[in.ProgramIDIndex]
	if (program != sol.TokenProgramID && program != sol.Token2022ProgramID) || len(in.Accounts) < 4 || len(in.Data) != 10 || in.Data[0] != 12 {
		return TransferChecked{}, false
	}
	return TransferChecked{
		Program: program,
		Source:  keys[in.Accounts[0]], Mint: keys[in.Accounts[1]], Destination: keys[in.Accounts[2]], Authority: keys[in.Accounts[3]],
		Amount: binary.LittleEndian.Uint64(in.Data[1:]), Decimals: in.Data[9],
	}, true
}

type move struct {
	from, to *account
	units    uint64
}

// Simulate reports why a transaction from [solana.DecodeTransaction] would fail, without checking its signatures.
func (l *Ledger) Simulate(tx *sol.Transaction) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.records[tx.Signatures[0]] != nil {
		return errors.New("this transaction has already been processed")
	}
	_, _, err := l.execute(tx)
	return err
}

// Send checks and applies a transaction from [solana.DecodeTransaction].
// Like a real node, it acknowledges one that has landed without applying it again.
func (l *Ledger) Send(tx *sol.Transaction) error {
	if err := l.checkSignatures(tx); err != nil {
		return fmt.Errorf("signature verification failed: %w", err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.records[tx.Signatures[0]] != nil {
		return nil
	}
	landed, moves, err := l.execute(tx)
	if err == nil {
		l.commit(landed, moves)
	}
	return err
}

// execute works out what a transaction would do, and changes nothing.
func (l *Ledger) execute(tx *sol.Transaction) (*record, []move, error) {
	message := &tx.Message
	if l.hashes[message.RecentBlockhash] < l.height() {
		return nil, nil, errors.New("blockhash not found")
	}
	var moves []move
	var memos []string
	for i, in := range message.Instructions {
		var err error
		switch program := message.AccountKeys[in.ProgramIDIndex]; program {
		case sol.ComputeBudget, Lighthouse:
		case sol.MemoProgramID:
			if !utf8.Valid(in.Data) {
				err = errors.New("memo is not UTF-8")
			}
			memos = append(memos, fmt.Sprintf("[%d] %s", len(in.Data), []byte(in.Data)))
		default:
			var m move
			m, err = l.transfer(message, in, moves)
			moves = append(moves, m)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("instruction %d: %w", i, err)
		}
	}
	landed := &record{signatures: slices.Clone(tx.Signatures)}
	if len(memos) > 0 {
		landed.memo = new(strings.Join(memos, "; "))
	}
	return landed, moves, nil
}

func (l *Ledger) transfer(message *sol.Message, in sol.CompiledInstruction, earlier []move) (move, error) {
	t, ok := ParseTransfer(message, in)
	if !ok {
		return move{}, errors.New("this ledger runs only TransferChecked, memo and compute budget instructions")
	}
	from, to := l.accounts[t.Source], l.accounts[t.Destination]
	token := solana.Token{Mint: t.Mint, Program: t.Program, Decimals: t.Decimals}
	switch {
	case from == nil || to == nil:
		return move{}, errors.New("token account does not exist")
	case from.token != token || to.token != token:
		return move{}, errors.New("mint, token program or decimals do not match the accounts")
	case from.owner != t.Authority || !message.IsSigner(t.Authority):
		return move{}, errors.New("the source account's owner did not sign")
	case !message.IsWritableStatic(t.Source) || !message.IsWritableStatic(t.Destination):
		return move{}, errors.New("token account is not writable")
	}
	balance := from.amount
	for _, m := range earlier {
		if m.from == from {
			balance -= m.units
		}
		if m.to == from {
			balance += m.units
		}
	}
	if balance < t.Amount {
		return move{}, errors.New("insufficient funds")
	}
	return move{from, to, t.Amount}, nil
}

func (l *Ledger) commit(landed *record, moves []move) {
	l.records[landed.signatures[0]] = landed
	landed.slot = l.slot()
	for _, m := range moves {
		m.from.amount -= m.units
		m.to.amount += m.units
		for _, a := range []*account{m.from, m.to} {
			if n := len(a.history); n == 0 || a.history[n-1] != landed {
				a.history = append(a.history, landed)
			}
		}
	}
}
