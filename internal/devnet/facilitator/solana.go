package facilitator

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/binary"
	"encoding/json"
	"slices"
	"strconv"

	sol "github.com/gagliardetto/solana-go"

	"github.com/souk/souk/internal/devnet/solanaledger"
	"github.com/souk/souk/settlement/solana"
	"github.com/souk/souk/settlement/x402"
)

// Reasons are worded as the official facilitator words them.
const (
	invalid             = "invalid_exact_svm_"
	invalidPayload      = invalid + "payload_"
	invalidInstructions = invalidPayload + "transaction_instructions_"
	reasonSimulation    = invalid + "transaction_simulation_failed"
)

const (
	maxMicrolamports = 5_000_000
	// A payment opens with a compute limit, a compute price and the transfer.
	requiredInstructions = 3
)

// optionalInstructions names the places after the transfer.
var optionalInstructions = []string{"fourth", "fifth", "sixth", "seventh"}

// solanaPayment is a transaction that we have signed as its fee payer.
type solanaPayment struct {
	ledger *solanaledger.Ledger
	tx     *sol.Transaction
}

// id is the transaction's. With one fee payer it stands for the message.
func (p solanaPayment) id() string { return p.tx.Signatures[0].String() }

func (p solanaPayment) simulate(context.Context) *refusal {
	if err := p.ledger.Simulate(p.tx); err != nil {
		return &refusal{reasonSimulation, err.Error()}
	}
	return nil
}

func (p solanaPayment) send(context.Context) (string, *refusal) {
	if err := p.ledger.Send(p.tx); err != nil {
		return "", &refusal{reasonSimulation, err.Error()}
	}
	return p.id(), nil
}

// inspectSolana makes every check that needs no chain state, and returns the reason for a refusal.
func (f *Facilitator) inspectSolana(request *x402.FacilitatorRequest) (_ payment, payer, reason string) {
	offer := request.Offer
	if reason := cmp.Or(checkTerms(request.Payment, offer, f.ledger.Network()), f.checkFeePayer(offer)); reason != "" {
		return nil, payer, reason
	}
	var payload x402.SolanaPayload
	_ = json.Unmarshal(request.Payment.Payload, &payload) // An empty transaction is refused next.
	tx, message, err := solana.DecodeTransaction(payload.Transaction)
	if err != nil {
		return nil, payer, invalidPayload + "transaction_could_not_be_decoded"
	}
	keys := tx.Message.AccountKeys
	if keys[0] != f.feePayer {
		return nil, payer, invalid + "fee_payer_mismatch"
	}
	for i := 1; i < len(tx.Signatures); i++ {
		if !f.ledger.Signed(keys[i], message, tx.Signatures[i]) {
			return nil, payer, invalidPayload + "signature_invalid"
		}
	}
	if reason := checkBudget(&tx.Message); reason != "" {
		return nil, payer, reason
	}
	transfer, ok := solanaledger.ParseTransfer(&tx.Message, tx.Message.Instructions[2])
	if !ok {
		return nil, payer, invalidPayload + "no_transfer_instruction"
	}
	payer = transfer.Authority.String()
	if reason := f.checkTransfer(transfer, offer); reason != "" {
		return nil, payer, reason
	}
	if reason := checkRest(&tx.Message, offer.Extra.Memo); reason != "" {
		return nil, payer, reason
	}
	tx.Signatures[0] = f.sign(message)
	return solanaPayment{f.ledger, tx}, payer, ""
}

// rememberedMessages is more than there are payments between verifying and settling at one time.
const rememberedMessages = 1024

// sign signs a message as its fee payer, once for both verifying and settling.
func (f *Facilitator) sign(message []byte) sol.Signature {
	signature, known := f.signed.Get(string(message))
	if !known {
		signature = sol.SignatureFromBytes(ed25519.Sign(f.key, message))
		f.signed.Add(string(message), signature)
	}
	return signature
}

func (f *Facilitator) checkFeePayer(offer *x402.Offer) string {
	switch {
	case offer.Extra.FeePayer == "":
		return invalidPayload + "missing_fee_payer"
	case offer.Extra.FeePayer != f.feePayer.String():
		return "fee_payer_not_managed_by_facilitator"
	}
	return ""
}

func checkBudget(message *sol.Message) string {
	if n := len(message.Instructions); n < requiredInstructions || n > requiredInstructions+len(optionalInstructions) {
		return invalidInstructions + "length"
	}
	is := func(in sol.CompiledInstruction, op byte, size int) bool {
		return message.AccountKeys[in.ProgramIDIndex] == sol.ComputeBudget && len(in.Data) == 1+size && in.Data[0] == op
	}
	switch limit, price := message.Instructions[0], message.Instructions[1]; {
	case !is(limit, 2, 4):
		return invalidInstructions + "compute_limit_instruction"
	case !is(price, 3, 8):
		return invalidInstructions + "compute_price_instruction"
	case binary.LittleEndian.Uint64(price.Data[1:]) > maxMicrolamports:
		return invalidInstructions + "compute_price_instruction_too_high"
	}
	return ""
}

func (f *Facilitator) checkTransfer(t solanaledger.TransferChecked, offer *x402.Offer) string {
	payee, payeeErr := solana.ParseAddress(offer.PayTo)
	amount, amountErr := strconv.ParseUint(offer.Units(), 10, 64)
	token := solana.Token{Mint: t.Mint, Program: t.Program, Decimals: t.Decimals}
	switch {
	case t.Authority == f.feePayer:
		return invalidPayload + "transaction_fee_payer_transferring_funds"
	case t.Mint.String() != offer.Asset:
		return invalidPayload + "mint_mismatch"
	case payeeErr != nil || t.Destination != token.Account(payee):
		return invalidPayload + "recipient_mismatch"
	case amountErr != nil || t.Amount != amount:
		return invalidPayload + "amount_mismatch"
	}
	return ""
}

// checkRest looks at what follows the transfer, and keeps the fee payer out of every instruction.
func checkRest(message *sol.Message, sellerMemo string) string {
	var memos []string
	for i, in := range message.Instructions[requiredInstructions:] {
		switch message.AccountKeys[in.ProgramIDIndex] {
		case sol.MemoProgramID:
			memos = append(memos, string(in.Data))
		case solanaledger.Lighthouse:
		default:
			return invalidPayload + "unknown_" + optionalInstructions[i] + "_instruction"
		}
	}
	switch {
	case sellerMemo != "" && len(memos) != 1:
		return invalidPayload + "memo_count"
	case sellerMemo != "" && memos[0] != sellerMemo:
		return invalidPayload + "memo_mismatch"
	case slices.ContainsFunc(message.Instructions, func(in sol.CompiledInstruction) bool { return slices.Contains(in.Accounts, 0) }):
		return invalidPayload + "transaction_fee_payer_included_in_instruction_accounts"
	}
	return ""
}
