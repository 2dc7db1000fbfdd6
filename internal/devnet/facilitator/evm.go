package facilitator

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/souk/souk/settlement/money"
	"github.com/souk/souk/settlement/wallet"
	"github.com/souk/souk/settlement/x402"
)

const invalidEVM = "invalid_exact_evm_"

// leastLifetime is how many seconds an authorization must have left.
const leastLifetime = 6

// EVM is a chain with tokens that implement EIP-3009.
type EVM interface {
	Network() money.Network
	// Sender is the account that pays for settlements' gas.
	Sender() common.Address
	// State reads what bears on an authorization.
	State(ctx context.Context, token common.Address, a *x402.Authorization) (*TokenState, error)
	// Transfer submits an authorization, and returns once it has succeeded in a block.
	Transfer(ctx context.Context, token common.Address, p *x402.EVMPayload) (common.Hash, error)
}

// TokenState is what the next block would find.
type TokenState struct {
	Time      time.Time
	Balance   *big.Int
	NonceUsed bool
}

type evmPayment struct {
	chain EVM
	token common.Address
	*x402.EVMPayload
}

// inspectEVM makes every check that needs no chain state, and returns the reason for a refusal.
func (f *Facilitator) inspectEVM(request *x402.FacilitatorRequest) (_ payment, payer, reason string) {
	offer := request.Offer
	if reason := checkTerms(request.Payment, offer, f.evm.Network()); reason != "" {
		return nil, "", reason
	}
	payload, err := x402.ParseEVMPayload(request.Payment.Payload)
	if err != nil || !common.IsHexAddress(offer.Asset) {
		return nil, "", "invalid_payload"
	}
	p, a := evmPayment{f.evm, common.HexToAddress(offer.Asset), payload}, &payload.Authorization
	chainID, _ := f.evm.Network().ChainID()
	domain := wallet.Domain{Name: offer.Extra.Name, Version: offer.Extra.Version, ChainID: chainID, VerifyingContract: p.token}
	switch {
	case domain.Name == "" || domain.Version == "":
		reason = invalidEVM + "missing_eip712_domain"
	case !p.signedIn(domain):
		reason = invalidEVM + "signature"
	case money.CanonicalAddress(offer.PayTo) != money.CanonicalAddress(a.To.Hex()):
		reason = invalidEVM + "recipient_mismatch"
	case a.Value.String() != offer.Units():
		reason = invalidEVM + "payload_authorization_value_mismatch"
	}
	return p, a.From.Hex(), reason
}

func (p evmPayment) signedIn(domain wallet.Domain) bool {
	hash, err := p.Authorization.TypedData(domain).Hash()
	if err != nil {
		return false
	}
	signer, err := wallet.RecoverEVM(hash, p.Signature)
	return err == nil && signer == p.Authorization.From
}

func (p evmPayment) id() string {
	return p.token.Hex() + p.Authorization.From.Hex() + p.Authorization.Nonce.Hex()
}

func (p evmPayment) simulate(ctx context.Context) *refusal {
	a := &p.Authorization
	state, err := p.chain.State(ctx, p.token, a)
	if err != nil {
		return &refusal{invalidEVM + "transaction_simulation_failed", err.Error()}
	}
	switch now := state.Time.Unix(); {
	case state.NonceUsed:
		return &refusal{reason: invalidEVM + "nonce_already_used"}
	case a.ValidBefore.Cmp(big.NewInt(now+leastLifetime)) < 0:
		return &refusal{reason: invalidEVM + "payload_authorization_valid_before"}
	case a.ValidAfter.Cmp(big.NewInt(now)) > 0:
		return &refusal{reason: invalidEVM + "payload_authorization_valid_after"}
	case state.Balance.Cmp(a.Value) < 0:
		return &refusal{reason: invalidEVM + "insufficient_balance"}
	}
	return nil
}

func (p evmPayment) send(ctx context.Context) (string, *refusal) {
	if refused := p.simulate(ctx); refused != nil {
		return "", refused
	}
	hash, err := p.chain.Transfer(ctx, p.token, p.EVMPayload)
	if err != nil {
		return "", &refusal{invalidEVM + "transaction_failed", err.Error()}
	}
	return hash.Hex(), nil
}
